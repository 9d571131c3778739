"""What can be written in two places means the same in both."""

import pytest

from tests.support.fights import held


def test_a_typed_monster_has_the_defaults_of_a_written_one(table, tmp_path, bestiary):
    (tmp_path / "silt.toml").write_text(
        '[[monster]]\nname = "Silt"\nhp = 20\ncr = 5\nscores.dex = 18\n'
    )
    table.run("monster Mud hp=20 cr=5 dex=18", f'import "{tmp_path}/silt.toml"')
    for name in ("Mud", "Silt"):
        monster = table.session.library.bestiary.get("5e", name)
        assert (monster.xp, monster.initiative_bonus) == (1800, 4)


@pytest.mark.parametrize(
    "line", ['monster Mud hp=9 hit=30 dmg="2d6 fi"', 'prepare a 1 mud hp=9 hit=30 dmg="2d6 fi"']
)
def test_a_damage_type_is_read_alike_wherever_it_is_typed(table, line):
    table.run("add Ana pc hp=20 ac=1 immune=fire", line, "add Mud")
    table.run("attack Mud Ana rolled=10", "apply")
    assert table["Ana"].hp == 20


def test_a_creature_made_up_for_a_table_keeps_its_stat_block(table):
    table.run("prepare drain 2 sump rats hp=5 ac=13 hit=2 dmg=1d4", "add sump rat hp=3")
    assert (table["Sump Rat"].hp, table["Sump Rat"].ac) == (3, 13)
    assert "Sump Rat" in table.run("monster sump rat")


def test_a_plural_names_every_creature_of_the_kind(table):
    table.run("add wolf x2", "add dire wolf", "cond wolves prone")
    assert [held(table, name) for name in ("Wolf 1", "Wolf 2", "Dire Wolf")] == [
        ["prone"],
        ["prone"],
        [],
    ]


@pytest.mark.parametrize("words", ['"2d4 orcs"', "2d4 orcs"])
def test_add_takes_what_a_table_takes(table, words):
    table.run(f"add {words} rolled=1,2")
    assert [creature.kind for creature in table.state.in_order] == ["Orc"] * 3


def test_an_edited_action_keeps_its_place(table):
    table.run("monster Mud hp=9 action=Slam hit=3 dmg=1d6", "monster Mud action=Spit hit=3 dmg=1d4")
    table.run("monster Mud action=Slam hit=5 dmg=1d8")
    actions = table.session.library.bestiary.get("5e", "Mud").actions
    assert [(action.name, action.to_hit) for action in actions] == [("Slam", 5), ("Spit", 3)]
