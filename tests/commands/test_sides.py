"""B/X: initiative by side, morale, and the turn of rest."""

import pytest

from tests.support.fights import elapsed, held, names, next_turns, turn
from tests.support.table import Table


@pytest.fixture
def table():
    table = Table("bx")
    table.run("place safe", "add Ana pc hp=8", "add Orc x4 hp=4 morale=8", "add Bo pc hp=6")
    return table


ORCS = ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]


def test_sides_roll_again_each_round_and_everyone_acts_once(table):
    table.run("fight rolled=5,2")
    assert [turn(table)[1], *next_turns(table, 5)] == ["Ana", "Bo", *ORCS]
    table.run("next rolled=1,6")
    assert (turn(table), elapsed(table)) == ((2, "Orc 1"), 10)
    assert next_turns(table, 5) == [*ORCS[1:], "Ana", "Bo"]
    assert turn(table)[0] == 2


def test_a_tie_is_announced_and_keeps_each_side_together(table):
    assert "at the same time" in table.run("fight rolled=3,3")
    assert names(table) == ["Ana", "Bo", *ORCS]


def test_a_newcomer_and_a_typed_score_go_by_side(table):
    table.run("fight rolled=5,2", "add Wolf hp=9", "init o1 6")
    assert (names(table), turn(table)) == ([*ORCS, "Wolf", "Ana", "Bo"], (1, "Orc 1"))


def test_a_duration_follows_its_creature_through_the_new_order(table):
    table.run("fight rolled=5,2", "cond o1 held 1r", *["next"] * 5, "next rolled=1,6")
    next_turns(table, 3)
    assert held(table, "Orc 1") == ["held"]
    table.run("next")
    assert held(table, "Orc 1") == []


def test_a_fight_is_rounded_up_to_a_whole_turn(table):
    table.run("pass 3m", "fight", *["next"] * 7, "end")
    assert elapsed(table) == 13 * 60


def test_morale_falls_due_at_the_first_death_and_at_half(table):
    table.run("fight")
    assert "Morale" not in table.run("dmg o1 3")
    assert "first death" in table.run("dmg o1 1")
    assert "Orc (8) holds" in table.run("morale rolled=4,4")
    assert table.json["reminders"] == []
    assert "half the foes" in table.run("remove o1", "dmg o2 4")
    assert "Orc (8) breaks" in table.run("morale rolled=4,5")
    assert "Morale" not in table.run("dmg o3 4")


def test_the_sixth_turn_is_for_resting(table):
    assert "due" not in table.run("turn 4")
    assert "A turn of rest is due" in table.run("turn")
    assert "weary" not in table.run("rest 1t", "turn 5")
    assert "weary" in table.run("rest 9m", "turn")


def test_nobody_counts_turns_of_rest_outdoors(table):
    assert "rest is due" not in table.run("place road chance=none outdoors=yes", "turn 12")
