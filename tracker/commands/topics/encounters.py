"""Places, encounter checks, and the answers to an encounter."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.commands.arguments import plain
from tracker.commands.arguments.reading import Missing, Reading
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.commands.requests import Answer
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.intents.adventure import FindTreasure, WriteRooms
from tracker.model.intents.time import (
    DrawEncounter,
    DrawRow,
    Engage,
    GoToPlace,
    Ignore,
    LoadWorld,
    MakeCheck,
    Redraw,
    SetChecks,
)
from tracker.model.world import Table, World
from tracker.notation.names import pick
from tracker.notation.text import listed, valid_name
from tracker.rules.exploration import checks
from tracker.views.phrases.time import place_odds

if TYPE_CHECKING:
    from tracker.content.worlds.atlas import Atlas

command = Topic("Places and encounters")


def _tables(reading: Reading) -> Iterable[str]:
    return _atlas(reading.state).table_names()


def _atlas(state: Campaign) -> "Atlas":
    from tracker.content.worlds.atlas import Atlas

    return Atlas(state)


def _table_named(context: Context, name: str) -> tuple[str, World]:
    """Its key, and whatever has to come from the game's pack for it."""
    if name.lower() in context.state.tables:
        return name.lower(), World()
    atlas = _atlas(context.state)
    key = atlas.table_named(name)
    return key, atlas.bring([key], context.catalog)


def _checked(context: Context, added: World) -> World:
    """The pack's tables that these places and tables call for, once all is known to fit."""
    return _atlas(context.state).complete(added, context.catalog)


@command(
    "place",
    "Go to a place; with settings, make or change it. Alone, it lists them.",
    "place barricaded",
)
def place(
    context: Context,
    name: str = plain.phrase("[PLACE]", lambda reading: _atlas(reading.state).places()),
    settings: dict[str, str] = plain.all_options(
        "[chance=1-in-6] [every=DURATION] [table=TABLE] [KEY=VALUE...]",
        {
            "chance": lambda _: ("1-in-6", "none"),
            "every": lambda _: (),
            "table": _tables,
            "daily": _tables,
        },
    ),
) -> GoToPlace | Answer:
    state = context.state
    if not name and settings:
        raise Missing("a place")
    if not name:
        known = _atlas(state).places().values()
        return Answer([f"{one.name}: {place_odds(one)}" for one in known])
    if not settings and name.lower() in state.places:
        return GoToPlace(name.lower())
    from tracker.content.worlds.places import edit_place

    atlas = _atlas(state)
    key = valid_name(name).lower() if settings else atlas.place_named(name)
    found = edit_place(name, settings, atlas.places().get(key))
    return GoToPlace(key, found, _checked(context, World({key: found})))


@command(
    "table",
    "Make or replace a random table, show one, or list them.",
    'table woods "1-3 2d4 goblins; 4-5 an ogre; 6 omen: distant drums"',
    free_text=True,
)
def table(
    context: Context,
    name: str = plain.first_word("[TABLE]", _tables),
    rows: str = plain.text('["ROW; ROW..."]'),
) -> LoadWorld | Answer:
    state = context.state
    if not name:
        return Answer([f"Tables: {listed(_atlas(state).table_names(), most=200)}."])
    if not rows:
        key, brought = _table_named(context, name)
        return Answer(list(_table_lines((state.tables | brought.tables)[key])))
    from tracker.content.worlds import tables

    made = tables.read_table(name, rows, context.catalog)
    added = World({}, {made.name.lower(): made}, context.catalog.monsters)
    return LoadWorld(added, brings=_checked(context, added))


def _table_lines(table: Table) -> Iterator[str]:
    yield f"{table.name}, {table.dice}:"
    for row in table.rows:
        yield f"{row.rolls} {row.text}"
    yield from (f"From level {level}: {other}." for level, other in table.by_level.items())


@command(
    "load",
    "Read an adventure in Markdown, or places and tables.",
    "load marsh.toml",
    uses_files=True,
)
def load(
    context: Context,
    paths: list[Path] = plain.files("FILE"),
    numbered: bool = plain.flag("numbered"),
) -> LoadWorld | WriteRooms:
    from tracker.commands import rooms
    from tracker.content.worlds import loading
    from tracker.importers.adventures.notes import read_adventure

    state = context.state
    if adventure := read_adventure(paths[0], context.catalog, state, numbered):
        return rooms.loaded(state, adventure)
    added, report = loading.read_world(paths[0], context.catalog, World(state.places, state.tables))
    return LoadWorld(added, from_file=True, report=report, brings=_checked(context, added))


@command("checks", "Who rolls encounter checks: the tracker, or you.", "checks ask")
def checks_(
    context: Context, way: str = plain.name("roll|ask", "roll or ask", lambda _: ("roll", "ask"))
) -> SetChecks:
    return SetChecks(pick(way, ("roll", "ask"), "way of checking") == "ask")


@command("check", "Answer the pending check, or make one now.", "check rolled=4")
def check(context: Context) -> MakeCheck:
    return MakeCheck()


@command("encounter", "Draw an encounter now.", "encounter wilderness")
def encounter(context: Context, name: str = plain.phrase("[TABLE]", _tables)) -> DrawEncounter:
    state = context.state
    return DrawEncounter(*_table_named(context, name or checks.odds_now(state).table or "dungeon"))


@command("draw", "Draw a row of any table, with its dice rolled.", "draw omens")
def draw(context: Context, name: str = plain.phrase("TABLE", _tables)) -> DrawRow:
    if not name:
        raise Missing("a table")
    return DrawRow(*_table_named(context, name))


@command(
    "treasure",
    "Roll treasure by its type or by a monster's, in a game that has types.",
    "treasure A",
)
def treasure(
    context: Context, words: str = plain.phrase("TYPE|[of] MONSTER [xN] [lair]", lambda _: ())
) -> FindTreasure:
    from tracker.commands.treasure import to_roll
    from tracker.packs.treasure import treasure_tables

    game = context.state.rules.game.name
    tables = treasure_tables(game)
    if not tables:
        raise TrackerError(f"{game} has no treasure types. Load a table of loot, and draw from it.")
    return FindTreasure(to_roll(context, words, tables))


@command(
    "engage",
    "Bring the encounter to the table and roll initiative. N replaces the number appearing.",
)
def engage(
    context: Context, count: int | None = plain.count("[N]", "The number appearing")
) -> Engage:
    return Engage(count)


@command("ignore", "Let the encounter pass, or skip the check, and go on.")
def ignore(context: Context) -> Ignore:
    return Ignore()


@command("reroll", "Draw another encounter in its place.")
def reroll(context: Context) -> Redraw:
    return Redraw()
