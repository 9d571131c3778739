"""A campaign's places and tables as a whole. The parsers are imported on first use."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from msgspec import structs

from tracker.library.bestiary import Bestiary, _singulars
from tracker.rules.errors import TrackerError
from tracker.rules.monster import Monster
from tracker.rules.text import did_you_mean, fold, quoted
from tracker.rules.values import GameName
from tracker.rules.world import Band, Table, World

Finder = Callable[[str], Monster]  # Raises TrackerError for an unknown name.

MAX_DEPTH = 10

_DATA = Path(__file__).parent / "data" / "worlds"


def standard(game: GameName, bestiary: Bestiary) -> World:
    """The places and tables that a new campaign starts with."""
    find = finder(bestiary, game, World())
    common = read_world(_DATA / "common.toml", find, game, World())
    own = read_world(_DATA / f"{game}.toml", find, game, common)
    tables = {key: _without_prose(table) for key, table in (own.tables | common.tables).items()}
    return World(common.places | own.places, tables)


def read_world(path: Path, find: Finder, game: GameName, known: World) -> World:
    """The places and tables that a file adds or changes. Merge them, then call `check_world`."""
    from tracker.library.tables import read_table
    from tracker.library.world_toml import read_world_toml
    from tracker.storage.user_files import read_text

    if path.suffix.lower() == ".toml":
        return read_world_toml(path, find, game, known)
    table = read_table(path.stem, read_text(path), find, game)
    return World(tables={table.name.lower(): table})


def check_world(world: World) -> None:
    """Refuse whatever would make a draw fail: a missing table, a loop, or calls too deep."""
    for place in world.places.values():
        for odds in (place.day, place.night, place.resting_day, place.resting_night):
            if odds.chance or odds.table:
                _need(world, odds.table, f"The place {quoted(place.name)}")
    depths: dict[str, int] = {}
    for key in world.tables:
        _depth(world, [key], depths)


def monsters(world: World) -> dict[str, Monster]:
    """Every creature in the world's tables, by folded name. The first of a name stands."""
    found: dict[str, Monster] = {}
    for table in world.tables.values():
        for row in table.rows:
            for band in row.bands:
                found.setdefault(fold(band.monster.name), band.monster)
    return found


def finder(bestiary: Bestiary, game: GameName, world: World) -> Finder:
    in_tables = monsters(world)

    def find(name: str) -> Monster:
        # A made-up creature's whole name counts for more than the start of a name in the bestiary.
        if own := find_among(in_tables, name):
            return bestiary.get(game, name) or bestiary.get(game, own.name) or own
        try:
            return bestiary.find(game, name)
        except TrackerError as error:
            hint = did_you_mean(name, (monster.name for monster in in_tables.values()))
            if not hint or "Did you mean" in str(error) or "could be" in str(error):
                raise
            raise TrackerError(f"There is no monster {quoted(name)}.{hint}") from None

    return find


def find_among(by_name: Mapping[str, Monster], name: str) -> Monster | None:
    """The monster with this whole name, which may be in the plural."""
    key = fold(name)
    return next((by_name[one] for one in (key, *_singulars(key)) if one in by_name), None)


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
            roll = row.low if row.low == row.high else f"{row.low}-{row.high}"
            yield row.table, f"Table {quoted(table.name)}, row {roll} ({quoted(row.text)}),"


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


def _without_prose(table: Table) -> Table:
    """A campaign decodes its tables at every start, and the bestiary still has the words."""

    def brief(band: Band) -> Band:
        actions = tuple(structs.replace(action, text="") for action in band.monster.actions)
        return structs.replace(band, monster=structs.replace(band.monster, actions=actions))

    rows = tuple(structs.replace(row, bands=tuple(map(brief, row.bands))) for row in table.rows)
    return structs.replace(table, rows=rows)
