"""Finding the records in a JSON file, and the reader that each belongs to."""

import json
from collections.abc import Iterable, Iterator
from typing import Protocol

from tracker.errors import TrackerError
from tracker.importers import improved_initiative
from tracker.importers.monsters import (
    five_e_bits,
    five_e_tools,
    foundry,
    obsidian,
    open5e,
    open5e_v2,
    tetra_cube,
)
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record
from tracker.notation.text import listed, quoted


class NoCreatures(TrackerError):
    """A file of another kind, of which a vault has many."""


class Reader(Protocol):
    def read(self, records: list[Record], intake: Intake) -> None: ...


class _Layout(Reader, Protocol):
    def recognises(self, record: Record) -> bool: ...


Found = tuple[Reader, str, object]  # With its place in the file.

_LAYOUTS: tuple[_Layout, ...] = (
    tetra_cube,
    foundry,
    five_e_bits,
    open5e,
    open5e_v2,
    five_e_tools,
    improved_initiative,
    obsidian,
)
_DEEPEST_WRAPPER = 3


def records_in(text: str, source: str, intake: Intake) -> list[tuple[Reader, Record]]:
    document = _decoded(text, source)
    entries = list(_entries(document, source, intake, 0))
    if not entries and isinstance(document, dict) and "autoParse" in document:
        raise NoCreatures(
            f"{source} has no monsters saved in the Statblocks plugin. Import the vault's folder "
            "to get those in its notes."
        )
    if not entries:
        raise NoCreatures(
            f"{source} holds no creatures or spells in a layout that the tracker knows. It reads "
            "JSON from 5etools, Improved Initiative, 5e-bits, Open5e, Foundry, Tetra-cube and "
            "Obsidian, and spells from 5e-bits and Open5e."
        )
    intake.left_out += [
        f"{place}: {quoted(str(value))} is not a stat block."
        for _, place, value in entries
        if not isinstance(value, dict)
    ]
    return [(reader, Record(one, place)) for reader, place, one in entries if isinstance(one, dict)]


def _decoded(text: str, source: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise TrackerError(f"{source} is not valid JSON: {error.msg} at {where}.") from None
    except (RecursionError, ValueError):
        raise TrackerError(f"{source} is nested too deeply, or holds too long a number.") from None


def _layout(value: object) -> _Layout | None:
    if not isinstance(value, dict):
        return None
    record = Record(value, "")
    return next((layout for layout in _LAYOUTS if layout.recognises(record)), None)


def _usual(values: Iterable[object]) -> _Layout | None:
    return next(filter(None, map(_layout, values)), None)


def _entries(value: object, source: str, intake: Intake, depth: int) -> Iterator[Found]:
    """A record, a list of them, or either inside a wrapper such as a page of results."""
    if layout := _layout(value):
        yield layout, source, value
    elif isinstance(value, list) and (usual := _usual(value)):
        # A record too broken to recognise goes with its neighbours, whose reader says why.
        for number, item in enumerate(value, 1):
            yield _layout(item) or usual, f"{source}, record {number}", item
    elif isinstance(value, dict) and (exported := _exported(Record(value, source), intake)):
        yield from exported
    elif isinstance(value, dict) and (usual := _usual(value.values())):
        for key, item in value.items():
            if isinstance(item, dict):
                yield _layout(item) or usual, f"{source}, {quoted(key)}", item
    elif isinstance(value, dict | list) and depth < _DEEPEST_WRAPPER:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _entries(inner, source, intake, depth + 1)


def _exported(document: Record, intake: Intake) -> list[Found]:
    """The creatures of a file that holds other things too."""
    source, monsters = document.place, document.items("monster")
    if any(isinstance(one, list) for one in document.items("monsters")):
        from tracker.importers.monsters.obsidian_notes import saved_monsters

        saved = enumerate(saved_monsters(document), 1)
        return [(obsidian, f"{source}, record {number}", one) for number, one in saved]
    groups = [one for one in document.items("legendaryGroup") if isinstance(one, dict)]
    if not groups and not any(isinstance(m, dict) and "source" in Record(m, "") for m in monsters):
        found = improved_initiative.exported(document)
        return [(improved_initiative, f"{source}, {quoted(key)}", value) for key, value in found]
    lists = (key for key, value in document.data.items() if isinstance(value, list))
    if others := [quoted(key) for key in lists if key.lower() not in ("monster", "legendarygroup")]:
        intake.notes.append(f"{source}: not read: {listed(others)}.")
    lairs = [{"lairActions": None, **group} for group in groups]  # The key tells them apart.
    numbered = enumerate(monsters + lairs, 1)
    return [(five_e_tools, f"{source}, record {number}", one) for number, one in numbered]
