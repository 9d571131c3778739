"""Figures that follow from a level, a score, an alignment, a hold or a march."""

import pytest

from tests.games.test_ending_spells import creature, effects
from tests.support.table import Table
from tracker.rules.creatures import bonuses, held


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        ("dmg=1d8", "1d8+2"),
        ("dmg=1d8+1", "1d8+1"),
        ("dmg=1d8 hit=4", "1d8"),
        ("dmg=1d8 ranged", "1d8"),
    ],
)
def test_strength_goes_on_bare_dice_with_a_bonus_that_is_worked_out(words, dice):
    table = Table("bx")
    table.run("add Ann pc hp=20 class=fighter level=5 str=16 dex=16")
    assert f"{dice} damage" in table.run(f"action Ann Sword {words}")


@pytest.mark.parametrize(
    ("rules", "entered", "base", "gain"),
    [("bx", "class=cleric thac0=18", 1, 2), ("pf1", "class=fighter", 4, 1), ("5e", "hd=4d8", 2, 1)],
)
def test_attacks_follow_a_new_level(rules, entered, base, gain):
    table = Table(rules)
    table.run(f"add Ann pc hp=20 level=4 {entered}", "action Ann Mace hit=5 dmg=1d6")
    table.run("levelup Ann")
    ann = creature(table, "Ann")
    assert ann.actions[0].to_hit == 5 + gain
    assert bonuses.base_attack(table.state.rules, ann) == base + gain


def test_a_level_that_is_lost_and_won_back_leaves_the_figures_as_they_were():
    table = Table("bx")
    table.run("add Ann pc hp=30 ac=9 class=cleric level=5 thac0=17 death-save=8", "add wight")
    table.run("action Ann Mace dmg=1d6")

    def figures():
        ann = creature(table, "Ann")
        return ann.actions[0].to_hit, ann.stats.figures["thac0"], ann.stats.saves["death"]

    table.run("attack wight Ann rolled=19", "apply")
    assert figures() == (0, 19, 10)
    table.run("levelup Ann")
    assert figures() == (2, 17, 8)


@pytest.mark.parametrize("words", ["level=0", 'class="normal human"'])
def test_a_normal_human(words):
    table = Table("bx")
    table.run(f"add Wat pc hp=3 {words}", "action Wat Club dmg=1d4")
    wat = creature(table, "Wat")
    assert wat.actions[0].to_hit == -1
    assert bonuses.save_basis(table.state.rules, wat, "breath").target == 17


def test_a_seventh_day_of_travel_is_wearying_until_a_day_of_rest():
    table = Table("bx")
    table.run("add Ann pc hp=20", "place safe")

    def is_weary():
        return "weary" in held.from_the_table(table.state, creature(table, "Ann"))

    assert "day of rest is due" in table.run("travel 5d", "travel 2h")
    assert not is_weary()
    table.run("travel 1d")
    assert is_weary()
    table.run("pass 1d")
    assert is_weary()
    table.run("pass 1d", "travel 2h")
    assert not is_weary()


@pytest.mark.parametrize(
    ("foe", "works"), [("wyvern", False), ("unicorn", False), ("ogre", True), ("Thug hp=9", True)]
)
def test_a_smite_is_wasted_on_one_known_not_to_be_evil(foe, works):
    table = Table("pf1")
    table.run("add Pia pc hp=50 class=paladin level=7 cha=16", f"add {foe}")
    table.run(f"attack Pia {foe.split()[0]} smite")
    assert ("smite evil" in effects(table, "Pia")) == works
    assert creature(table, "Pia").feature("Smite Evil").left == 2


def test_protection_goes_by_alignment():
    table = Table("pf1")
    table.run("add Pia pc hp=50 ac=15", "add ogre", "add wolf", "cond Pia protection from evil")
    assert "AC 17" in table.run("attack ogre Pia rolled=1")
    assert "AC 15" in table.run("attack wolf Pia rolled=1")


def caught():
    table = Table("pf1")
    table.run("add Lem pc hp=40 class=wizard level=7 int=16", "add chuul")
    table.run("attack Chuul Lem grab rolled=15", "apply")
    return table


@pytest.mark.parametrize(
    "ending", ["dmg Lem 200", "remove Lem", "clear Lem grappled", "cond Chuul stunned"]
)
def test_a_holder_is_grappled_for_as_long_as_its_catch_is_held(ending):
    table = caught()
    table.run("cond Lem paralyzed 6r")
    assert "grappled" in effects(table, "Chuul") & effects(table, "Lem")
    table.run(ending)
    assert "grappled" not in effects(table, "Chuul")


def test_a_grappled_caster_is_told_the_dc():
    table = caught()
    cmb = creature(table, "Chuul").stats.figures["cmb"]
    assert f"concentration check, DC {10 + cmb + 2}" in table.run("cast Lem blur")
