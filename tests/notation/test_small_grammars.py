"""Lengths of time, Hit Dice, saves, classes, plurals and formulas in braces."""

import pytest

from tracker.errors import TrackerError
from tracker.notation import blanks, durations, plurals
from tracker.notation.classes import read_classes
from tracker.notation.hit_dice import read_hit_dice
from tracker.notation.saves import Save, read_save


@pytest.mark.parametrize(
    ("text", "length"), [("3r", 30), ("2t", 1200), ("1h30m", 5400), ("2 Days", 172_800)]
)
def test_a_length_of_time_in_a_game_with_ten_second_rounds(text, length):
    assert durations.seconds(text, 10) == length


@pytest.mark.parametrize(
    ("text", "found"), [("2d4t", ("2d4", "t")), ("2d5 h", ("2d5", "h")), ("6d23h", None)]
)
def test_days_and_hours_are_not_taken_for_dice(text, found):
    assert durations.rolled_length(text) == found


@pytest.mark.parametrize("text", ["", "3", "0m", "11y", "2 moons", "-1h"])
def test_what_is_no_length_of_time_is_refused(text):
    with pytest.raises(TrackerError):
        durations.seconds(text)


@pytest.mark.parametrize(
    ("length", "shown"), [(59, "59s"), (61, "2m"), (86_400, "1d"), (86_401, "1d1h")]
)
def test_a_countdown_rounds_up(length, shown):
    assert durations.time_left(length) == shown


@pytest.mark.parametrize(
    ("text", "counts"), [("6d12", {12: 6}), ("3d10 + d6 + d10", {10: 4, 6: 1}), ("none", {})]
)
def test_hit_dice(text, counts):
    assert read_hit_dice(text) == counts


@pytest.mark.parametrize(
    ("text", "save"),
    [
        ("DC 13 Dexterity half", Save("dex", 13, half=True)),
        ("con:13", Save("con", 13)),
        ("Fortitude 18", Save("fort", 18)),
    ],
)
def test_saves(text, save):
    assert read_save(text) == save


def test_classes_with_and_without_levels():
    found = read_classes("Fig 3 / Wizard (Evoker) 2nd, bard", ["fighter", "wizard"])
    assert found == {"fighter": 3, "wizard": 2, "bard": 0}


@pytest.mark.parametrize(
    ("many", "one"),
    [("wolves", "wolf"), ("swarms of rats", "swarm of rats"), ("cyclops", "cyclops")],
)
def test_the_singular(many, one):
    assert plurals.singular(many) == one


def test_a_formula_in_braces_is_filled_as_far_as_it_can_be():
    assert blanks.filled("{slot+5}d6+{casting}", {"slot": 3, "casting": -1}) == "8d6-1"
    assert blanks.partly_filled("{slot}d6+{slot+dc}", {"slot": 3}) == "3d6+{3+dc}"
