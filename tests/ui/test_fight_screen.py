"""What a fight's screen leads with, and whom `x` and `*` are for."""

import pytest

from tests.support.adventures import load
from tests.support.keys import Gm, text_of
from tracker.ui.gm.screen import GmScreen
from tracker.ui.toolkit.settings import Settings


def fight(monster, rules="5e"):
    """Cora is A and Rollo B. The monster, C, is up, and Cora is next."""
    return Gm(rules).run(
        'add Cora pc hp=44 ac=18 class="cleric 6" wis=18 init=10',
        "add Rollo pc hp=65 ac=17 init=5",
        f"add {monster} init=20",
        "add goblin x3 init=1",
        "fight",
    )


@pytest.mark.parametrize(
    ("monster", "rules", "attack"),
    [("lich", "5e", "Paralyzing Touch +12"), ("vrock", "pf1", "Claw +13")],
)
def test_a_small_screen_has_the_attack_and_the_targets_saves_and_no_dusk(monster, rules, attack):
    screen = fight(monster, rules).type("A")
    assert attack in screen
    assert "Saves " in screen
    assert "dusk" not in screen


def test_a_large_screen_has_the_room_the_spells_and_the_party_and_one_goblin(tmp_path):
    gm = Gm("5e").run('add Cora pc hp=44 ac=18 class="cleric 6" wis=18 init=10')
    load(gm, tmp_path, "## 1. Study\nInk drips from the shelves.\n")
    gm.run("room 1", "add mage init=20", "add goblin x3 init=1", "fight").type("C")
    screen = text_of(gm.controller, 200, 60)
    assert "Ink drips" in screen
    assert "8d6 fire, DC 14 Dex" in screen
    assert "Goes round corners" in screen
    assert screen.count("Scimitar") == 1
    (row,) = (line for line in screen.splitlines() if "│ A Cora" in line)
    figures = row.rpartition("Cora")[2].split()
    assert figures[:10] == ["18", "44/44", "14", "+0", "+0", "+0", "+0", "+7", "+3", "15"]
    assert figures[10:14] == ["Slots", "1●●●●", "2●●●", "3●●●"]


@pytest.mark.parametrize("size", [(30, 8), (76, 10), (104, 12), (115, 35), (170, 31), (400, 120)])
@pytest.mark.parametrize("typed", ["", "A", "Ax"])
def test_every_size_is_filled_exactly(size, typed):
    gm = fight("lich")
    gm.type(typed)
    rows = gm.controller.frame(*size)
    assert [sum(len(text) for text, _ in row) for row in rows] == [size[0]] * size[1]


@pytest.mark.parametrize("armed", [[], ["action Cora Mace hit=5 dmg=1d6"]])
def test_off_its_turn_a_legendary_creature_starts_on_a_legendary_action(armed):
    gm = fight("vampire").run(*armed, "next")
    gm.type("Cx⏎")
    assert gm["Vampire"].abilities["Legendary actions"]["left"] == 2


def test_a_character_can_still_attack_a_legendary_creature():
    gm = fight("vampire").run("action Cora Mace hit=50 dmg=6", "next")
    gm.type(".xC⏎⏎")
    assert gm["Vampire"].hp < 144


@pytest.mark.parametrize("act", ["Ax⏎", "Axfi⏎", ":attack mage Cora rolled=1⏎"])
def test_only_the_star_reveals_a_hidden_attacker(act):
    gm = fight("mage hidden")
    assert "reveals" not in gm.screen
    assert "* reveals" in gm.type(act)
    assert "* reveals" in gm.type("⏎⏎")
    assert gm["Mage"].hidden
    assert "* reveals" in text_of(GmScreen(gm.session, Settings()))
    assert "reveals" not in gm.type("*")
    assert (gm["Mage"].hidden, gm["Cora"].hidden) == (False, False)
    assert "* reveals" in gm.type("u")
    assert "reveals" not in gm.type("*C*")
    assert gm["Mage"].hidden


def test_the_offer_yields_to_a_tag_lapses_and_tells_players_nothing():
    gm = fight("mage hidden")
    gm.type(":attack mage Cora rolled=1⏎D*")
    assert (gm["Mage"].hidden, gm["Goblin 1"].hidden) == (True, True)
    assert not any("Mage" in entry.public for entry in gm.store.recent(50))
    assert "reveals" not in gm.type("n" * 12)


@pytest.mark.parametrize("typed", ["wolves", "allies", "@C"])
def test_finding_takes_what_a_command_takes(typed):
    gm = fight("wolf ally")
    gm.type(f"A/{typed}⏎4⏎")
    assert gm["Wolf"].hp == 7
