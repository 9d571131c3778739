"""Cutting a note at its headings, into rooms and notes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, takewhile

from msgspec import Struct

from tracker.content.markdown import Block
from tracker.notation.room_keys import key_and_name
from tracker.notation.text import MAX_NAME, fold


class Section(Struct):
    key: str
    name: str
    line: int
    level: str = ""
    blocks: list[Block] = []  # Under its heading.
    text: str = ""


class _Heading(Struct, frozen=True):
    block: Block
    key: str
    name: str


def sections_of(blocks: Sequence[Block], source: str, title: str) -> list[Section]:
    """A room takes in the plain headings below it. What comes before any heading is a note."""
    headings = {heading.block.line: heading for heading in _headings(blocks)}
    found, room_depth = [Section("", title, 0)], 0
    trail: list[_Heading] = []
    for block in blocks:
        heading = headings.get(block.line) if block.kind == "heading" else None
        if block.kind == "front matter":
            found[0].line = block.source.count("\n") + 2
        elif not heading or (not heading.key and 0 < room_depth < block.level):
            found[-1].blocks.append(block)
        else:
            trail = [above for above in trail if above.block.level < block.level]
            level = trail[-1].name[:MAX_NAME] if trail else ""
            found.append(Section(heading.key, heading.name[:MAX_NAME], block.line, level))
            room_depth = block.level if heading.key else 0
            trail += [] if heading.key else [heading]
    lines = source.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for section, end in zip(found, [*(s.line - 1 for s in found[1:]), len(lines)], strict=True):
        section.text = _without_rules("\n".join(lines[section.line : end]))
    _tell_levels_apart(found)
    return [section for section in found if section.key or section.blocks]


def give_keys(sections: Sequence[Section]) -> None:
    taken = {section.key for section in sections}
    free = (str(number) for number in count(1) if str(number) not in taken)
    for section in sections:
        section.key = section.key or next(free)


def _without_rules(text: str) -> str:
    """A heading's underline, and the line that parts it from the next one, say nothing."""
    lines = text.strip().split("\n")
    if not lines[0].strip("=- "):
        del lines[0]
    if len(lines) > 2 and not lines[-1].strip("-*_ ") and not lines[-2].strip():
        del lines[-1]
    return "\n".join(lines).strip()


def _headings(blocks: Sequence[Block]) -> Iterator[_Heading]:
    """A numbered heading above rooms that count from 1, as "1. Cellars", is a level."""
    every = [
        _Heading(block, *key_and_name(str(block)))
        for block in blocks
        if block.kind == "heading" and str(block)
    ]
    for at, heading in enumerate(every):
        depth = heading.block.level
        later = (every[n] for n in range(at + 1, len(every)))
        below = takewhile(lambda other: other.block.level > depth, later)  # noqa: B023
        keys = [other.key for other in below if _is_apart(other.key, heading.key)]
        if len(keys) > 1 and re.search(r"(?<![0-9])0*1$", keys[0]):
            yield _Heading(heading.block, "", str(heading.block))
        else:
            yield heading


def _is_apart(key: str, above: str) -> bool:
    """Whether it is a room of its own, and no part such as 4a or B of the one above."""
    is_part = key.startswith(above) and key[len(above) : len(above) + 1].isalpha()
    return bool(key) and not is_part and not key.isalpha()


def _tell_levels_apart(sections: Sequence[Section]) -> None:
    """Where the keys start again under one heading, so does a level."""
    runs: Counter[str] = Counter()
    taken: set[tuple[str, int, str]] = set()
    for section in sections:
        if not section.key:
            continue
        level = section.level
        runs[level] += (level, runs[level], fold(section.key)) in taken
        taken.add((level, runs[level], fold(section.key)))
        if runs[level]:
            section.level = f"{level} ({runs[level] + 1})".strip()
