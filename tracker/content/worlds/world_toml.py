"""The TOML file that holds places, tables and the creatures made up for them."""

from pathlib import Path
from typing import Any

from msgspec import structs

from tracker.content.library import entry_toml
from tracker.content.monsters.catalog import Catalog, bands_of, find_among
from tracker.content.strict_toml import convert, read_toml
from tracker.content.worlds.places import edit_place
from tracker.content.worlds.tables import pointing_at, read_table
from tracker.errors import TrackerError
from tracker.model.monster import Monster
from tracker.model.world import Place, Table, World
from tracker.notation.text import fold, quoted, valid_name
from tracker.notation.values import Written


class TableSection(Written, frozen=True):
    rows: str | list[str] = ""
    dice: str = ""
    by_level: dict[str, str] = {}


class WorldFile(Written, frozen=True):
    places: dict[str, dict[str, str | int | bool]] = {}
    tables: dict[str, TableSection] = {}
    monster: list[dict[str, Any]] = []


def sections_of(path: Path) -> WorldFile:
    return convert(read_toml(path), WorldFile, path.name)


def read_world_toml(path: Path, catalog: Catalog, known: World) -> World:
    file = sections_of(path)
    if not file.places and not file.tables:
        raise TrackerError(f"{path.name} has no [places.NAME] and no [tables.NAME].")
    made_up = (
        entry_toml.monsters({"monster": file.monster}, path.name, catalog.game)
        if file.monster
        else []
    )
    own = {fold(monster.name): monster for monster in made_up}
    world = World({}, {}, catalog.monsters)

    def find_here(name: str) -> Monster:
        if monster := find_among(own, name):
            return monster
        try:
            return catalog.find(name)
        except TrackerError:
            if monster := find_among(catalog.by_name(bands_of(world.tables)), name):
                return monster
            raise

    with pointing_at(path.name):
        for name, section in file.tables.items():
            key = _new_key(name, world.tables)
            world.tables[key] = table_from(
                name, section, known.tables.get(key), catalog.finding_with(find_here)
            )
        for name, values in file.places.items():
            key = _new_key(name, world.places)
            world.places[key] = place_from(name, values, known.places.get(key))
    return world


def place_from(name: str, values: dict[str, str | int | bool], old: Place | None) -> Place:
    with pointing_at(f"Place {quoted(name)}"):
        return edit_place(name, {key: str(value) for key, value in values.items()}, old)


def _new_key(name: str, taken: dict[str, Any]) -> str:
    key = valid_name(name).lower()
    if key in taken:
        raise TrackerError(f"{quoted(name)} is there twice. Capitals do not tell names apart.")
    return key


def table_from(name: str, section: TableSection, old: Table | None, catalog: Catalog) -> Table:
    if old and not section.rows and not section.dice:
        table = old
    else:
        rows = section.rows if isinstance(section.rows, str) else "\n".join(section.rows)
        table = read_table(name, rows, catalog, section.dice)
    tiers = {}
    for level, other in section.by_level.items():
        if not (level.isdecimal() and len(level) < 4 and int(level)):
            raise TrackerError(
                f"Table {quoted(name)}: {quoted(level)} in by-level is not a party level. "
                'Try by-level = { 5 = "deep" }.'
            )
        tiers[int(level)] = valid_name(other).lower()
    return structs.replace(table, by_level=dict(sorted(tiers.items())))
