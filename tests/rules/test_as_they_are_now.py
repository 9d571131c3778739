"""Each roll goes by the creatures as they are at that moment, whatever has been remembered."""

import pytest

from tests.support.adventures import load
from tests.support.table import Table
from tracker.model.effect import CONCENTRATING
from tracker.model.intents.fights import Attack
from tracker.rules import engine
from tracker.rules.creatures import armour

CLERIC = "add Cora pc hp=40 ac=15 class=cleric level=5 wis=16"
DRUID = "add Dru pc hp=40 ac=15 class=druid level=7 wis=16"


def named(table, name):
    (found,) = (creature for creature in table.state.in_order if creature.name == name)
    return found


def ac_of(table, name):
    return armour.armour_class(table.state, named(table, name))


def own_rules(tmp_path, text):
    path = tmp_path / "own.toml"
    path.write_text(f'base = "5e"\n{text}')
    return Table(path)


def test_what_one_attack_uses_up_does_not_help_the_next_of_the_routine():
    table = Table("5e")
    table.run(CLERIC, "add ogre", "add brown bear ally")
    table.run("cast Cora guiding bolt Ogre rolled=15", "apply")
    attack = Attack((named(table, "Brown Bear").id,), (named(table, "Ogre").id,))
    events = engine.step(table.state, attack, engine.own_dice(table.state)).events
    assert [len(event.roll.faces) for _, event in events if hasattr(event, "roll")] == [2, 1]


@pytest.mark.parametrize("spell", ["moonbeam", "hold person", "spirit guardians"])
def test_a_spell_that_is_dismissed_leaves_no_concentration(spell):
    table = Table("5e")
    table.run(DRUID, "add bandit", f"cast Dru {spell} Bandit rolled=1,1,1,1")
    assert named(table, "Dru").effect(CONCENTRATING)
    table.run("dismiss")
    assert named(table, "Dru").effects == ()


def test_dismissing_a_later_turn_of_a_spell_keeps_it_going():
    table = Table("5e")
    table.run(DRUID, "add ogre", "cast Dru moonbeam Ogre", "apply")
    table.run("attack Dru Ogre moonbeam", "dismiss")
    assert named(table, "Dru").effect(CONCENTRATING).spell == "Moonbeam"


def test_a_spell_that_waits_does_not_land_on_the_concentration_for_the_next():
    table = Table("5e")
    table.run(DRUID, "add bandit", "cast Dru hold person Bandit rolled=1", "cast Dru barkskin Dru")
    table.refused("apply")
    assert named(table, "Bandit").effects == ()
    assert named(table, "Dru").effect(CONCENTRATING).spell == "Barkskin"


def test_a_foe_left_behind_in_a_spells_form_has_its_own_again(tmp_path):
    table = Table("5e")
    table.run(DRUID)
    load(table, tmp_path, "## 1. Gate\nAn ogre.\n## 2. Pit\nEmpty.\n")
    table.run("room gate", "deploy", "form Ogre rat by=Dru", "room pit", "room gate")
    assert (table["Ogre"].hp, named(table, "Ogre").true_form) == (59, None)


def test_a_modifier_follows_hit_points_however_they_are_spelt(tmp_path):
    table = own_rules(tmp_path, '[effects.hale]\nmodifiers = [{ to = ["ac"], value = "HP/10" }]')
    table.run("add Ana pc hp=40 ac=10", "cond Ana hale")
    assert ac_of(table, "Ana") == 14
    table.run("dmg Ana 20")
    assert ac_of(table, "Ana") == 12


def test_an_effect_that_the_fight_gives_follows_hit_points_too(tmp_path):
    table = own_rules(
        tmp_path,
        '[effects.slow-start]\nautomatic = ["before-acting"]\n'
        'modifiers = [{ to = ["ac"], value = "-2", when = ["self:hurt"] }]',
    )
    table.run("add Ana pc hp=40 ac=10 init=1", "add Bo pc hp=9 init=20", "fight")
    assert ac_of(table, "Ana") == 10
    table.run("dmg Ana 1")
    assert ac_of(table, "Ana") == 8


def test_figures_follow_a_form_an_undo_and_other_rules():
    table = Table("5e")
    table.run(DRUID, "add goblin x2")
    seen = []
    for command in ("form Dru wolf", "cond Dru barkskin", "undo", "undo", "redo", "form Dru off"):
        table.run(command)
        seen.append(ac_of(table, "Dru"))
    assert seen == [13, 16, 13, 15, 13, 15]
    table.run('cond "Goblin 1" blinded')
    assert [ac_of(table, f"Goblin {number}") for number in (1, 2)] == [15, 15]
    table.run("rules pf1")
    assert [ac_of(table, f"Goblin {number}") for number in (1, 2)] == [11, 15]
