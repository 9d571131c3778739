"""XP, the purse, and the recap."""

import time

import pytest

from tests.support.keys import Gm
from tests.support.table import Table
from tracker.cli.reports import journal_lines
from tracker.ui.gm.screen import GmScreen


@pytest.fixture
def table():
    table = Table("5e")
    table.run("add Ana pc hp=30 class=fighter", "add Bo pc hp=30", "place safe")
    return table


def xp(table):
    return [one["xp"] for one in table.json["creatures"] if one["pc"] or one["retainer"]]


@pytest.mark.parametrize(
    ("ending", "each", "left"),
    [("end", 25, 2), ("end yielded", 75, 2), ("end fled", 75, 0), ("end g2 fled", 50, 1)],
)
def test_ending_a_fight_credits_its_xp(table, ending, each, left):
    table.run("add goblin x3", "fight", "dmg g1 7", ending)
    assert (xp(table), len(table.json["creatures"]) - 2) == ([each, each], left)


def test_a_foe_that_has_yielded_is_not_counted_again(table):
    table.run("add goblin", "fight", "end yielded", "fight", "dmg Goblin 9", "end")
    assert xp(table) == [25, 25]


def test_an_award_is_shared_among_the_living_who_are_there(table):
    table.run("add Cy pc hp=9", "bench Cy", "xp party 1,001", "xp Ana,Bo 10 each", "xp Bo 5")
    assert xp(table) == [510, 515, 0]
    assert table.refused("xp party -5")


def test_milestones_turn_xp_off(table):
    table.run("milestones", "add ogre", "fight", "dmg Ogre 99", "end")
    assert xp(table) == [0, 0]
    assert table.refused("xp party 100")


def test_the_pane_shows_the_next_level_and_when_it_is_reached():
    gm = Gm("5e").run("add Ana pc hp=9 level=2", "xp Ana 899")
    assert "899 XP, level 3 at 900" in gm.screen
    assert "900 XP, enough for level 3" in gm.run("xp Ana 1").screen


def test_bx_gives_xp_for_gold_by_prime_requisite_and_half_to_retainers():
    table = Table("bx")
    table.run(
        "add Ana pc hp=8 class=fighter str=16",
        "add Bo pc hp=4 class=thief dex=7",
        "add Cy pc hp=6 class=elf int=13 str=13",
        "add Dob retainer hp=4",
        "loot 20 pp, 200 gp and a cup worth 100 gp",
    )
    assert xp(table) == [110, 90, 105, 50]
    table.run("xp Ana 9000")
    assert table["Ana"].xp == 3999


def test_treasure_rolled_by_type_is_taken_once():
    table = Table("bx")
    table.run("add Ana pc hp=8", "dig 1 Den | Treasure type P", "treasure P rolled=1,2,3", "loot")
    assert table.json["supplies"]["cp"] == 6
    assert table.refused("loot")
    table.run("room 1", "loot rolled=8,8,8")
    assert table.json["supplies"]["cp"] == 30


def test_paying_makes_change(table):
    table.run("loot 1 pp 2 gp 3 cp", "pay 2 gp 5 sp")
    assert table.json["supplies"] == {"gp": 9, "sp": 5, "cp": 3}
    assert table.refused("pay 10 gp")


def test_dividing_gives_a_retainer_half_a_share_and_keeps_the_odd_coins(table):
    said = table.run("add Dob retainer hp=4", "loot 101 gp, a cup (50 gp)", "sell cup", "divide")
    assert [line.split()[-2] for line in said.splitlines()[-3:]] == ["60", "60", "30"]
    assert (table.json["supplies"], table.json["items"]) == ({"gp": 1}, [])


@pytest.fixture
def next_week(monkeypatch):
    def wait():
        later = time.time() + 7 * 86400
        monkeypatch.setattr(time, "time", lambda: later)

    return wait


def recap(table, words=""):
    return dict(line.split(": ", 1) for line in table.run(f"recap {words}").splitlines()[1:])


def play(table):
    table.run("dig 1 Secret lair | An ogre. | Treasure: 5 gp, a cursed ring", "room 1", "fight")
    table.run("dmg Ogre 99", "dmg Bo 99", "end", "loot", "note the ring bites")


def test_the_recap_counts_drains_lasting_effects_and_those_who_yield_afterwards():
    table = Table("bx")
    table.run("add Bo pc hp=44 class=dwarf level=7 xp=72000", "add spectre", "fight")
    table.run("attack spectre Bo rolled=19,1", "apply", "cond Bo petrified", "end", "end yielded")
    found = recap(table)
    assert (found["Drained"], found["Effects"]) == ("Bo by 2 levels", "Bo, petrified")
    assert found["Fights"] == "1, beating 1 × Spectre"
    assert found["XP"] == f"Bo {table.state.party[0].stats.xp - 72_000:,}"


def test_the_recap(table):
    play(table)
    assert recap(table) == {
        "Rooms": "1. Secret lair",
        "Fights": "1, beating 1 × Ogre",
        "Fallen": "Bo",
        "XP": "Ana +450",
        "Treasure": "5 gp; a cursed ring",
        "Note": "the ring bites",
        "Now": "1. Secret lair, safe",
        "Party": "Ana 30/30",
        "Level due": "Ana",
        "Purse": "5 gp; 1 item",
    }
    assert recap(table, "players") == {
        "Rooms": "1",
        "Fights": "1",
        "Fallen": "Bo",
        "XP": "Ana +450",
        "Treasure": "5 gp; 1 item",
        "Party": "Ana 30/30 and Bo 0/30",
        "Purse": "5 gp",
    }


def test_a_break_begins_an_evening_and_prep_does_not_hide_the_last_one(table, next_week):
    play(table)
    assert not GmScreen(table.session, Gm().controller.settings).message
    next_week()
    assert "recap" in GmScreen(table.session, Gm().controller.settings).message[0]
    table.run("note buy dice", "undo", "prepare ambush 2 orcs")
    assert recap(table)["XP"] == "Ana +450"
    table.run("xp party 7")
    assert (recap(table)["XP"], "Fallen" in recap(table)) == ("Ana +7", False)
    for for_players in (False, True):
        lines = journal_lines(table.store, for_players)
        assert sum(line.startswith("# Evening of") for line in lines) == 1


def test_typed_loot_is_priced_as_a_rooms_is():
    table = Table("bx")
    table.run("add Ann pc hp=9", "loot 2 × 500 gp rubies, sword +1, +3 vs undead")
    items = [(item["name"], item["value"]) for item in table.json["items"]]
    assert items == [("2 rubies", 1000), ("sword +1, +3 vs undead", None)]
