import pytest
from msgspec.structs import replace

from tracker.content.worlds.bands import read_bands
from tracker.errors import TrackerError
from tracker.model.monster import Monster
from tracker.notation.plurals import singular


@pytest.fixture
def read(bestiary, catalog):
    """Bands with their stat blocks in place of their ids."""
    bestiary.own.change([Monster("Hammer and Tongs", hp=30)])
    return lambda text: [
        replace(band, monster=catalog.monsters[band.monster]) for band in read_bands(text, catalog)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2d4 goblins", "2d4 Goblin"),
        ("Four goblins and an ogre.", "4 Goblin | 1 Ogre"),
        ("1d4 + 1 skeletons, 1 wight", "1d4+1 Skeleton | 1 Wight"),
        ("goblin x3, 2x orc, and a pair of wolves", "3 Goblin | 2 Orc | 2 Wolf"),
        ("bandits (2d6x10)", "2d6*10 Bandit"),
        ("Werewolf, Wolf Form, wolf", "1 Werewolf (Wolf) | 1 Wolf"),
        ("hammer and tongs and 2 rats", "1 Hammer and Tongs | 2 Rat"),
        ("Giant Rat (Diseased)", "1 Giant Rat (Diseased)"),
        ("James hp=9", "1 James"),
        ("2 keepers of the gate hp=9 and 1 gob hp=3", "2 Keeper of the Gate | 1 Gob"),
    ],
)
def test_who_and_how_many(read, text, expected):
    assert " | ".join(f"{band.count} {band.monster.name}" for band in read(text)) == expected


def test_a_made_up_creature_has_the_figures_given(read):
    (band,) = read("1d6 mud men hp=2d8 ac=12 bonus=-1 hit=+3 dmg=1d6 xp=25 morale=8")
    mud = band.monster
    assert (mud.name, mud.hp, mud.hit_dice, mud.ac, mud.initiative_bonus) == (
        "Mud Man",
        9,
        "2d8",
        12,
        -1,
    )
    assert (mud.xp, mud.morale) == (25, 8)
    assert (mud.actions[0].to_hit, mud.actions[0].damage[0].dice) == (3, "1d6")


def test_figures_on_a_known_creature_change_only_those(read):
    (tough,), (usual,) = read("ogre hp=80"), read("ogre")
    assert (tough.monster.hp, tough.monster.hit_dice) == (80, "")
    assert (tough.monster.ac, tough.monster.actions) == (usual.monster.ac, usual.monster.actions)


def test_hidden_and_ally_mark_only_their_own_band(read):
    bands = read("2 goblins, hidden, an ogre, hidden wolf and a guard (ally)")
    marks = [(band.hidden, band.ally) for band in bands]
    assert marks == [(True, False), (False, False), (True, False), (False, True)]


@pytest.mark.parametrize(
    ("many", "one"),
    [
        ("fishmen", "fishman"),
        ("sea wolves", "sea wolf"),
        ("witches", "witch"),
        ("bog imps", "bog imp"),
        ("zombies", "zombies"),
        ("octopus", "octopus"),
        ("omen", "omen"),
    ],
)
def test_a_name_turns_singular_only_where_that_is_safe(many, one):
    assert singular(many) == one


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "names no creature"),
        ("2 gobblins", "Goblin"),
        ("goblins", "does not say how many"),
        ("mud men hp=9", "does not say how many"),
        ("1d4-1 goblins", "can come to 0"),
        ("3d1000 goblins", "limit is 2,000"),
        ("4-1 goblins", "is a range"),
        ("2d0 goblins", "Cannot read the dice"),
        ("2 mud men ac=12", "needs hit points"),
        ("2 mud men hp=9 moral=8", 'Did you mean "morale"'),
        ("2 mud men hp=9 hit=3", "needs its damage"),
        ("2 mud men hp=9 ac=high", "whole number"),
        ("2 mud men hp=9 xp=-5", "from 0 to"),
        ("2 mud men hp=9 dmg=1d6 + 2", "among the figures"),
        ("2 goblins with a mud man hp=9", "number from the name"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(TrackerError, match=cause):
        read(text)
