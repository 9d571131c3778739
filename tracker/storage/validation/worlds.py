"""Refusing places and tables that would make a draw fail."""

from collections.abc import Iterator

from tracker.errors import TrackerError
from tracker.model.world import Table, World
from tracker.notation.names import did_you_mean
from tracker.notation.text import quoted

MAX_DEPTH = 10


def check_world(world: World) -> None:
    """Refuse whatever would make a draw fail: a missing table, a loop, or calls too deep."""
    for place in world.places.values():
        for key in place.tables:
            _need(world, key, f"The place {quoted(place.name)}")
    depths: dict[str, int] = {}
    for key in world.tables:
        _depth(world, [key], depths)


def _need(world: World, key: str, who: str) -> None:
    if key not in world.tables:
        hint = did_you_mean(key, world.tables) or " Make that table first."
        raise TrackerError(f"{who} uses the table {quoted(key)}, which does not exist.{hint}")


def _calls(table: Table) -> Iterator[tuple[str, str]]:
    """Each table that this one can lead to, and the words that point at the way there."""
    for level, key in table.by_level.items():
        yield key, f"Table {quoted(table.name)}, by-level {level},"
    for row in table.rows:
        if row.table:
            yield row.table, f"Table {quoted(table.name)}, row {row.rolls} ({quoted(row.text)}),"


def _depth(world: World, chain: list[str], depths: dict[str, int]) -> int:
    """How many calls can follow the last table of the chain."""
    if chain[-1] not in depths:
        deepest = 0
        for key, who in _calls(world.tables[chain[-1]]):
            _need(world, key, who)
            if key in chain:
                loop = " > ".join([*chain[chain.index(key) :], key])
                raise TrackerError(f"{who} makes a loop: {loop}.")
            if len(chain) + depths.get(key, 0) > MAX_DEPTH:
                path = " > ".join([*chain, key])
                raise TrackerError(f"{who} leads more than {MAX_DEPTH} calls deep: {path}.")
            deepest = max(deepest, 1 + _depth(world, [*chain, key], depths))
        depths[chain[-1]] = deepest
    return depths[chain[-1]]
