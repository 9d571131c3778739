"""Whom `party` stands for."""

import pytest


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
