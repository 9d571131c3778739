"""Prepared encounters, their difficulty, and the XP of a fight."""

import pytest

from tests.support.fights import names


@pytest.fixture
def table(table):
    table.run("add Hero x4 pc hp=20 level=3")
    return table


def test_one_deployed_twice_gives_distinct_creatures(table):
    table.run("prepare pair 2 goblins", "deploy pair", "fight", "deploy PAIR", "dmg g3 2")
    goblins = {one["name"]: one["hp"] for one in table.json["creatures"] if not one["pc"]}
    assert goblins == {"Goblin 1": 7, "Goblin 2": 7, "Goblin 3": 5, "Goblin 4": 7}


@pytest.mark.parametrize(
    ("creatures", "rating"),
    [
        ("a goblin", "trivial, 50 XP"),
        ("an ogre", "easy, 450 XP"),
        ("4 goblins and an ogre", "hard, 650 XP"),
        ("2 ogres, 4 goblins, a scout ally", "deadly, 1,100 XP"),
    ],
)
def test_difficulty_is_for_this_party(table, creatures, rating):
    assert rating in table.run(f"prepare one {creatures}")
    assert rating in table.run("prepare")
    assert rating in table.run("deploy one")


def test_it_keeps_who_is_hidden_or_an_ally_until_it_is_dropped(table):
    table.run('prepare "the bridge" an ogre hidden, a scout ally', "deploy bridge")
    assert (table["Ogre"].hidden, table["Scout"].ally) == (True, True)
    table.run("prepare bridge off")
    assert "no prepared encounter" in table.refused("deploy bridge")


def test_an_unknown_creature_is_refused_when_it_is_prepared(table):
    assert "Goblin" in table.refused("prepare pair 2 gobblins")


def test_the_summary_counts_the_dead_and_the_removed_but_not_allies(table):
    table.run("add goblin x3", "add ogre", "add scout ally", "fight")
    summary = table.run("dmg g1-2,ogre,scout 99", "remove g1", "end")
    assert "Defeated: 2 × Goblin and 1 × Ogre. 550 XP, 137 each." in summary
    assert "Still on the table: Goblin 3." in summary


def test_a_captive_gives_its_xp_once(table):
    table.run("add ogre", "fight", "dmg ogre 59 nonlethal")
    assert "450 XP" in table.run("end")
    assert "1 × Goblin. 50 XP" in table.run("add goblin", "fight", "dmg goblin 7", "end")


def test_the_party_stays_as_it_was_when_the_next_encounter_comes(table):
    table.run("prepare pair 2 goblins", "add ogre", "fight", "dmg h1 13", "dmg ogre 59", "end")
    table.run("deploy pair")
    assert (table["Hero 1"].hp, names(table)[4:]) == (7, ["Goblin 1", "Goblin 2"])
