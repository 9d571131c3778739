import pytest

from tests.support.keys import Gm
from tracker.model.pending import HitDiceToSpend


def test_the_rest_menu_shows_the_odds_and_each_ones_gain(camp):
    screen = camp.run("place dungeon").type("rj")
    assert "69.4% to be left alone" in screen
    assert "Rollo: HP 25 → 33" in screen
    assert camp.json["rest"] is None


def test_hit_dice_are_spent_one_at_a_time_with_either_dice(camp):
    assert "Spend Hit Dice" in camp.type("rs")
    camp.type("7A2A")
    assert camp["Rollo"].hp == 25 + 10 + 5
    camp.type("uB⏎")
    assert camp["Rollo"].hit_dice["d12"]["left"] == 5
    assert camp["Svara"].hit_dice["d10"]["left"] == 3
    assert camp.json["supplies"]["kit"] == 8


def test_a_typed_rest_leaves_the_keys_alone_and_enter_opens_the_dice(camp):
    assert "Hit Dice can be spent" in camp.type(":rest short⏎B1⏎")
    assert camp["Svara"].hp == 10
    assert "Spend Hit Dice" in camp.type("⏎")


def test_marks_choose_who_rests(camp):
    camp.type("A rs")
    assert list(camp.state.first_pending(HitDiceToSpend).spent) == [1]


def test_a_rest_that_is_too_soon_says_when(camp):
    assert "The earliest it can begin is 09:21" in camp.type("rs⏎rs")


def test_keys_typed_ahead_of_an_encounter_do_not_answer_it(camp):
    screen = camp.run("place dungeon").type(":rest short rolled=1⏎AA⏎")
    assert "e engage  i ignore  r reroll" in screen
    assert camp.json["pending"]["kind"] == "encounter"


def test_after_the_fight_the_broken_rest_is_offered_again(camp):
    camp.run("place dungeon", "rest short rolled=1").type("e:remove foes⏎e:place safe⏎")
    assert "The Short Rest was broken, with 10m lost." in camp.screen
    assert "Spend Hit Dice" in camp.type("⏎")


def test_a_digit_answers_a_check_that_the_gm_rolls(camp):
    camp.run("place dungeon", "checks ask").type("t4⏎")
    assert (camp.json["pending"], camp["Rollo"].hp) == (None, 25)
    camp.type("t1⏎")
    assert camp.json["pending"]["kind"] == "encounter"


def test_an_extended_rest_day_by_day(camp):
    screen = camp.type("rd⏎rd⏎ri⏎")
    assert "Extended Rest ✓ ✓ ✗ ○ ○ ○ ○ ○" in screen


def test_light_place_and_waiting(camp):
    assert "torch 1h" in camp.type("l1")
    assert "last light" in camp.type("wdusk⏎")
    assert "18:00" in camp.type("⏎")
    assert "barricaded, check in 1h" in camp.type("m2")


def test_a_pane_shows_both_pools_and_what_comes_back_when():
    screen = Gm("bruises-wounds").run("add Svara pc hp=51").type("10⏎")
    for part in ("Bruises", "15/25", "Wounds", "26/26", "10m of rest"):
        assert part in screen


def test_a_benched_character_shows_the_day_of_full_recovery():
    gm = Gm("body-luck").run("add Brand pc hp=7 body=4", "dmg Brand 6", "bench Brand")
    assert "Whole by day 15, day 22 at the latest" in gm.type("v")


def test_a_spare_press_of_ignore_begins_no_fight(camp):
    camp.run("timer bell 5m").type("tii")
    assert (camp.json["combat"], camp.json["clock"]["turn"]) == (None, 1)


@pytest.mark.parametrize("typed", ["tB7⏎", "B:turn⏎7⏎", "Bt{escape}7⏎"])
def test_outside_the_die_prompt_a_number_is_always_damage(camp, typed):
    camp.run("dmg Rollo 25").type(typed)
    assert (camp["Svara"].hp, camp["Rollo"].death_saves["failures"]) == (4, 0)


def test_undo_opens_no_prompt():
    gm = Gm(ask_initiative=True).run("add Ana pc hp=9", "add orc")
    gm.type("f⏎euu")
    assert (gm.controller.mode, gm.json["combat"]) == (None, None)


def test_a_place_of_the_pack_is_on_the_menu_and_a_meeting_can_be_peaceful(camp):
    camp.run("rules bx").type("mN")
    assert camp.state.place.name == "grassland"
    camp.run('table raid "1: an ogre"', "encounter raid").type("p")
    assert (camp["Ogre"].status, camp.json["combat"], camp.json["pending"]) == ("up", None, None)
