"""Dispelling, curing and restoring."""

import pytest

from tests.support.table import Table
from tracker.rules.creatures import figures


def creature(table, name):
    return next(each for each in table.state.creatures.values() if each.name == name)


def effects(table, name):
    return {effect.name for effect in creature(table, name).effects}


def score(table, name, ability):
    return figures.score(table.state.rules, creature(table, name), ability)


def casters(rules, class_name):
    table = Table(rules)
    for name, level in (("Ann", 17), ("Bo", 9)):
        table.run(f"add {name} pc hp=90 class={class_name} level={level} wis=16")
    table.run("add Cy pc hp=60 level=7 con=14 str=14 dex=14")
    return table


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_a_dispelling_goes_by_the_level_of_the_slot(rules):
    table = casters(rules, "cleric")
    table.run("cast Ann hold person Cy level=5 rolled=1", "apply", "cast Bo bless Cy,Bo")
    said = table.run("cast Bo dispel magic Cy")
    assert effects(table, "Cy") == {"paralyzed"}
    assert "Hold Person (level 5, DC 15)" in said
    assert effects(table, "Bo") == {"bless", "concentrating"}
    table.run("cast Bo dispel magic Cy level=5")
    assert effects(table, "Cy") == effects(table, "Ann") == set()


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_a_caster_loses_only_the_spells_that_are_on_it(rules):
    table = casters(rules, "cleric")
    table.run("cast Ann spirit guardians", "cast Bo bless Cy", "cond Ann prone")
    table.run("cast Ann dispel magic", "cast Ann dispel magic Bo")
    assert "concentrating" in effects(table, "Ann")
    assert effects(table, "Cy") == {"bless"}
    table.run("cast Bo dispel magic Ann")
    assert effects(table, "Ann") == {"prone"}


def test_an_old_school_dispelling_goes_by_the_casters():
    table = casters("bx", "magic-user")
    table.run("cast Ann charm person Cy rolled=1", "apply", "cast Bo haste Cy")
    assert len(effects(table, "Cy")) == 2
    assert "caster level 17" in table.run("cast Bo dispel magic Cy")
    assert len(effects(table, "Cy")) == 1
    table.run("cast Ann dispel magic Cy")
    assert not effects(table, "Cy")


def test_a_pathfinder_dispelling_ends_the_highest_that_its_check_reaches():
    table = casters("pf1", "cleric")
    table.run("cast Ann shield of faith Cy", "cast Bo bless Cy")
    assert "DC 28" in table.run("cast Bo dispel magic Cy rolled=10")
    assert effects(table, "Cy") == {"shield of faith", "bless"}
    table.run("cast Bo dispel magic Cy rolled=19")
    assert effects(table, "Cy") == {"bless"}


@pytest.mark.parametrize("how", ["cond Cy wyvern poison", "attack wyvern Cy sting rolled=19,1,1"])
def test_a_poison_ends_if_the_check_reaches_its_dc(how):
    table = casters("pf1", "cleric")
    table.run("add wyvern", how, *(["apply"] if how.startswith("attack") else []))
    con = score(table, "Cy", "con")
    table.run("cast Bo neutralize poison Cy rolled=7")
    assert "wyvern poison" in effects(table, "Cy")
    table.run("cast Bo neutralize poison Cy rolled=8")
    assert effects(table, "Cy") == {"ability damage"}
    assert score(table, "Cy", "con") == con < 14


def test_a_disease_is_no_poison():
    table = casters("pf1", "cleric")
    table.run("cond Cy filth fever", "cast Bo neutralize poison Cy rolled=20")
    assert "filth fever" in effects(table, "Cy")
    table.run("cast Bo remove disease Cy rolled=3")
    assert "filth fever" not in effects(table, "Cy")


def test_restoration_gives_points_back():
    table = casters("pf1", "cleric")
    table.run("cond Cy ability damage con=-6 str=-2", "cond Cy ability drain dex=-8 3650d")
    table.run("cast Bo lesser restoration Cy rolled=3")
    assert [score(table, "Cy", ability) for ability in ("con", "str", "dex")] == [11, 12, 6]
    assert creature(table, "Cy").max_hp == 53
    table.run("cast Bo restoration Cy")
    assert not effects(table, "Cy")
    assert creature(table, "Cy").max_hp == 60


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_a_restoration_ends_one_thing(rules):
    table = casters(rules, "cleric")
    table.run("cond Cy poisoned", "cond Cy blinded", "cond Cy charmed", "set Cy exhaustion=2")
    table.run("cast Ann lesser restoration Cy", "cast Ann greater restoration Cy")
    assert (effects(table, "Cy"), creature(table, "Cy").health.exhaustion) == ({"blinded"}, 2)
    table.run("cast Ann greater restoration Cy")
    assert creature(table, "Cy").health.exhaustion == 1


def test_cure_light_wounds_ends_paralysis_or_else_heals():
    table = casters("bx", "cleric")
    table.run("dmg Cy 10", "cond Cy paralyzed 5t", "cast Bo cure light wounds Cy")
    assert (effects(table, "Cy"), creature(table, "Cy").hp) == (set(), 50)
    table.run("cast Bo cure light wounds Cy rolled=3")
    assert creature(table, "Cy").hp == 54


@pytest.mark.parametrize(("rules", "reminders"), [("5e", 0), ("5e-2024", 1)])
def test_a_second_slot_in_one_turn_brings_a_reminder(rules, reminders):
    table = casters(rules, "cleric")
    word = "cast Ann healing word Cy"
    said = table.run(word, "fight", word, "cast Bo healing word Cy", word, "next", word)
    assert said.count("second slot") == reminders


def test_negative_levels_lower_the_caster_level():
    table = casters("pf1", "wizard")
    table.run("add vrock", "cond Bo energy drained count=2")
    said = table.run("cast Bo fireball Vrock rolled=13")
    assert "13+7 = 20" in said
    table.run("dismiss", "cast Bo mage armor Cy")
    assert creature(table, "Cy").effects[0].duration.ends == 7 * 3600
