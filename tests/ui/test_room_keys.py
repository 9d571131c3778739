"""Rooms, by their keys."""

import pytest

from tests.support.adventures import load
from tests.support.keys import Gm, text_of

LONG = "".join(f"Line {n}.\n\n" for n in range(30))
NOTES = f"## 4. Nest\n> It reeks.\n\n2 goblins.\n## 14. Hall\nNorth of 5.\n\n{LONG}"


@pytest.fixture
def gm(tmp_path):
    gm = Gm("5e").run("add Ana pc hp=30")
    load(gm, tmp_path, NOTES)
    return gm


def test_four_keys_go_to_a_room_and_begin_its_fight(gm):
    gm.type("'4⏎f")
    assert (gm.json["room"]["key"], gm.json["combat"]["round"]) == ("4", 1)
    assert len(gm.json["creatures"]) == 3


def test_a_key_that_no_room_has_goes_nowhere(gm):
    gm.type("'5⏎")
    assert gm.json["room"] is None


@pytest.mark.parametrize("size", [(30, 8), (60, 20), (80, 24), (200, 60)])
def test_the_room_is_on_screen_until_a_creature_is_chosen(gm, size):
    gm.type("'4⏎")
    assert "─ 4. Nest" in text_of(gm.controller, *size) or size == (30, 8)
    gm.type("A")
    assert "─ 4. Nest" not in text_of(gm.controller, *size)
    assert "│ It reeks." in gm.type("{escape}")


def test_a_long_room_scrolls(gm):
    assert "Line 29." not in gm.type("'14⏎")
    assert "Line 29." in gm.type("]]]]]]]")
    assert "North of 5." in gm.type("[[[[[")


def test_a_room_is_written_and_edited_in_the_app(gm):
    gm.type("#nWell⏎3 orcs.{escape}")
    assert gm.controller.failed  # It has no key, and the text is still there.
    gm.type("{up}{home}{right}{right}{right}9. {escape}'9⏎#eLoot: 7 gp{escape}$f")
    assert (gm.json["supplies"], len(gm.json["creatures"])) == ({"gp": 7}, 4)
