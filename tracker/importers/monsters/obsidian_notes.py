"""Finding the stat blocks in an Obsidian note."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from tracker.errors import TrackerError
from tracker.importers.monsters import bounded_yaml
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)---", re.DOTALL)
_HOLDS_FIELDS = re.compile(r"^statblock: *[\"']?true", re.MULTILINE | re.IGNORECASE)
# A block in a callout or a list has the same `>` or indent before each of its lines.
_FENCE = re.compile(
    r"^([ \t>]*)(?:`{3,9}|~{3,9}) ?statblock[ \t]*\n(.*?)(?:^[ \t>]*(?:```|~~~)|\Z)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)


def stat_blocks(text: str, source: str, intake: Intake) -> list[Record] | None:
    """None if the note has none at all, not even a broken one."""
    blocks = list(_yaml_texts(re.sub("\r\n?", "\n", text)))
    records = []
    for line, block in blocks:
        place = f"{source}, line {line}" if len(blocks) > 1 else source
        try:
            fields = Record({}, place).part(bounded_yaml.load(block, line), "the stat block")
        except TrackerError as error:
            intake.left_out.append(f"{place}: {error}")
            continue
        named = any(key in fields for key in ("name", "monster", "creature", "extends"))
        records.append(fields if named else Record(fields.data | _title(source), place))
    return records if blocks else None


def _title(source: str) -> dict[str, str]:
    return {"name": PurePath(source).stem}


def _yaml_texts(text: str) -> Iterator[tuple[int, str]]:
    """Each block, with the number of its first line."""
    front = _FRONT_MATTER.match(text)
    if front and _HOLDS_FIELDS.search(front[1]):
        yield 2, front[1]
    line, at = 1, 0
    for found in _FENCE.finditer(text):
        line, at = line + text.count("\n", at, found.start(2)), found.start(2)
        margin = found[1].rstrip() if ">" in found[1] else found[1]
        yield line, re.sub(f"(?m)^{margin}", "", found[2]) if margin else found[2]
