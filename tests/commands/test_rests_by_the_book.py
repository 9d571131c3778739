import pytest

from tests.support.characters import ROLLO, safe
from tracker.notation.durations import HOUR


def fifth(*commands):
    return safe("5e", ROLLO, "set Rollo hp=13", *commands)


def test_a_short_rest_is_an_hour_with_any_dice_no_kit_and_no_wait():
    table = fifth("rest short", "spend Rollo 5 rolled=1,1,1,1,1", "rest short")
    assert (table.json["clock"]["elapsed"], table["Rollo"].hp) == (2 * HOUR, 33)
    assert table.json["supplies"] == {}


@pytest.mark.parametrize(("dice", "back"), [(1, 1), (3, 1), (6, 3), (7, 3)])
def test_a_long_rest_gives_all_hp_and_half_the_dice(dice, back):
    rollo = fifth(f"set Rollo hd={dice}d12 hd-left=0 exhaustion=4", "rest long")["Rollo"]
    assert (rollo.hp, rollo.hit_dice["d12"]["left"], rollo.exhaustion) == (65, back, 3)


def test_a_first_level_characters_only_die_comes_back():
    table = safe("5e", "add Ada pc hp=9 hd=1d8", "rest short", "spend Ada")
    assert table["Ada"].hit_dice["d8"]["left"] == 0
    table.run("rest long")
    assert table["Ada"].hit_dice["d8"]["left"] == 1


def test_a_long_rest_comes_once_a_day_to_those_with_a_hit_point():
    assert "only one Long Rest in 24h" in fifth("rest long", "pass 15h").refused("rest long")
    assert "at least 1 HP" in fifth("dmg Rollo 13", "stabilize Rollo").refused("rest long")


def test_a_long_rest_resumes_after_an_ordinary_fight():
    table = fifth("rest long for=7h", "fight", "next", "end")
    assert (table.json["rest"]["kind"], table["Rollo"].hp) == ("long", 13)
    table.run("resume")
    assert (table.json["clock"]["elapsed"], table["Rollo"].hp) == (8 * HOUR + 12, 65)


def test_an_hour_of_strain_breaks_it():
    table = fifth("rest long for=1h", "pass 59m strenuous force")
    assert table.json["rest"]["kind"] == "long"
    table.run("pass 1m strenuous force")
    assert table.json["rest"] is None


def test_a_fight_breaks_a_short_rest():
    assert fifth("rest short for=30m", "fight").json["rest"] is None


def test_a_raised_maximum_stays_through_a_rest():
    table = safe("5e", "add Ada pc hp=30 hd=4d8", "set Ada max=35", "set Ada hp=26")
    table.run("rest short", "spend Ada rolled=8", "pass 1m")
    assert (table["Ada"].hp, table["Ada"].max_hp) == (34, 35)


def test_a_long_rest_ends_only_the_reductions_that_last_until_one():
    table = safe("5e", "add Ada pc hp=30", "add Bo pc hp=30")
    table.run("cond Ada withered drain=8 until=long", "set Bo drain=8", "rest long")
    assert [(one["hp"], one["max_hp"]) for one in table.json["creatures"]] == [(30, 30), (22, 22)]


@pytest.mark.parametrize(
    ("commands", "gain"),
    [
        (["rest long"], 3),
        (["rest long care"], 6),
        (["rest 1d"], 6),
        (["rest 12h", "rest 12h"], 6),
        (["rest 1d care"], 12),
        (["rest care 2d"], 24),
        (["care Ada", "rest 1d", "rest 1d"], 18),
        (["rest 8h"], 0),
        (["pass 2d"], 0),
        (["rest long", "rest 16h"], 3),
    ],
)
def test_natural_healing_in_pathfinder(commands, gain):
    table = safe("pf1", "add Ada pc hp=40 level=3", "set Ada hp=1", *commands)
    assert table["Ada"].hp == 1 + gain


def test_a_night_heals_its_figure_even_where_that_is_the_whole_maximum():
    table = safe("pf1", "add Ada pc hp=10 level=5", "dmg Ada 13", "stabilize Ada", "rest long care")
    assert table["Ada"].hp == 7


@pytest.mark.parametrize(
    ("commands", "gain"),
    [
        (["rest 1d rolled=2"], 2),
        (["rest 3d rolled=1,3,2"], 6),
        (["rest 23h", "turn", "rest 23h"], 0),
        (["rest long"], 0),
        (["bench Ada", "pass 1d rolled=3"], 3),
    ],
)
def test_natural_healing_in_bx(commands, gain):
    assert safe("bx", "add Ada pc hp=20 con=18", "set Ada hp=1", *commands)["Ada"].hp == 1 + gain


@pytest.mark.parametrize(("rules", "kind"), [("5e", "extended"), ("pf1", "short"), ("bx", "short")])
def test_a_rest_that_the_game_lacks_is_refused(rules, kind):
    assert f"has no {kind} rest" in safe(rules, ROLLO).refused(f"rest {kind}")
