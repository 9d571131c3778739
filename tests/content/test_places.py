import pytest

from tracker.content.worlds.places import edit_place
from tracker.errors import TrackerError
from tracker.model.world import Odds


def place(settings, old=None):
    return edit_place("Woods", dict(word.split("=") for word in settings.split()), old)


def chances(one):
    return [odds.chance for odds in (one.day, one.night, one.resting_day, one.resting_night)]


def test_a_new_place_needs_only_a_chance():
    indoors, outdoors = place("chance=1-in-6"), place("chance=1-in-6 outdoors=yes")
    assert (indoors.resting_night, indoors.distance) == (Odds(1, 6, 600, "dungeon"), "2d6*10")
    assert (outdoors.night, outdoors.distance) == (Odds(1, 6, 14400, "wilderness"), "4d6*10")


@pytest.mark.parametrize(
    ("written", "read"),
    [("1/6", "1-in-6"), ("15%", "15-in-100"), ("12.5%", "1-in-8"), ("none", "0-in-6")],
)
def test_ways_to_write_a_chance(written, read):
    assert str(place(f"chance={written}").day) == read


@pytest.mark.parametrize(
    ("settings", "edit", "before", "after"),
    [
        ("", "chance=5/6", [1, 1, 1, 1], [5, 5, 5, 5]),
        ("night-chance=2/6", "chance=5/6", [1, 2, 1, 2], [5, 2, 5, 2]),
        ("night-chance=2/6", "night-chance=5/6", [1, 2, 1, 2], [1, 5, 1, 5]),
        ("rest-chance=3/6", "night-chance=5/6", [1, 1, 3, 3], [1, 5, 3, 3]),
        ("night-chance=2/6 rest-chance=3/6", "rest-chance=5/6", [1, 2, 3, 3], [1, 2, 5, 5]),
        ("rest-night-chance=4/6", "chance=5/6", [1, 1, 1, 4], [5, 5, 5, 4]),
    ],
)
def test_an_edit_moves_the_odds_that_follow_and_keeps_those_apart(settings, edit, before, after):
    old = place(f"chance=1/6 {settings}")
    assert (chances(old), chances(place(edit, old))) == (before, after)
    assert place("", old) == old


def test_each_part_of_the_odds_follows_on_its_own():
    old = place("chance=1/6 every=4h table=Woods night-table=Dark")
    assert place("every=1h", old).resting_night == Odds(1, 6, 3600, "dark")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("every=1h", "needs a chance"),
        ("chance=often", "not a chance"),
        ("chance=7/6", "more than certain"),
        ("chance=1/1001", "d1000"),
        ("chance=1/6 every=30s", "shortest interval"),
        ("chance=1/6 table=", "needs a name"),
        ("chance=1/6 distance=far", "not a number"),
        ("chance=1/6 outdoors=maybe", "yes or no"),
        ("chance=1/6 nite-chance=1/6", 'Did you mean "night-chance"'),
    ],
)
def test_a_bad_setting_is_refused(settings, cause):
    with pytest.raises(TrackerError, match=cause):
        place(settings)
