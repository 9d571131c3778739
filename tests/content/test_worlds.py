import msgspec
import pytest
from msgspec.structs import replace

from tracker.content.monsters.catalog import Catalog, bands_of
from tracker.content.new_campaign import new_campaign
from tracker.content.worlds import loading
from tracker.errors import TrackerError
from tracker.model.monster import Monster
from tracker.model.world import Odds, World
from tracker.notation.dice import average
from tracker.notation.values import GAMES
from tracker.storage.validation import worlds

MARSH = '''
[places.Marsh]
chance = "15%"
table = "Marsh"
outdoors = true

[tables.Marsh]
dice = "d2"
by-level = { 5 = "Deep" }
rows = """
1 imp
2 1d3 bog harpies
"""

[tables.Deep]
rows = ["2 mud men hp=9", "table: omens"]

[[monster]]
name = "Bog Harpy"
hp = 7
'''


@pytest.fixture
def load(tmp_path, bestiary):
    """Read a file over the standard 5e world and check the two together. Gives what was read."""
    state = new_campaign("5e")

    def load(text, name="world.toml"):
        (tmp_path / name).write_text(text, "utf-8")
        catalog, known = Catalog(bestiary, "5e", state), World(state.places, state.tables)
        return loading.check_added(state, loading.read_world(tmp_path / name, catalog, known)[0])

    return load


@pytest.mark.parametrize("game", GAMES)
def test_the_standard_places(game, bestiary):
    places = loading.standard(Catalog(bestiary, game)).places
    assert places["dungeon"].resting_night == Odds(1, 6, 1200 if game == "bx" else 600, "dungeon")
    assert places["barricaded"].day == Odds(1, 20, 3600, "dungeon")
    every, at = (86400, 43200) if game == "bx" else (14400, None)
    assert places["wilderness"].resting_day == Odds(1, 6, every, "wilderness", at)
    assert places["wilderness"].resting_night == Odds(1, 6, every, "wilderness-night", at)
    assert places["safe"].night.chance == 0


@pytest.mark.parametrize("game", GAMES)
def test_the_standard_tables_are_sound_small_and_of_their_game(game, bestiary):
    world = loading.standard(Catalog(bestiary, game))
    worlds.check_world(world)
    assert len(msgspec.json.encode(world)) < 60_000
    for key, table in world.tables.items():
        assert all(bool(row.bands) == (key != "omens") for row in table.rows)
    for monster in world.monsters.values():
        assert monster.game == game and monster.actions


@pytest.mark.parametrize("game", ["5e", "5e-2024", "pf1"])  # B/X goes by the dungeon's level.
@pytest.mark.parametrize("name", ["dungeon", "wilderness", "wilderness-night"])
def test_the_tables_start_gently_and_grow_with_the_party(game, name, bestiary):
    world = loading.standard(Catalog(bestiary, game))
    tables, monsters = world.tables, world.monsters
    tiers = [tables[key] for key in (name, *tables[name].by_level.values())]
    worth = [
        [
            sum(average(band.count) * monsters[band.monster].xp for band in row.bands)
            for row in tier.rows
        ]
        for tier in tiers
    ]
    assert max(worth[0]) <= {"5e": 100, "5e-2024": 100, "pf1": 600}[game]
    means = [sum(rows) / len(rows) for rows in worth]
    assert len(means) == 4 and means == sorted(means)


def test_a_toml_file_gives_places_tables_and_creatures(load):
    world = load(MARSH)
    assert (list(world.places), list(world.tables)) == (["marsh"], ["marsh", "deep"])
    assert world.places["marsh"].night == Odds(15, 100, 14400, "marsh")
    assert world.tables["marsh"].by_level == {5: "deep"}
    assert [world.monsters[band.monster].name for band in bands_of(world.tables)] == [
        "Imp",
        "Bog Harpy",
        "Mud Man",
    ]


def test_a_file_can_change_part_of_what_is_known(load):
    world = load('[places.dungeon]\nevery = "1h"\n[tables.dungeon]\nby-level = { 9 = "omens" }')
    assert world.places["dungeon"].night == Odds(1, 6, 3600, "dungeon")
    assert world.tables["dungeon"].by_level == {9: "omens"} and world.tables["dungeon"].rows


def test_any_other_file_is_one_table_named_after_it(load):
    assert load("1-3,ogre\n4,orc\n", "Old Road.csv").tables["old road"].dice == "d4"


def test_a_campaign_can_name_the_creatures_of_its_tables(load, bestiary):
    world = load(MARSH)
    state = replace(new_campaign("5e"), tables=world.tables, monsters=world.monsters)
    find = Catalog(bestiary, "5e", state).find
    assert [find(name).hp for name in ("Bog Harpies", "mud men", "ogres")] == [7, 9, 59]
    with pytest.raises(TrackerError, match="Mud Man"):
        find("mudman")


def test_the_librarys_stat_block_goes_before_a_campaigns_copy(bestiary):
    state = new_campaign("5e")
    bestiary.own.change([Monster("Goblin", hp=70)])
    assert Catalog(bestiary, "5e", state).find("goblins").hp == 70


def calls(count):
    links = "".join(f'tables.t{n}.rows = "table: t{n + 1}"\n' for n in range(count))
    return f'{links}tables.t{count}.rows = "ogre"'


def test_calls_may_go_as_deep_as_the_limit(load):
    assert len(load(calls(worlds.MAX_DEPTH)).tables) == worlds.MAX_DEPTH + 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", r"no \[places.NAME\]"),
        ('place.a.chance = "1/6"', 'Did you mean "places"'),
        ('places.a.chance = "9/6"', 'world.toml: Place "a": .* more than certain'),
        ('places.a = { chance = "1/6", table = "dungon" }', 'place "a" .* mean "dungeon"'),
        ('tables.a.rows = "1-2 ogre; 3 table: b"', 'row 3 .* "b", which does not exist'),
        ('tables.a = { rows = "ogre", by-level = { 3 = "b" } }', "by-level 3, uses"),
        ('tables.a = { rows = "ogre", by-level = { high = "a" } }', "not a party level"),
        ('tables.a.rows = "table: b"\ntables.b.rows = "table: A"', "row 1 .* loop: a > b > a"),
        ('tables.dungeon-3.rows = "table: dungeon"', "loop: dungeon > dungeon-3 > dungeon"),
        ('tables.a.rows = "ogre"\ntables.A.rows = "orc"', "twice"),
        pytest.param(calls(worlds.MAX_DEPTH + 1), "more than 10 calls deep", id="too deep"),
    ],
)
def test_a_faulty_world_is_refused_on_loading(load, text, cause):
    with pytest.raises(TrackerError, match=cause):
        load(text)
