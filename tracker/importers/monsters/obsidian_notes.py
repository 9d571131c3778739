"""Finding the stat blocks of Fantasy Statblocks, in a note or in the plugin's own data."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from tracker.errors import TrackerError
from tracker.importers.monsters import bounded_yaml
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=\s*[\"'#]|\s*[\w -]+:)(.*?\n)---", re.DOTALL)
_HOLDS_FIELDS = re.compile(r"^statblock: *[\"']?(?!inline|false|no\b)\w", re.M | re.I)
# A block in a callout or a list has the same `>` or indent before each of its lines.
_OPENING = re.compile(r"(?:```|~~~) ?statblock[ \t]*\n", re.IGNORECASE)
_CLOSING = re.compile(r"\n[ \t>]*(?:```|~~~)")
_WIKI_LINK = re.compile(r'!?\[\[(?:[^\[\]|"\n]*[|/])?([^\[\]|"\n]*)\]\]')
_LINK = re.compile(r"\[([^\[\]\n]*)\]\((?:[^()\n]|\([^()\n]*\))*\)")
_STORED_LINK = re.compile(r'<(STATBLOCK-[A-Z]+-LINK)>(?:[^<|"]*\|)?([^<"]*)<\1>')
_NO_SCORE = re.compile(r"(\[|, )-(?= \(|[,\]])")  # In a list, YAML forbids a bare dash.
_TEMPLATE = re.compile(r"""(?im)^["']?(?:name|hp|ac)["']?: *["']?(?:<%|\{\{)""")


def stat_blocks(text: str, source: str, intake: Intake) -> tuple[list[Record] | None, str]:
    """None if the note has none at all, not even a broken one. With the note's other words."""
    blocks = list(_yaml_texts(text))
    records = []
    for line, block, _ in blocks:
        place = f"{source}, line {line}" if len(blocks) > 1 else source
        records += read_block(block, line, place, PurePath(source).stem, intake)
    for _, _, (start, end) in reversed(blocks):
        text = text[:start] + "\n" * text.count("\n", start, end) + text[end:]
    return records if blocks else None, text


def read_block(block: str, line: int, place: str, title: str, intake: Intake) -> list[Record]:
    """Nothing for a template, or for a broken block, which is reported."""
    if ("<%" in block or "{{" in block) and _TEMPLATE.search(block):
        return []
    block = _NO_SCORE.sub(r"\1None", block) if "[-" in block or ", -" in block else block
    try:
        fields = Record({}, place).part(bounded_yaml.load(_unlinked(block), line), "the stat block")
    except TrackerError as error:
        intake.left_out.append(f"{place}: {error}")
        return []
    named = any(key in fields for key in ("name", "monster", "creature", "extends"))
    return [fields if named else Record(fields.data | {"name": title}, place)]


def saved_monsters(document: Record) -> list[Any]:
    """Those of the plugin's `data.json`, which pairs each with its name."""
    pairs = [one for one in document.items("monsters") if isinstance(one, list) and len(one) == 2]
    layouts = [one for one in document.items("layouts") if isinstance(one, dict)]
    names = {str(one.get("id")): one.get("name") for one in layouts}
    usual = str(document.get("default") or "")
    found = []
    for name, fields in pairs:
        if isinstance(fields, dict):
            layout = str(fields.get("layout") or usual)
            fields = json.loads(_unlinked(_STORED_LINK.sub(r"\2", json.dumps(fields))))
            fields = {"name": name} | fields | {"layout": names.get(layout, layout)}
        found.append(fields)
    return found


def _unlinked(text: str) -> str:
    """Before YAML is read, as the plugin does it, since YAML takes a link for a list."""
    if "[[" in text:
        text = _WIKI_LINK.sub(lambda link: link[1].rpartition("#")[2].replace(":", ""), text)
    return _LINK.sub(r"\1", text) if "](" in text else text


def _yaml_texts(text: str) -> Iterator[tuple[int, str, tuple[int, int]]]:
    """Each block, with the number of its first line and its place in the text."""
    front = FRONT_MATTER.match(text)
    if front and _HOLDS_FIELDS.search(front[1]):
        yield 2, front[1], front.span()
    line, at, end = 1, 0, front.end() if front else 0
    while opening := _OPENING.search(text, end):
        start = text.rfind("\n", 0, opening.start()) + 1
        margin, closing = text[start : opening.start()], _CLOSING.search(text, opening.end() - 1)
        margin = margin.rstrip("`~")
        if margin.strip(" \t>"):
            end = opening.end()
            continue
        end = closing.end() if closing else len(text)
        line, at = line + text.count("\n", at, opening.end()), opening.end()
        block = text[at : closing.start() + 1 if closing else end]
        margin = margin.rstrip() if ">" in margin else margin
        yield line, re.sub(f"(?m)^{margin}", "", block) if margin else block, (start, end)
