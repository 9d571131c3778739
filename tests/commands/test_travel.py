"""Journeys, towns, daily draws, followers and meetings."""

import pytest

from tests.support.table import Table

DAY, HOUR = 86400, 3600
CALM = "place wilderness chance=none"
NIGHT_RAID = (
    'table raid "1: an ogre"',
    f"{CALM} rest-night-chance=6-in-6 rest-table=raid every=3h",
)


def party(rules, *more):
    table = Table(rules)
    table.run("add Ana pc hp=20 level=2 cha=18", "add Bo pc hp=20", "add Hob retainer hp=10", *more)
    return table


def conditions(table, name):
    return [condition["name"] for condition in table[name].conditions]


@pytest.mark.parametrize(
    ("rules", "hp"), [("5e", 10), ("5e-2024", 10), ("pf1", 5), ("bx", 2), ("vf5e", 5)]
)
def test_a_journey_feeds_and_rests_everyone(rules, hp):
    table = party(rules, CALM, "supply rations 20", "dmg Hob 8")
    told = table.run("travel 3d")
    assert (table.state.now, table.json["rest"], table.json["pending"]) == (3 * DAY, None, None)
    assert (table.json["supplies"]["rations"], table["Hob"].hp) == (11, hp)
    assert len(told.splitlines()) <= 4


def test_a_journey_in_pieces_is_the_same_journey():
    whole, pieces = (party("pf1", CALM, "supply rations 9", "dmg Ana 15") for _ in range(2))
    whole.run("travel 3d")
    pieces.run("travel 17h", "travel 5h", "travel 1d", "travel 26h")
    assert whole.state == pieces.state
    assert whole["Ana"].hp == 11


def test_a_journey_keeps_clear_of_other_rests_and_needs_a_length():
    table = party("5e", CALM, "rest short for=5m")
    assert "Short Rest" in table.refused("travel 1d")
    assert "travel 3d" in table.refused("travel")


def test_the_party_sits_up_until_its_rest_would_count():
    table = party("5e", CALM, "clock 23:00", "rest long", "dmg Ana 9")
    table.run("travel 1d")
    assert (table["Ana"].hp, table.json["clock"]["time"], table.json["rest"]) == (20, "07:00", None)


@pytest.mark.parametrize("rules", ["5e", "5e-2024", "pf1", "bx", "vf5e"])
def test_sleepers_begin_a_night_attack_asleep_and_the_journey_goes_on(rules):
    table = party(rules, *NIGHT_RAID)
    table.run("travel 2d rolled=1,1,1,1,1,1,6,6")
    assert table.json["clock"]["time"] == "01:00"
    table.run("engage")
    assert ["asleep" in conditions(table, name) for name in ("Ana", "Bo", "Hob")] == [1, 0, 1]
    while table.json["combat"]["round"] < 2:
        table.run("next")
    assert "asleep" not in conditions(table, "Ana")
    table.run("remove Ogre", "end", "place wilderness rest-night-chance=none", "resume")
    assert 2 * DAY < table.state.now <= 2 * DAY + 600
    assert "No journey" in table.refused("travel")


def test_a_peaceful_meeting_begins_no_fight_and_breaks_no_rest():
    table = party("5e", *NIGHT_RAID, "travel 2d", "meet")
    assert (table.json["combat"], table.state.rest.kind) == (None, "long")
    assert conditions(table, "Ana") == conditions(table, "Ogre") == []
    table.run("place wilderness rest-night-chance=none", "travel")
    assert table.state.now == 2 * DAY


@pytest.mark.parametrize("ending", ["stop", "place dungeon"])
def test_a_journey_can_be_given_up(ending):
    table = party("5e", *NIGHT_RAID, "travel 2d", "meet", ending)
    assert "No journey" in table.refused("travel")


def test_a_daily_check_is_put_off_by_no_rest_or_change_of_place():
    table = party("bx", "place wilderness", "checks ask", "pass 3h", "place swamp", "rest long")
    assert (table.json["clock"]["time"], table.state.question.chance) == ("12:00", 3)
    table.run("ignore", "travel 3d")
    for day in (2, 3, 4):
        assert (table.json["clock"]["day"], table.json["clock"]["time"]) == (day, "12:00")
        table.run("ignore")
    assert table.json["pending"] is None


def test_the_preview_of_a_journey_gives_its_chance():
    table = party("bx", "place swamp")
    assert "12.5%" in table.session.preview("travel 3d").lines[-1]


def test_outdoors_bx_counts_in_yards_and_surprise_is_nearer():
    table = party("bx", 'table raid "1: an ogre"', "place wilderness")
    assert "120 yards" in table.run("encounter raid rolled=1,3,3,3,3,6,6,2,2")
    assert "20 yards" in table.run("reroll rolled=1,3,3,3,3,6,1,2,2,2")
    assert "both" in table.refused("place wilderness distance=100")


def test_a_place_draws_each_dawn_and_each_march():
    table = party("5e", 'table weather "1: event: rain"', 'table way "1: event: lost"')
    table.run(f"{CALM} daily=weather marching=way", "place wilderness every=2h")
    told = table.run("pass 3d")
    assert (told.count("rain"), told.count("lost")) == (3, 0)
    told = table.run("travel 2h", "travel 46h")
    assert (told.count("rain"), told.count("lost")) == (2, 3)
    assert "does not exist" in table.refused("place wilderness daily=wether")
    table.run('table weather "1: an ogre"', "pass 3d")
    assert (table.json["pending"]["kind"], table.json["clock"]["time"]) == ("encounter", "06:00")


@pytest.mark.parametrize("rules", ["bx", "pf1"])
def test_a_month_in_town_is_two_lines_and_starves_nobody(rules):
    table = party(rules, "place safe", "supply rations 1", "pass 2d", "dmg all 9")
    table.run("supply rations 2", "place town")
    assert len(table.run("rest 30d").splitlines()) == 2
    assert table.json["supplies"]["rations"] == 2
    assert {(c.hp == c.max_hp, c.upkeep.missed_meals) for c in table.state.in_order} == {(True, 0)}


def test_a_long_hunger_is_told_when_it_begins():
    table = party("bx", "place safe", "supply rations 6")
    assert table.run("pass 20d").count("No meal") == 2
    assert table.state.party[0].upkeep.missed_meals == 18


@pytest.mark.parametrize(
    ("place", "time", "stops"),
    [("town", "08:00", False), ("town", "20:00", True), ("safe", "08:00", True)],
)
def test_a_torch_that_dies_in_daylight_stops_nothing(place, time, stops):
    table = party("5e", f"place {place}", f"clock {time}", "light torch", "pass 2h")
    assert table.state.now == (HOUR if stops else 2 * HOUR)


def test_who_counts_as_a_companion():
    table = party("5e", CALM, "add mule ally", "add scout ally hidden", "add wolf ally by=Ana")
    table.run("add ogre", "dmg Mule,Ogre 5", "supply rations 10")
    assert "Ana, Bo, Hob, nobody" in table.run("watches")
    table.run("travel 1d")
    assert (table.json["supplies"]["rations"], table["Mule"].hp, table["Ogre"].hp) == (6, 11, 54)


def test_each_follower_rolls_loyalty_alone():
    table = party("bx", "add Tam retainer hp=4 morale=9", "add Zed retainer hp=4 morale=12")
    lines = table.run("loyalty -1 rolled=3,4,4,4,6,6").splitlines()
    assert [line.endswith(": stays.") for line in lines] == [False, True, True]
    assert "no followers" in Table("bx").refused("loyalty")


@pytest.mark.parametrize(("rules", "word"), [("bx", "indifferent"), ("5e", "friendly")])
def test_a_reaction_counts_the_speakers_charisma(rules, word):
    table = party(rules)
    assert "hostile" in table.run("reaction rolled=2,3")
    table.run('table raid "1: an ogre"', "encounter raid", "reaction Ana +1 rolled=3,4")
    assert table.state.question.reaction == word


def met(place, row, surprise="6,6"):
    table = party("bx", f'table raid "1: {row}"', f"place {place} chance=none marching=none")
    distance = "3,3" if place == "dungeon" else "3,3,3,3"
    table.run(f"encounter raid rolled=1,{distance},{surprise}")
    return table


@pytest.mark.parametrize(
    ("place", "row", "words", "chance"),
    [
        ("forest", "an orc", "", 50),
        ("forest", "3 orcs", "", 70),
        ("forest", "4 orcs", "-10", 80),
        ("forest", "an orc", "speed=60", 25),
        ("forest", "an orc", "speed=240", 75),
        ("forest", "a griffon", "-50", 5),
        ("ocean", "an orc", "speed=150", 80),
        ("ocean", "an orc", "speed=90 theirs=180", 50),
        ("ocean", "an orc", "speed=90 theirs=210", 40),
    ],
)
def test_the_chance_of_evading(place, row, words, chance):
    table = met(place, row)
    table.run(f"evade {words} rolled={chance}")
    assert (table.json["pending"], table.state.now) == (None, 0)
    table.run("undo", f"evade {words} rolled={chance + 1}")
    assert table.state.question.chase


def test_a_pursuit_overland_goes_day_by_day():
    table = met("forest", "an orc")
    table.run("supply rations 9", "evade speed=90 rolled=99,51")
    assert (table.state.now, table.json["supplies"]["rations"]) == (DAY, 6)
    table.run("evade rolled=99,50")
    assert (table.state.now, table.state.question.chase) == (DAY, "caught")
    assert "caught" in table.refused("evade")
    table.run("engage")
    assert table["Orc"].status == "up"


def test_indoors_it_takes_speed_bait_or_surprise():
    table = met("dungeon", "an orc")
    table.run("evade", "evade treasure rolled=4")
    assert table.state.question.chase == "pursued"
    for way in ("evade treasure rolled=3", "evade speed=150"):
        table.run(way)
        assert table.json["pending"] is None
        table.run("undo")
    unseen = met("dungeon", "a griffon", "6,1")
    unseen.run("evade")
    assert unseen.json["pending"] is None
    assert "surprised" in met("dungeon", "an orc", "1,6").refused("evade")
    assert "ignore" in party("5e", "encounter").refused("evade")
