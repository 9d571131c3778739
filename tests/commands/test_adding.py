"""Adding creatures: made up, from the library, of the GM's own writing, or imported."""

import pytest

from tests.support.fights import names
from tests.support.table import Table


def test_every_key_of_add_is_taken(table):
    table.run(
        "ADD Brother Tuck PC HP=44 ac=16 init=9 bonus=+2 level=5 hd=3d10+2d6 str=8 dex=9 con=10 "
        "int=11 wis=12 cha=13 resist=fire,cold immune=poison vuln=acid",
        "dmg tuck 7 fire 5 cold 9 poison 2 acid",
    )
    tuck = table["Brother Tuck"]
    assert (tuck.pc, tuck.hp, tuck.max_hp, tuck.ac, tuck.initiative) == (True, 35, 44, 16, 9)
    assert tuck.hit_dice == {"d10": {"left": 3, "max": 3}, "d6": {"left": 2, "max": 2}}
    assert list(tuck.scores.values()) == [8, 9, 10, 11, 12, 13]


@pytest.mark.parametrize(
    ("words", "name", "hp", "ac"),
    [
        ("goblin", "Goblin", 7, 15),
        ("goblin hp=9", "Goblin", 9, 15),
        ("goblin ac=17", "Goblin", 7, 17),
        ("goblin hp=roll rolled=6,5", "Goblin", 11, 15),
        ("Goblin pc hp=9", "Goblin", 9, None),
        ("Gob hp=9", "Gob", 9, None),
        ("Gob hp=2d4+1 rolled=1,2", "Gob", 4, None),
        ("giant rat", "Giant Rat", 7, 12),
        ('"Giant Rat" x1', "Giant Rat", 7, 12),
    ],
)
def test_only_just_that_name_brings_the_library_in_beside_hp(table, words, name, hp, ac):
    table.run(f"add {words}")
    assert (table[name].hp, table[name].ac) == (hp, ac)


@pytest.mark.parametrize("words", ["goblin x2", "goblin X2 hidden", "2 goblins", "goblin hp=7 ×2"])
def test_a_count_can_be_typed_in_several_ways(table, words):
    table.run(f"add {words}")
    assert names(table) == ["Goblin 1", "Goblin 2"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("Zzyzx", "add hp="),
        ("goblin x0", "from 1"),
        ("Foo hp=0", "from 1"),
        ("Foo hp=5 armour=3", '"armour="'),
        ("Foo hp=5 ac=high", "whole number"),
        ("Foo hp=5 hp=6", "twice"),
        ('"" hp=5', "empty"),
        ("", "needs a name"),
    ],
)
def test_a_mistake_adds_nobody(table, words, cause):
    assert cause in table.refused(f"add {words}")


@pytest.mark.parametrize("rules", ["bx", "pf1"])
def test_5e_monsters_stay_out_of_other_games(rules):
    assert "hp=" in Table(rules).refused("add thug")


def test_the_table_holds_2000_creatures(table):
    table.run("add goblin x2000", "fight", "next", "init all", "dmg g1-1999 7", "cond all prone 1r")
    assert "2,000" in table.refused("add Ana pc hp=5")
    assert "99,950 XP" in table.run("end")
    assert names(table) == ["Goblin 2000"]


def test_a_monster_of_your_own_can_be_written_fought_changed_and_deleted(table):
    table.run('monster Mudling hp=2d8 ac=12 action=Slam hit=3 dmg="1d6+1 bludgeoning"')
    table.run("add mudling", "monster mudling ac=14", "add mudling", "monster Mudling delete")
    assert [(one["hp"], one["ac"]) for one in table.json["creatures"]] == [(9, 12), (9, 14)]
    assert "To apply: 5 to Mudling." in table.run("attack m2 m1 rolled=9,4")
    assert "hp=" in table.refused("add mudling")


def test_a_monster_can_be_copied_or_written_for_another_game(table):
    table.run(
        'monster "Goblin Boss" from=goblin hp=21', "monster Nixie hp=4 game=bx", "add goblin boss"
    )
    assert (table["Goblin Boss"].hp, table["Goblin Boss"].ac) == (21, 15)
    assert "Nixie joins: 4 HP" in Table("bx").run("add nixie")
    assert "hp=" in table.refused("add nixie")


def test_neither_a_preview_nor_a_refused_command_writes_in_the_library(table):
    assert table.session.preview("monster Mudling hp=9").ok
    table.refused("monster Mudling hp=9 colour=brown")
    table.refused("monster Mudling hp=9 colour=red")
    assert "hp=" in table.refused("add Mudling")


def test_importing_again_updates_and_leaves_current_hp_alone(table, tmp_path):
    party = tmp_path / "our party, v=2.csv"
    party.write_text("Name,HP,AC\nRollo,65,15\nZoë,20,12\n", "utf-8")
    assert "Imported 2 characters." in table.run(f'import "{party}"', "dmg Rollo 34")
    party.write_text("Name,HP,AC\nRollo,72,16\n", "utf-8")
    table.run(f'import "{party}"')
    rollo = table["Rollo"]
    assert (names(table), rollo.hp, rollo.max_hp, rollo.ac) == (["Rollo", "Zoë"], 31, 72, 16)


def test_json_in_an_unknown_layout_is_a_failure(table, tmp_path):
    (tmp_path / "odd.json").write_text('{"things": [1, 2]}')
    assert "odd.json" in table.refused(f'import "{tmp_path}/odd.json"')
