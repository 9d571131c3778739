"""What an import brings, in words: the totals, then what went wrong, then the rest."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from tracker.content.monsters.bestiary import Bestiary
from tracker.importers.reading.intake import ImportResult
from tracker.notation.plurals import counted
from tracker.notation.text import listed

# What a note may be about, the gravest first: its sign, what is counted, and what is the matter.
_PROBLEMS = (
    ("was not fully read", "action", "not fully read, and marked in the stat block"),
    ("the defence ", "defence", "not understood, or not applied unasked"),
    ("is no known ", "damage type or condition", "not known"),
    ("has no spell ", "caster", "with spells that your library lacks"),
)
_PLURALS = {"damage type or condition": "damage types or conditions"}
_PLACE = re.compile(r'^.*?"\): |^[^:]*: ')
_PARTICULARS = re.compile(r'"[^"]*"|[0-9][0-9,]*')
_FEW = 3  # So many lines need no heading.


def report(result: ImportResult, bestiary: Bestiary) -> list[str]:
    """What an import brings. Call it before the monsters are saved."""
    lines = []
    shelves: list[tuple[Any, Any]] = [(bestiary, result.monsters), (bestiary.spells, result.spells)]
    for shelf, entries in shelves:
        if entries:
            added, updated = shelf.count_new(entries)
            games = listed(sorted({entry.game for entry in entries}))
            total = counted(added + updated, shelf.noun)
            lines.append(f"Imported {total} for {games}: {added:,} new, {updated:,} updated.")
    if result.sheets:
        lines.append(f"Imported {counted(len(result.sheets), 'character')}.")
    groups, others = _grouped(result)
    if sum(map(len, groups.values())) <= _FEW:
        lines += (line for group in groups.values() for line in group)
    else:
        # A long group must not bury the next one, so the counts come first.
        lines += (f"{heading}." for heading in groups if len(groups) > 1)
        for heading, group in groups.items():
            lines += [f"{heading}:", *(f"  {line}" for line in group)]
    if result.built_in:
        entries = counted(result.built_in, "built-in entry", "built-in entries")
        lines.append(f"Added the text to {entries}, and kept the mechanics.")
    return lines + others


def _grouped(result: ImportResult) -> tuple[dict[str, list[str]], list[str]]:
    """The problems under their headings, and the other notes."""
    groups, notes = {}, result.notes
    if result.left_out:
        lines = [f"Left out: {line}" for line in _like_together(result.left_out)]
        groups[f"{counted(len(lines), 'entry', 'entries')} left out"] = lines
    for sign, noun, matter in _PROBLEMS:
        if found := [note for note in notes if sign in note]:
            groups[f"{counted(len(found), noun, _PLURALS.get(noun, f'{noun}s'))} {matter}"] = found
            notes = [note for note in notes if sign not in note]
    if found := [note for note in notes if '"): ' in note]:
        groups[f"{counted(len(found), 'remark')} on single entries"] = _like_together(found)
    return groups, [note for note in notes if '"): ' not in note]


def _like_together(lines: Iterable[str]) -> list[str]:
    """Those with one cause stand together, the commonest cause first."""
    by_cause = defaultdict(list)
    for line in lines:
        by_cause[_PARTICULARS.sub("", _PLACE.sub("", line, 1))].append(line)
    return [line for like in sorted(by_cause.values(), key=len, reverse=True) for line in like]
