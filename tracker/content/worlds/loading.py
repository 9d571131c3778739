"""Reading a file of places and tables, and those that a game starts with."""

from pathlib import Path

from tracker.content.monsters.bestiary import Bestiary
from tracker.content.monsters.catalog import Catalog, bands_of
from tracker.content.worlds.tables import read_table
from tracker.content.worlds.world_toml import read_world_toml
from tracker.model.campaign import Campaign
from tracker.model.world import Table, World
from tracker.notation.values import GameName
from tracker.packs.game_packs import PACKS
from tracker.storage.user_files import read_text
from tracker.storage.validation.worlds import check_world


def read_world(path: Path, catalog: Catalog, known: World) -> World:
    """The places and tables that a file adds or changes. Check them with `check_added`."""
    if path.suffix.lower() == ".toml":
        return read_world_toml(path, catalog, known)
    table = read_table(path.stem, read_text(path), catalog)
    return World(tables={table.name.lower(): table}, monsters=catalog.monsters)


def check_added(state: Campaign, added: World) -> World:
    check_world(World(state.places | added.places, state.tables | added.tables))
    return added


def standard(catalog: Catalog) -> World:
    """The places and tables that a new campaign starts with."""
    common = read_world(PACKS / "world.toml", catalog, World())
    own = read_world(PACKS / catalog.game / "world.toml", catalog, common)
    tables = own.tables | common.tables
    monsters = {band.monster: catalog.monsters[band.monster] for band in bands_of(tables)}
    return World(common.places | own.places, tables, monsters)


def for_another_game(state: Campaign, game: GameName, bestiary: Bestiary) -> World:
    """That game's standard places and tables, less those that the GM has made or changed."""

    def as_written(table: Table | None) -> object:
        return table and (table.dice, table.by_level, [(r.low, r.high, r.text) for r in table.rows])

    old = standard(Catalog(bestiary, state.rules.game.name))
    catalog = Catalog(bestiary, game)
    catalog.monsters |= state.monsters
    new = standard(catalog)
    places = {
        k: v for k, v in new.places.items() if state.places.get(k) in (None, old.places.get(k))
    }
    tables = {
        key: table
        for key, table in new.tables.items()
        if as_written(state.tables.get(key)) in (None, as_written(old.tables.get(key)))
    }
    return World(places, tables, new.monsters)
