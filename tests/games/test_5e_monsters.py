"""What the built-in monsters' hits bring."""

import pytest

from tests.support.table import Table

CHARGE = """
[effects.charge]
kind = "trait"
situational = true
rider = true
"""


def facing(monster, rules="5e"):
    table = Table(rules)
    table.run("add Rook pc hp=38 ac=16 level=5 dex-save=7", f'add "{monster}"')
    return table


def conditions(table, name="Rook"):
    return {one["name"]: one["lasts"] for one in table[name].conditions}


def test_a_ghouls_claws_paralyze_for_a_minute_with_a_save_each_turn():
    table = facing("ghoul")
    table.run("attack ghoul Rook claws rolled=15,1,1,2")
    assert conditions(table) == {}
    table.run("apply")
    assert conditions(table) == {"paralyzed": "1m, Con save DC 10 ends it, from Ghoul"}


def test_a_save_keeps_the_paralysis_off_but_not_the_damage():
    table = facing("ghoul")
    table.run("attack ghoul Rook claws rolled=15,1,1,10", "apply")
    assert (conditions(table), table["Rook"].hp) == ({}, 34)


def test_a_wight_drains_the_maximum_until_a_long_rest():
    table = facing("wight")
    table.run("attack wight Rook life rolled=15,3,2", "apply")
    assert (table["Rook"].hp, table["Rook"].max_hp) == (33, 33)
    table.run("dmg wight 99", "place safe", "rest short")
    assert table["Rook"].max_hp == 33
    table.run("rest long")
    assert table["Rook"].max_hp == 38


def test_a_snake_holds_its_prey_until_it_dies():
    table = facing("giant constrictor snake")
    table.run("attack snake Rook constrict rolled=15,3,3", "apply")
    hold = "escape DC 16, from Giant Constrictor Snake"
    assert conditions(table)["grappled"] == hold
    assert conditions(table)["restrained"].startswith("while grappled")
    table.run("dmg snake 60")
    assert conditions(table) == {}


def test_a_shadow_drains_strength():
    table = facing("shadow")
    table.run("set Rook str=14", "attack shadow Rook strength rolled=15,3,3", "apply rolled=2")
    assert table["Rook"].scores["str"] == 12


def test_a_charge_adds_its_damage_whatever_the_save_does(tmp_path):
    rules = tmp_path / "charging.toml"
    rules.write_text(f'base = "5e"\n{CHARGE}')
    for face, expected in ((2, ["prone"]), (19, [])):
        table = facing("boar", rules)
        table.run(f"attack boar Rook tusk with=charge rolled=15,3,4,{face}", "apply")
        assert (table["Rook"].hp, list(conditions(table))) == (30, expected)


@pytest.mark.parametrize(
    ("target", "expected"), [("Rook", ["prone"]), ("Mage", ["prone"]), ("Ogre", [])]
)
def test_a_2024_wolf_fells_whatever_is_medium_or_smaller(target, expected):
    table = facing("wolf", "5e-2024")
    table.run("add mage", "add ogre", f"attack wolf {target} bite rolled=15,3", "apply")
    assert list(conditions(table, target)) == expected


def test_a_grapple_that_depends_on_size_lands_by_itself():
    table = facing("crocodile", "5e-2024")
    table.run("attack crocodile Rook bite rolled=15,3", "apply")
    assert list(conditions(table)) == ["grappled", "restrained"]
    table.refused("attack crocodile Rook grappled")


@pytest.mark.parametrize(
    ("target", "face", "expected"), [("Rook", 2, ["prone"]), ("Rook", 19, []), ("Ogre", 2, [])]
)
def test_a_rider_can_need_both_a_size_and_a_failed_save(target, face, expected):
    table = facing("gladiator")
    table.run("add ogre", f"attack gladiator {target} shield rolled=15,1,1,{face}", "apply")
    assert list(conditions(table, target)) == expected


def test_what_depends_on_a_charge_waits_to_be_asked_for():
    table = facing("boar")
    table.run("attack boar Rook tusk rolled=15,3", "apply")
    assert (table["Rook"].hp, conditions(table)) == (34, {})
    table.run("attack boar Rook tusk with=charge rolled=15,3,4,2", "apply")
    assert (table["Rook"].hp, list(conditions(table))) == (26, ["prone"])


def test_a_2024_hit_poisons_without_a_save():
    table = facing("giant centipede", "5e-2024")
    table.run("attack centipede Rook bite rolled=15,1", "apply")
    assert list(conditions(table)) == ["poisoned"]


def test_whoever_cannot_be_poisoned_is_not_paralyzed_by_poison():
    table = facing("chuul")
    table.run("add skeleton", "attack chuul skeleton tentacles rolled=2", "apply")
    assert conditions(table, "Skeleton") == {}


def test_one_save_ends_both_a_poison_and_its_paralysis():
    table = facing("chuul")
    table.run("attack chuul Rook tentacles rolled=2", "apply")
    assert ["save" in lasts for lasts in conditions(table).values()] == [True, False]
    table.run("init Rook 20", "init chuul 10", "fight", "next", "save Rook rolled=19")
    assert conditions(table) == {}


def test_one_escape_ends_both_a_grapple_and_its_restraint():
    table = facing("giant constrictor snake")
    table.run("attack snake Rook constrict rolled=15,3,3", "apply")
    table.run("skill Rook athletics rolled=19")
    assert conditions(table) == {}


def test_damage_wakes_one_who_breathed_sleep_gas():
    table = facing("brass dragon wyrmling")
    table.run("attack brass Rook sleep rolled=2", "apply")
    assert "unconscious" in conditions(table)
    table.run("dmg Rook 1")
    assert "unconscious" not in conditions(table)


def test_a_fear_that_damage_ends_outlasts_the_damage_that_came_with_it():
    table = facing("nalfeshnee", "5e-2024")
    table.run("attack nalfeshnee Rook horror rolled=1,1,1,1,1,1,1,1,2", "apply")
    assert (table["Rook"].hp, list(conditions(table))) == (30, ["frightened"])
    table.run("dmg Rook 1")
    assert conditions(table) == {}


@pytest.mark.parametrize(("resists", "hp", "maximum"), [("fire", 28, 32), ("necrotic", 31, 35)])
def test_a_vampires_bite_drains_only_the_necrotic_damage_taken(resists, hp, maximum):
    table = facing("vampire spawn")
    table.run(f"set Rook resist={resists}", "attack vampire Rook bite rolled=15,1,3,3", "apply")
    assert (table["Rook"].hp, table["Rook"].max_hp) == (hp, maximum)
    assert "grappled" not in conditions(table)


def test_a_2024_clay_golem_drains_only_its_acid():
    table = facing("clay golem", "5e-2024")
    table.run("attack golem Rook slam rolled=15,1,4", "apply")
    assert (table["Rook"].hp, table["Rook"].max_hp) == (28, 34)


def test_an_outcome_says_whether_the_targets_size_lets_a_rider_land():
    table = Table("5e-2024")
    table.run("add wolf", "add ogre", "add Rook pc hp=38 ac=10")
    assert table.run("attack wolf Rook rolled=15,3").endswith("5 to Rook (prone).")
    assert table.run("attack wolf ogre rolled=15,3").endswith("5 to Ogre.")
    assert "prone if Medium or smaller" in table.run("monster wolf")
