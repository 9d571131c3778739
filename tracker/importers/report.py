"""What an import brings, in words."""

from typing import Any

from tracker.content.monsters.bestiary import Bestiary
from tracker.importers.reading.intake import ImportResult
from tracker.notation.plurals import counted
from tracker.notation.text import listed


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
    return [*lines, *result.notes, *(f"Left out: {line}" for line in result.left_out)]
