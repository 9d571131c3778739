"""A TOML file of monsters and spells, a GM's or a pack's."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tracker.content import rulesets, strict_toml
from tracker.content.library import monster_toml, spell_toml
from tracker.errors import TrackerError
from tracker.model.entries import Entry
from tracker.model.monster import Monster
from tracker.notation.text import quoted
from tracker.notation.values import GameName
from tracker.storage.validation.entries import EntryChecker

_READERS: dict[str, Callable[[dict[str, Any], str, GameName], Entry]] = {
    "monster": monster_toml.read_table,
    "spell": spell_toml.read_table,
}


class Placed(NamedTuple):
    kind: str
    place: str  # The words that locate it.
    table: dict[str, Any]


def tables(data: dict[str, Any], source: str) -> Iterator[Placed]:
    """A file without a [[monster]] or [[spell]] line is one monster."""
    if not data.keys() & _READERS.keys():
        yield Placed("monster", source, data)
        return
    shared = {key: value for key, value in data.items() if key not in _READERS}
    if stray := [key for key in shared if key != "game"]:
        heading = "[[monster]]" if "monster" in data else "[[spell]]"
        raise TrackerError(f"{source}: {quoted(stray[0])} must come under a {heading} line.")
    for kind in _READERS:
        given = [data[kind]] if isinstance(data.get(kind), dict) else data.get(kind, [])
        for number, table in enumerate(strict_toml.convert(given, list[dict[str, Any]], source), 1):
            label = quoted(str(table["name"])) if "name" in table else number
            yield Placed(kind, f"{source}, {kind} {label}", shared | table)


def read(placed: Placed, game: GameName) -> Entry:
    """`game` is for one that names none."""
    entry = _READERS[placed.kind](placed.table, placed.place, game)
    for fault in faults(entry):
        raise TrackerError(f"{placed.place}: {fault}")
    return entry


def monsters(data: dict[str, Any], source: str, game: GameName) -> list[Monster]:
    entries = (read(placed, game) for placed in tables(data, source))
    return [entry for entry in entries if isinstance(entry, Monster)]


def faults(entry: Entry) -> Iterator[str]:
    checker = _checker(entry.game)
    return checker.monster(entry) if isinstance(entry, Monster) else checker.spell(entry)


@cache
def _checker(game: GameName) -> EntryChecker:
    return EntryChecker(rulesets.load(game))


def read_pack_file(path: Path, game: GameName) -> Iterator[Entry]:
    """The tests look for a pack's faults, so that its first use need not."""
    for placed in tables(strict_toml.read_toml(path), f"{game}/{path.parent.name}/{path.name}"):
        yield _READERS[placed.kind](placed.table, placed.place, game)
