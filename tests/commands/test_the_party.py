"""Whom `party` stands for."""

import pytest

from tests.support.table import Table


@pytest.fixture
def party(table):
    table.run("add Ana pc hp=20", "add Bo pc hp=20", "add Hob retainer hp=20", "add Rex ally hp=20")
    return table


def test_the_party_has_its_retainers_but_not_its_allies(party):
    party.run("add Wat retainer=yes hp=20", "add Turncoat retainer hp=20", "set Turncoat side=foe")
    party.run("dmg party 3")
    hurt = [one["name"] for one in party.json["creatures"] if one["hp"] == 17]
    assert hurt == ["Ana", "Bo", "Hob", "Wat"]


def test_a_retainer_shares_in_nothing_that_is_given_to_others_by_name(party):
    party.run("xp Ana,Bo 100")
    assert [party[name].xp for name in ("Ana", "Bo", "Hob")] == [50, 50, 0]


def test_a_side_needs_no_key_and_a_group_no_plural():
    table = Table("5e")
    table.run("add wolf x2", "add ogre", "set wolves ally", "dmg ally 1", "dmg foe 2")
    assert [(one.side, one.max_hp - one.hp) for one in table.state.in_order] == [
        ("ally", 1),
        ("ally", 1),
        ("foe", 2),
    ]
