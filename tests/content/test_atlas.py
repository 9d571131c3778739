"""The packs' places and tables: taken in only when wanted, and true to their books."""

import html
import json
import re
from functools import cache
from pathlib import Path

import pytest

from tests.support.table import Table
from tracker.commands.context import Context, Library
from tracker.content.new_campaign import new_campaign
from tracker.content.worlds.atlas import Atlas
from tracker.model.world import World
from tracker.notation.text import fold
from tracker.storage.validation.worlds import check_world

BOOKS = Path(__file__).parents[3] / "shared" / "books"
needs_books = pytest.mark.skipif(not BOOKS.exists(), reason="The books are not here.")


@cache
def whole(game):
    state = new_campaign(game)
    atlas = Atlas(state)
    rest = atlas.bring(atlas.table_names(), Context(state, Library()).catalog)
    return World(atlas.places(), state.tables | rest.tables, state.monsters | rest.monsters)


@pytest.mark.parametrize("game", ["bx", "pf1", "5e", "5e-2024"])
def test_every_place_and_table_is_sound(game):
    world = whole(game)
    check_world(world)
    for key, table in world.tables.items():
        for row in table.rows if not key.startswith("getting lost") else ():
            assert row.bands or row.table or row.text.startswith(("event:", "omen:"))


@pytest.mark.parametrize("game", ["bx", "pf1"])
def test_a_place_comes_with_its_monsters_when_the_party_goes_there(game):
    table = Table(game)
    before = table.state
    assert len(before.monsters) < 30 and "swamp" not in before.places
    assert "swamp" in table.run("place") and "swamp" in table.run("table swamp")
    assert table.state == before
    table.run("place swa", "encounter")
    assert table.state.question.table == "swamp" and "desert" not in table.state.tables
    assert len(table.state.monsters) > len(before.monsters) + 10
    table.run("undo", "undo")
    assert table.state == before


@pytest.mark.parametrize(
    "line",
    [
        "draw ocean",
        "encounter ocean",
        "place reef chance=1/6 table=ocean",
        "table x 1: table: ocean",
    ],
)
def test_whatever_calls_for_a_table_brings_it(line):
    table = Table("pf1")
    table.run(line)
    assert "ocean" in table.state.tables and "pf1:kraken" in table.state.monsters


def test_the_gms_own_stand_and_their_abbreviations_hold():
    table = Table("bx")
    table.run('table forest "1: an ogre"', "place forest", "place saf", "place dun")
    assert len(table.state.tables["forest"].rows) == 1
    assert table.state.place.name == "dungeon"


def row_at(table, face):
    return next(row for row in table.rows if row.low <= face <= row.high)


def brought(world, row):
    """The count and the monster of each band that the row can come to."""
    rows = world.tables[row.table].rows if row.table else [row]
    return [(band.count, world.monsters[band.monster]) for one in rows for band in one.bands]


def words(name):
    return set(re.findall(r"[a-z]+", fold(name)))


def is_named(monster, name):
    """Whether the book's "Cat, Lion" is this Lion. Only its last part has to be there."""
    kind = re.split(r" \(| 1d", name)[0].rstrip("*").replace(", Sea", "")
    own = fold(" ".join([monster.name, *monster.also_called])).replace("narwhal", "whale")
    parts = [all(word in own for word in words(part)) for part in kind.split(", ")]
    return parts[0] if kind == "Termite, Water" else parts[-1]


@cache
def bx_monsters():
    return json.loads((BOOKS / "bx" / "monsters.json").read_text("utf-8"))["monsters"]


@needs_books
def test_bx_dungeon_levels_are_the_books():
    world = whole("bx")
    tables = json.loads((BOOKS / "bx" / "encounter_tables.json").read_text("utf-8"))["tables"]
    for level in range(1, 9):
        book = next(t for t in tables if t["min_level"] <= level <= (t["max_level"] or level))
        ours = world.tables[world.places[f"dungeon-{level}".removesuffix("-1")].day.table]
        for cell in book["rows"]:
            row, count = row_at(ours, cell["roll"]), str(cell["count_dice"] or cell["count_fixed"])
            found = brought(world, row)
            assert len(found) == len(cell["entry"].get("monster_ids", ())), cell
            assert all(n == count and is_named(one, cell["name"]) for n, one in found), cell
            assert found or count in row.text


def bx_columns():
    text = (BOOKS / "bx" / "srd" / "Wilderness_Encounters.md").read_text("utf-8")
    columns, sub_table, headings = {}, "", []
    for line in re.sub(r'\[([^\]]*)\]\([^"]*"[^"]*"\)', r"\1", text).splitlines():
        first, *cells = (" ".join(cell.split()) for cell in line.strip("|").split("|"))
        sub_table = line[13] if line.startswith("## Sub-Table") else sub_table
        headings = cells if first in ("d8", "d12") else headings
        for heading, cell in zip(headings, cells, strict=True) if first.isdigit() else ():
            columns.setdefault((sub_table, heading), []).append(cell)
    return columns


def wilderness_count(monster):
    own = words(monster.name) - {"hd"}
    fitting = (one for one in bx_monsters() if own <= words(f"{one['name']} {one['id']}"))
    book = min(fitting, key=lambda one: len(one["id"].removeprefix("normal_")))
    lair, dungeon = (book["number_appearing"][where] for where in ("lair", "dungeon"))
    return str(lair["dice"] or lair["fixed"] or dungeon["dice"] or dungeon["fixed"])


@needs_books
def test_bx_terrains_are_the_books():
    world, columns, cells = whole("bx"), bx_columns(), 0
    for terrain, calls in ((h, calls) for (sub, h), calls in columns.items() if not sub):
        named = words(terrain.replace("Grasslands", "Grassland")) & world.places.keys()
        (table,) = {world.places[key].day.table for key in named}
        for face, call in enumerate(calls, 1):
            sub, kind = call.split(" - ")
            names = columns.get((sub, kind)) or columns[sub, f"{kind}, {terrain}"]
            names = [name for name in names if not (table == "ocean" and "*" in name)]
            ours = world.tables[row_at(world.tables[table], face).table]
            assert ours.dice == f"d{len(names)}"
            for roll, name in enumerate(names, 1):
                cells += 1
                found = brought(world, row_at(ours, roll))
                assert found or re.search("Adventurers|High-Level|Pirate|Buccaneer", name)
                for count, monster in found:
                    assert is_named(monster, name), (name, monster.name)
                    assert re.sub("[()]", "", count).replace("*", "×") == wilderness_count(
                        monster
                    ), name
    assert cells == 10 * 8 * 12 - 2


@needs_books
def test_pf1_tables_are_the_bestiarys():
    world = whole("pf1")
    keys = "desert dungeon-high dungeon-low dungeon-mid forest hills jungle ocean ruins savannah"
    lines = (BOOKS / "pf1" / "bestiary1-encounter-tables.jsonl").read_text("utf-8").splitlines()
    for key, line in zip([*keys.split(), "swamp", "underground", "urban"], lines, strict=True):
        body = html.unescape(json.loads(line)["sections"][0]["body"])
        cells = re.findall(r"<td>(.*?)</td><td>(.*?)</td><td>.*?</td></tr>", body)
        for (rolls, text), row in zip(cells, world.tables[key].rows, strict=True):
            text = re.sub("<.*?>| plus 1 .*", "", text)  # The ghast has no stat block.
            assert rolls.replace("–", "-") == row.rolls
            assert re.findall(r"[0-9][0-9d+]*", text) == [band.count for band in row.bands]
            for band in row.bands:
                name = world.monsters[band.monster].name.lower().split(" (")[0]
                assert all(word[:3] in text.lower() for word in words(name) - {"human"}), (
                    name,
                    text,
                )
