"""Pathfinder's spell lists: a line with the caster level, then a line for each heading."""

import re
from collections.abc import Iterator

from tracker.errors import TrackerError
from tracker.importers.monsters.attack_lines import MAX_LINE, noted, split_outside
from tracker.importers.monsters.fields import entries
from tracker.importers.reading.record import Record, plain_dashes
from tracker.model.action import Action
from tracker.model.monster import Casting
from tracker.notation import spell_lists
from tracker.notation.text import quoted, tidy

KEYS = ("spell-like_abilities", "spells_prepared", "known_spells", "spells_known", "psychic_magic")

_CASTER = re.compile(r"\(?\bCL ?([0-9]{1,2})", re.IGNORECASE)
_LEVEL = re.compile(r"([0-9])(?:st|nd|rd|th)?(?: ?\((?:([0-9]{1,2})(?:/day)?|at.will)\))?")


def castings(record: Record) -> tuple[list[Casting], list[Action]]:
    """With the lines that are no list of spells, as traits."""
    found, others = [], []
    for level, lines in (one for key in KEYS for one in _lists(record, key)):
        spells: dict[str, str] = {}
        slots: dict[int, int] = {}
        for name, text in lines:
            heading, listed = name.lower().replace("at-will", "at will"), _spells(text)
            if rank := _LEVEL.fullmatch(heading):
                heading = f"level {rank[1]}" if int(rank[1]) else spell_lists.AT_WILL
                slots |= {int(rank[1]): int(rank[2])} if rank[2] and int(rank[1]) else {}
            try:
                spell_lists.read(heading, listed)
            except TrackerError:
                record.remarks.append(f"the spells under {quoted(name)} are kept as words.")
                others.append(noted(f"Spells, {name}", text))
            else:
                spells[heading] = ", ".join(filter(None, (spells.get(heading), listed)))
        if spells:
            counts = tuple(slots.get(rank, 0) for rank in range(1, max(slots, default=0) + 1))
            found.append(Casting(spells, counts, level))
    return found, others


def _lists(record: Record, key: str) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    level = 0
    lines: list[tuple[str, str]] = []
    for name, text in entries(record, key):
        if len(text) > MAX_LINE:
            raise TrackerError(f"a list of spells is over {MAX_LINE:,} characters, the limit.")
        if caster := _CASTER.match(text.strip()):
            yield level, lines
            level, lines = int(caster[1]), []
        else:
            lines.append((plain_dashes(tidy(name)), tidy(text)))
    yield level, lines


def _spells(text: str) -> str:
    """Into our own form, where "2xsleep (DC13)" is "sleep (2, DC 13)"."""
    spells = []
    for spell in split_outside(text, "[,;]"):
        name, _, rest = spell.partition("(")
        remarks = [re.sub("(?i)DC ?", "DC ", tidy(re.sub("[()]", " ", rest)))]
        if count := re.match("([0-9]{1,2}) ?[x×] ?", name):
            name, remarks = name[count.end() :], [count[1], *remarks]
        name = re.sub(r"(?<=[a-z])[DMS]$|[*†]", "", name.strip())  # Footnote marks.
        said = ", ".join(filter(None, remarks))
        spells.append(f"{name} ({said})" if said else name)
    return ", ".join(spells)
