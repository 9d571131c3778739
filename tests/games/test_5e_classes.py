import pytest

from tests.support.table import Table
from tracker.rules.creatures import bonuses


def table_with(classes, more="", rules="5e"):
    table = Table(rules)
    table.run(f'add Ana pc hp=60 ac=15 class="{classes}" {more}', "add Post hp=200 ac=10")
    return table


def ana(table):
    return next(one for one in table.state.creatures.values() if one.name == "Ana")


def uses(table):
    return {feature.name: feature.left for feature in ana(table).features}


def slots(table):
    return [left for name, left in uses(table).items() if name.startswith("Slot")]


def effects(table, name="Ana"):
    (creature,) = (one for one in table.state.creatures.values() if one.name == name)
    return [effect.name for effect in creature.effects]


def save_total(table, save, more="rolled=10", who="Ana"):
    """The highest DC that the roll meets."""
    for dc in range(30, 0, -1):
        before = table[who].hp
        table.run(f"save {who} {save} {dc} 2 cold {more}")
        lost = before - table[who].hp
        table.run("undo")
        if lost < 2:
            return dc
    return 0


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_rage_halves_weapon_damage_until_it_ends(rules):
    table = table_with("barbarian 5", rules=rules)
    assert next(iter(uses(table).items())) == ("Rage", 3)
    table.run("use Ana Rage", "dmg Ana 11 slashing")
    assert (table["Ana"].hp, uses(table)["Rage"]) == (55, 2)
    table.run("wait 1m", "dmg Ana 11 slashing")
    assert table["Ana"].hp == (44 if rules == "5e" else 50)


@pytest.mark.parametrize(
    ("classes", "extra"),
    [("barbarian 8", 2), ("barbarian 9", 3), ("barbarian 16", 4), ("wizard 9/barbarian 1", 2)],
)
def test_rage_adds_damage_by_barbarian_level(classes, extra):
    table = table_with(classes)
    table.run("action Ana axe hit=5 dmg=d12", "use Ana Rage", "attack Ana Post axe rolled=15,6")
    table.run("apply")
    assert table["Post"].hp == 194 - extra


def test_rage_ends_at_0_hp():
    table = table_with("barbarian 5")
    table.run("use Ana Rage", "dmg Ana 60 fire")
    assert "rage" not in effects(table)


def test_rage_ends_on_being_put_to_sleep():
    table = table_with("barbarian 5")
    table.run("use Ana Rage", "cond Ana unconscious")
    assert "rage" not in effects(table)


def test_rage_ends_concentration():
    table = table_with("barbarian 5")
    table.run("cond Post hexed by=Ana", "use Ana Rage")
    assert (effects(table), effects(table, "Post")) == (["rage"], [])


@pytest.mark.parametrize(("rules", "hp"), [("5e", 1), ("5e-2024", 22)])
def test_relentless_rage_gets_harder(rules, hp):
    table = table_with("barbarian 11", rules=rules)
    table.run("use Ana Rage", "dmg Ana 55 fire", "dmg Ana 30 fire rolled=6")
    assert table["Ana"].hp == hp
    table.run("dmg Ana 30 fire rolled=10")
    assert table["Ana"].hp == 0


@pytest.mark.parametrize("rest", ["short", "long"])
def test_a_rest_resets_relentless_rage(rest):
    table = table_with("barbarian 11")
    table.run("use Ana Rage", "dmg Ana 60 fire rolled=6")
    assert "relentless tries" in effects(table)
    table.run("remove Post", "place safe", f"rest {rest}")
    assert effects(table) == []


@pytest.mark.parametrize("verb", ["cond", pytest.param("use")])
def test_reckless_attack_opens_the_barbarian_to_attacks(verb):
    table = table_with("barbarian 2")
    table.run("action Post club hit=0 dmg=4", f'{verb} Ana "Reckless Attack"')
    table.run("attack Post Ana club rolled=2,18", "apply")
    assert table["Ana"].hp == 56


def test_danger_sense_needs_eyes():
    table = table_with("barbarian 2")
    assert save_total(table, "dex", "rolled=3,12") == 12
    table.run("cond Ana blinded")
    assert "danger sense" not in table.run("save Ana dex 10")


@pytest.mark.parametrize(("level", "face", "hp"), [(7, 18, 60), (7, 2, 46), (6, 18, 46)])
def test_a_rogue_has_evasion_from_level_7(level, face, hp):
    table = table_with(f"rogue {level}")
    table.run(f"save Ana dex 15 28 fire rolled={face}")
    assert table["Ana"].hp == hp


def test_an_elusive_rogue_is_attacked_without_advantage():
    table = table_with("rogue 18")
    table.run("action Post club hit=0 dmg=d4", "cond Ana blinded")
    table.run("attack Post Ana club rolled=18,3", "apply")
    assert table["Ana"].hp == 57


def test_a_cleric_of_level_5():
    table = table_with("cleric 5", "wis=18")
    assert (save_total(table, "wis"), save_total(table, "con")) == (17, 10)
    assert bonuses.spell_dc(table.state.rules, ana(table)) == 15
    assert uses(table) == {"Channel Divinity": 1, "Slot 1": 4, "Slot 2": 3, "Slot 3": 2}


def test_turn_undead_spends_channel_divinity_and_ends_on_damage():
    table = table_with("cleric 5", "wis=18")
    table.run('attack Ana Post "Turn Undead" -5 rolled=1', "apply")
    assert (uses(table)["Channel Divinity"], effects(table, "Post")) == (0, ["turned"])
    table.run("dmg Post 1")
    assert effects(table, "Post") == []


@pytest.mark.parametrize(
    ("classes", "action", "brings"),
    [("cleric 5", "Turn Undead", "turned"), ("monk 5", "Stunning Strike", "stunned")],
)
def test_a_features_save_is_against_the_users_dc(classes, action, brings):
    table = table_with(classes, "wis=18")
    table.run(f'attack Ana Post "{action}" rolled=14', "apply")
    assert effects(table, "Post") == [brings]


def test_second_wind_heals_by_fighter_level_and_leaves_nothing():
    table = table_with("fighter 3/wizard 2")
    table.run("dmg Ana 30", 'use Ana "Second Wind" rolled=6')
    assert (table["Ana"].hp, uses(table)["Second Wind"], effects(table)) == (39, 0, [])


def test_aura_of_protection():
    table = table_with("paladin 6", "cha=16")
    table.run("add Bo pc hp=30")
    assert save_total(table, "con") == 13
    assert save_total(table, "con", who="Bo") == 10
    table.run("cond Bo unconscious")
    assert save_total(table, "con", 'with="aura of protection" rolled=10', "Bo") == 13
    table.run("cond Ana unconscious")
    assert save_total(table, "con") == 10


def test_a_sleeping_paladin_protects_nobody():
    table = table_with("paladin 6", "cha=16")
    table.run("add Bo pc hp=30", "cond Ana unconscious")
    assert "aura" not in table.run('save Bo con 10 with="aura of protection"')


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_a_paladin_of_level_11(rules):
    table = table_with("paladin 11", rules=rules)
    assert uses(table)["Lay on Hands"] == 55
    assert "immune" in table.refused("cond Ana frightened")
    table.run("action Ana mace hit=5 dmg=d6", "attack Ana Post mace rolled=15,4,7", "apply")
    assert table["Post"].hp == 189


@pytest.mark.parametrize(("rules", "hp"), [("5e", 60), ("5e-2024", 50)])
def test_only_the_older_monk_is_immune_to_poison(rules, hp):
    table = table_with("monk 10", rules=rules)
    table.run("dmg Ana 10 poison")
    assert table["Ana"].hp == hp


def test_diamond_soul_adds_to_untrained_saves_only():
    table = table_with("monk 14", "wis-save=8")
    assert save_total(table, "con", "with=untrained rolled=10") == 15
    assert (save_total(table, "wis"), save_total(table, "str")) == (18, 15)


def test_diamond_soul_needs_no_reminder():
    assert save_total(table_with("monk 14"), "con") == 15


@pytest.mark.parametrize(
    ("rules", "classes", "expected"),
    [
        ("5e", "wizard 20", [4, 3, 3, 3, 3, 2, 2, 1, 1]),
        ("5e", "paladin 1", []),
        ("5e-2024", "paladin 1", [2]),
        ("5e", "paladin 5/fighter 2", [4, 2]),
        ("5e", "ranger 4/wizard 3", [4, 3, 2]),
        ("5e", "paladin 3/sorcerer 3", [4, 3]),
        ("5e", "bard 3/warlock 3", [4, 2, 2]),
        pytest.param("5e-2024", "paladin 3/sorcerer 3", [4, 3, 2]),
        pytest.param("5e", "paladin 5/ranger 1", [4, 2]),
    ],
)
def test_slots(rules, classes, expected):
    assert slots(table_with(classes, rules=rules)) == expected


def after_a_short_rest(classes, spent, rules="5e"):
    table = table_with(classes, "cha=16", rules)
    table.run(f'use Ana "{spent}"', f'use Ana "{spent}"', "remove Post", "place safe", "rest short")
    return uses(table)[spent]


@pytest.mark.parametrize(
    ("rules", "classes", "spent", "left"),
    [
        ("5e", "warlock 5", "Slot 3", 2),
        ("5e", "wizard 5", "Slot 3", 0),
        ("5e", "monk 5", "Ki", 5),
        ("5e", "barbarian 5", "Rage", 1),
        ("5e", "bard 4", "Bardic Inspiration", 1),
        pytest.param("5e", "bard 5", "Bardic Inspiration", 3),
        pytest.param("5e-2024", "barbarian 5", "Rage", 2),
    ],
)
def test_what_a_short_rest_brings_back(rules, classes, spent, left):
    assert after_a_short_rest(classes, spent, rules) == left


def test_channel_divinity_from_two_classes_keeps_the_greater_number():
    assert uses(table_with("cleric 6/paladin 3"))["Channel Divinity"] == 2


def test_only_the_first_class_gives_saves_and_each_gives_hit_dice():
    table = table_with("fighter 3/wizard 2")
    assert (save_total(table, "con"), save_total(table, "int")) == (13, 10)
    assert {size.sides: size.max for size in ana(table).hit_dice} == {10: 3, 6: 2}


def test_a_new_level_brings_slots_and_keeps_what_was_spent():
    table = table_with("cleric 5")
    table.run('use Ana "Slot 1"', "levelup Ana")
    assert (slots(table), uses(table)["Channel Divinity"]) == ([3, 3, 3], 2)
    assert {size.sides: size.max for size in ana(table).hit_dice} == {8: 6}


def test_entered_figures_win():
    table = table_with("cleric 5", "wis=18 wis-save=9 dc=17")
    table.run('ability Ana "Channel Divinity" 4', "levelup Ana")
    assert (save_total(table, "wis"), uses(table)["Channel Divinity"]) == (19, 4)
    assert bonuses.spell_dc(table.state.rules, ana(table)) == 17
