"""The words that go on any command, and the commands that belong to no subject."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.table import Table
from tracker.commands import words
from tracker.notation.text import tidy


@pytest.fixture
def table(table):
    table.run("add Mook hp=30 resist=force")
    return table


@pytest.mark.parametrize(
    ("command", "left"),
    [
        ("dmg Mook 2d6 rolled=3,4", 23),
        ("dmg rolled=3,4 Mook 2d6", 23),
        ("rolled=3,4 dmg Mook 2d6", 23),
        ("  :DMG   mook\t2D6 + 1 ROLLED=3, 4 ", 22),
        ("dmg Mook 10 force", 25),
        ("dmg Mook 10 crit force", 25),
        ("dmg Mook force 10", 20),
        ("dmg Mook 10 fire force", 20),
        ("force dmg Mook 10", 20),
    ],
)
def test_rolled_and_force_go_anywhere(table, command, left):
    table.run(command)
    assert table["Mook"].hp == left


def test_the_tracker_rolls_the_dice_that_are_not_given(table):
    assert "3d6 (6,6," in table.run("roll 3d6 rolled=6,6")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "Type a command"),
        ("figth", 'Did you mean "fight"?'),
        ("fight now", 'does not take "now"'),
        ("dmg Mook", "as in: dmg"),
        ("dmg Mook 2d6 rolled=7", "cannot show 7"),
        ("dmg Mook 2d6 rolled=1,2,3", "no die for 1 face"),
        ("dmg Mook 2d6 rolled=x", "whole number"),
        ("dmg Mook 2d6 rolled=", "whole number"),
        ("roll 1001d6", "1,000 dice"),
        ("note " + "x" * 20_000, "too long"),
        ("redo", "nothing to redo"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_gets_one_line_with_its_cause(table, command, cause):
    message = table.refused(command)
    assert cause in message
    assert message.isprintable()


def test_a_thousand_dice_can_be_rolled(table):
    assert table.run("roll 1000d1").endswith("= 1000.")


def test_undo_and_redo_say_whose_action_it_was_and_keep_the_dice(table):
    first = table.run("dmg Mook 3d6")
    after = table.json
    assert "did dmg Mook 3d6" in table.run("undo")
    assert table["Mook"].hp == 30
    table.run("redo")
    assert table.json == after
    table.run("undo")
    assert table.run("dmg Mook 3d6") == first


def test_a_seed_decides_the_dice():
    first, same, other = (Table(seed=seed).run("roll 20d20") for seed in (1, 1, 2))
    assert first == same != other


def test_help_explains_a_command_by_its_name_or_alias(table):
    assert "dmg" in table.run("help")
    assert table.run("help n") == table.run("help next")


@given(st.text(" ,=\"“”'aZ龍\\", min_size=1).map(tidy).filter(bool))
def test_a_quoted_name_splits_back_the_same(name):
    quoted = words.quote(name)
    found = words.split(f"dmg {quoted},{quoted} half={quoted}")
    assert [word.pieces for word in found] == [("dmg",), (name, name), (name,)]
