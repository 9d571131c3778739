"""A whole evening, by keys, on a real pseudo-terminal, against the installed program."""

import json
from pathlib import Path

import pytest

from tests.support.terminal import app, shell

SRD = Path(__file__).parents[3] / "shared" / "samples" / "5e-bits" / "5e-SRD-Monsters.json"
PARTY = "Name,Level,Max HP,AC,Con,Hit Dice\nRollo,6,65,17,16,6d12\nSvara,4,51,15,14,4d10\n"


def table():
    shown = json.loads(shell("show", "--json"))
    return shown | {one["name"]: one for one in shown["creatures"]}


def fight_three_rounds(screen):
    screen.type("a4gob⏎aogre⏎i30⏎29⏎")  # The goblins are C to F, and the ogre is G.
    screen.expect("Round 1", "▶A", "Goblin 4", "59/59")
    screen.type("C7⏎Gcpo2⏎n")
    screen.expect("Goblin 1: 7 damage. 7 → 0. Dead.", "poisoned 2r")
    screen.type("G20sl⏎nnnnn")
    screen.expect("Round 2", "39/59", "poisoned 1r")
    screen.type("B51⏎n")
    screen.expect("DYING", "Svara: death save")
    screen.type("⏎6⏎h9⏎A60⏎")
    screen.expect("9/51", "5/65")
    screen.type("uA40⏎nnnnn")
    screen.expect("Round 3", "25/65", "Ogre: poisoned ends.")
    screen.type("DEFG50⏎e")
    screen.expect("650 XP")


@pytest.mark.parametrize("srd", [False, True], ids=["built-in monsters", "imported SRD"])
def test_an_evening(tmp_path, srd):
    if srd and not SRD.exists():
        pytest.skip("The SRD sample is not here.")
    (tmp_path / "party.csv").write_text(PARTY)
    shell("new", "evening", "--seed", 1)
    shell("import", tmp_path / "party.csv", *[SRD] * srd)

    with app() as screen:
        fight_three_rounds(screen.expect("Rollo", "65/65", "? help"))
        screen.type(":checks ask⏎t4⏎t5⏎t6⏎rs1⏎")
        screen.expect("08:40", "Encounter:", "e engage")
        screen.hang_up()
    waiting = table()["pending"]

    with app() as screen:
        screen.expect(waiting["text"], "e engage", "Short Rest, 10m to go")
        screen.type("e:dmg foes 500⏎e")
        screen.expect("The Short Rest was broken, with 10m lost.")
        began = table()["clock"]["elapsed"]
        screen.type("⏎3⏎2⏎")
        screen.expect("Spend Hit Dice")
        assert table()["clock"]["elapsed"] == began + 20 * 60
        screen.type("1A1A1A⏎")
        screen.expect("37/65", "kit 9")

        screen.type("Aohp=13 hd-left=2⏎m4w1h⏎rl")
        screen.expect("33/65", "Spend Hit Dice")
        assert table()["Rollo"]["hit_dice"] == {"d12": {"left": 6, "max": 6}}
        screen.type("6A9A3A⏎")
        screen.expect("60/65", "kit 8")
        screen.type("q")
        assert screen.exit_status() == 0

    end = table()
    assert (end["Rollo"]["hp"], end["Rollo"]["hit_dice"]["d12"]["left"]) == (60, 3)
    assert end["Svara"]["death_saves"]["failures"] == 0
    (tmp_path / "evening.json").write_text(shell("export"))
    shell("new", "copy", "--from", tmp_path / "evening.json")
    assert table() == end
