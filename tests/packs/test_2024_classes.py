"""Class features of the 2024 rules give the book's figures."""

import pytest

from tests.support.table import Table


def table_with(name, level):
    table = Table("5e-2024")
    table.run(f"add Ana pc class={name} level={level} hp=100 wis=16 cha=16")
    table.run("add Oaf hp=200 ac=10", "action Ana axe hit=5 dmg=d12")
    return table


def effects(table, name="Ana"):
    return sorted(effect["name"] for effect in table[name].conditions)


@pytest.mark.parametrize(("level", "taken"), [(14, 10), (15, 5)])
def test_rage_outlasts_a_stunning_from_level_fifteen(level, taken):
    table = table_with("barbarian", level)
    table.run("use Ana Rage", "cond Ana stunned", "dmg Ana 10 slashing")
    assert table["Ana"].hp == 100 - taken
    table.run("cond Ana unconscious")
    assert "rage" not in effects(table)


@pytest.mark.parametrize(("level", "extra"), [(15, 3), (16, 4)])
def test_persistent_rage_adds_its_damage_once(level, extra):
    table = table_with("barbarian", level)
    table.run("use Ana Rage", "attack Ana Oaf axe rolled=15,6", "apply")
    assert (effects(table), table["Oaf"].hp) == (["rage"], 194 - extra)


def test_persistent_rage_is_relentless_too():
    table = table_with("barbarian", 15)
    table.run("use Ana Rage", "dmg Ana 100 fire rolled=15")
    assert table["Ana"].hp == 30


@pytest.mark.parametrize(("level", "dice", "dealt"), [(9, "7", 13), (17, "7,8", 21)])
def test_brutal_strike_trades_advantage_for_damage(level, dice, dealt):
    table = table_with("barbarian", level)
    table.run("use Ana reckless", f'attack Ana Oaf axe with="brutal strike" rolled=15,6,{dice}')
    table.run("apply")
    assert table["Oaf"].hp == 200 - dealt


def test_one_who_saves_against_stunning_strike_is_open_to_one_attack():
    table = table_with("monk", 5)
    table.run("attack Ana Oaf stunning rolled=19", "apply")
    table.run("attack Ana Oaf axe rolled=1,15,6", "apply")
    assert (table["Oaf"].hp, effects(table, "Oaf")) == (194, ["half speed"])


def test_superior_defense_ends_as_soon_as_the_monk_cannot_act():
    table = table_with("monk", 18)
    table.run("use Ana superior", "dmg Ana 10 fire", "cond Ana stunned", "dmg Ana 10 fire")
    assert table["Ana"].hp == 85


def test_aura_of_courage_fails_while_the_paladin_cannot_act():
    table = table_with("paladin", 10)
    table.refused("cond Ana frightened")
    table.run("cond Ana stunned", "cond Ana frightened")
    assert effects(table) == ["frightened", "stunned"]


def test_a_great_hunter_has_advantage_and_a_d10_on_the_quarry():
    table = table_with("ranger", 20)
    table.run("cast Ana hunter Oaf", "attack Ana Oaf axe rolled=1,15,6,10", "apply")
    assert table["Oaf"].hp == 184


def test_a_knockout_leaves_one_hit_point_until_healing():
    table = Table("5e-2024")
    table.run("add Bo pc hp=9", "dmg Bo 20 nonlethal")
    assert (table["Bo"].hp, table["Bo"].conditions[0]["name"]) == (1, "knocked out")
    table.run("heal Bo 1")
    assert (table["Bo"].hp, table["Bo"].conditions) == (2, [])


def test_surprise_as_a_fight_begins_rolls_initiative_again():
    table = Table("5e-2024")
    table.run("add Bo pc hp=9", "add Orc hp=9", "fight rolled=15,10", "surprise Bo rolled=18,3")
    assert (table["Bo"].initiative, table.json["combat"]["active"]) == (3, "Orc")
