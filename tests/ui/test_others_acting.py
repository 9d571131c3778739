"""Another screen changes the campaign between two of this GM's keys."""

import pytest

from tracker.session.session import Session


@pytest.fixture
def other(gm):
    def run(*commands):
        for command in commands:
            before = gm.state
            Session(gm.store, "other").run(command)
            gm.controller.changed(before, None)

    return run


def test_a_menu_does_not_fall_on_a_creature_with_a_longer_name(gm, other):
    gm.run("add Ogre-Mage hp=9", "cond Ogre,Ogre-Mage prone").type("Cz")
    other("remove Ogre")
    assert "Ogre has left the table" in gm.type("1")
    assert gm["Ogre-Mage"].conditions


def test_a_menu_does_not_give_up_someone_elses_rest(camp, other):
    camp.run("rest long for=1h").type("r")
    other("resume", "rest extended for=1h")
    camp.type("g")
    assert camp.json["rest"]["kind"] == "extended"


def test_damage_for_a_creature_that_has_gone_hits_nobody(gm, other):
    gm.type("D")
    other("remove g1")
    before = gm.state
    assert "Goblin 1 is not on the table" in gm.type("7⏎")
    assert gm.state == before


def test_a_newcomer_does_not_inherit_a_blow(gm, other):
    gm.run("add Imp").type("G7")
    other("undo", "add Ana pc hp=40")
    assert "Imp has left the table" in gm.type("⏎")
    assert gm["Ana"].hp == 40
