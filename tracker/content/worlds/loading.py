"""Reading a file of places and tables, and those that a game starts with."""

import re
from pathlib import Path

from tracker.content.monsters.bestiary import Bestiary
from tracker.content.monsters.catalog import Catalog, bands_of
from tracker.content.worlds.mentions import CreatureFinder
from tracker.content.worlds.tables import Tables, check_length, pointing_at, split_table
from tracker.content.worlds.world_toml import read_world_toml
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.world import Row, Table, World
from tracker.notation.patterns import pattern
from tracker.notation.text import quoted
from tracker.notation.values import GameName
from tracker.packs.game_packs import PACKS
from tracker.storage.user_files import read_text
from tracker.storage.validation.worlds import check_world

_MARKDOWN_TABLE = pattern(r"^[> ]*\|? ?:?-+:? ?\| ?:?-+", re.MULTILINE)


def read_world(path: Path, catalog: Catalog, known: World) -> tuple[World, tuple[str, ...]]:
    """The places and tables that a file adds or changes, and a report. See `check_added`."""
    if path.suffix.lower() == ".toml":
        return read_world_toml(path, catalog, known), ()
    text = read_text(path)
    with pointing_at(path.name):
        check_length(text)
    is_note = path.suffix.lower() in (".md", ".markdown") or _MARKDOWN_TABLE.search(text)
    read = (_read_note if is_note else _read_plain)(path.stem, text, catalog)
    replaced = [
        f"{table.name} replaces the table of that name."
        for key, table in read.tables.items()
        if known.tables.get(key, table) != table
    ]
    return World(tables=read.tables, monsters=catalog.monsters), (*replaced, *read.report)


def _read_plain(name: str, text: str, catalog: Catalog) -> Tables:
    read, finder = Tables(), CreatureFinder(catalog)
    with pointing_at(f"Table {quoted(name)}"):
        for raw in split_table(text):
            read.add(name, raw, finder)
    return read


def _read_note(name: str, text: str, catalog: Catalog) -> Tables:
    from tracker.content.markdown import read_blocks
    from tracker.content.worlds.table_notes import read_note_tables

    blocks = read_blocks(text)
    read = read_note_tables(blocks, name, catalog)
    if read.tables:
        return read
    if read.faults:
        raise TrackerError("\n".join(read.faults))
    # A note may be no more than rows, one to a line.
    body = [block for block in blocks if block.kind not in ("heading", "front matter")]
    if all(block.kind != "table" for block in body):
        skipped = body[0].line - 1 if body and blocks[0].kind == "front matter" else 0
        lines = text.splitlines(keepends=True)
        read = _read_plain(name, "\n" * skipped + "".join(lines[skipped:]), catalog)
        rows = [row for table in read.tables.values() for row in table.rows]
        if [block.kind for block in body] == ["list"] or all(
            row.table or _is_plain(row) for row in rows
        ):
            return read
    raise TrackerError(
        f"{quoted(name)} has no random table. One needs a column of rolls, headed such as d6, "
        "or a list under a title that names its dice."
    )


def _is_plain(row: Row) -> bool:
    """Whether it is written as a row is, and is no stray sentence."""
    if row.bands:
        return row.remark != row.text
    return row.text.lower().startswith(("omen", "event"))


def check_added(state: Campaign, added: World) -> World:
    check_world(World(state.places | added.places, state.tables | added.tables))
    return added


def standard(catalog: Catalog) -> World:
    """The places and tables that a new campaign starts with."""
    common = read_world_toml(PACKS / "world.toml", catalog, World())
    own = read_world_toml(PACKS / catalog.game / "world.toml", catalog, common)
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
