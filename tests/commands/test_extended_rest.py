import pytest

from tests.support.characters import ROLLO, safe
from tracker.notation.durations import DAY


def hurt(*commands):
    return safe("vf5e", ROLLO, "set Rollo hp=13 hd-left=2", *commands)


def days_passed(table):
    return table.json["clock"]["elapsed"] / DAY


def held(table):
    return [one["name"] for one in table["Rollo"].conditions]


@pytest.mark.parametrize(
    ("days", "done"),
    [
        ("GGGGGGG", 7),
        ("GGXGGGGG", 8),
        ("GXGXGGGGG", 9),
        ("GGXX", 11),
        ("GXGXGX", 13),
        ("GXGGXGGX", 15),
        ("GXGGXGGGX", 10),
        ("GXXX", 11),
        ("GXGXGXGX", 14),
    ],
)
def test_which_days_count(days, done):
    table = hurt("rest extended for=1d")
    table.run(*("resume 1d" if day == "G" else "interrupt" for day in days[1:]))
    assert days_passed(table) == len(days)
    if done > len(days):
        assert (table.json["rest"]["kind"], table["Rollo"].hp) == ("extended", 33)
        table.run("resume")
    assert (days_passed(table), table.json["rest"], table["Rollo"].hp) == (done, None, 65)


def test_each_day_ends_with_a_long_rest():
    table = hurt("set Rollo exhaustion=3", "rest extended for=23h59m")
    assert table["Rollo"].hp == 13
    table.run("resume 1m", "spend Rollo rolled=5")
    assert (table["Rollo"].hp, table["Rollo"].exhaustion) == (41, 2)
    table.run("resume 1d")
    assert (table["Rollo"].hit_dice["d12"]["left"], table["Rollo"].exhaustion) == (6, 1)


def test_it_can_follow_a_long_rest_and_its_last_night_starts_the_waits():
    table = hurt("rest long", "dmg Rollo 20", "rest extended for=1d")
    assert table["Rollo"].hp == 33
    table.run("resume")
    assert "less than 1h ago" in table.refused("rest short")


@pytest.mark.parametrize(("hour", "hp"), [("10h", 33), ("20h", 13)])
def test_a_fight_costs_its_day_and_at_night_the_sleep_too(hour, hp):
    table = hurt(f"rest extended for={hour}", "fight", "end", "resume 15h")
    assert (table.json["rest"]["days"], table["Rollo"].hp) == ("X", hp)
    table.run("resume")
    assert days_passed(table) == 8


@pytest.mark.parametrize(("answer", "done"), [(["ignore"], 7), (["engage", "end"], 8)])
def test_an_encounter_in_a_days_last_minute_costs_that_day_at_most(answer, done):
    table = hurt("place wilderness", "rest extended rolled=6,6,6,6,6,1")
    assert (days_passed(table), table.json["pending"]["kind"]) == (1, "encounter")
    table.run("place safe", *answer)
    if table.json["rest"]:
        table.run("resume")
    assert days_passed(table) == done


def test_every_day_of_forced_labour_is_interrupted():
    table = hurt("rest extended for=3d")
    assert "starts over" in table.run("pass 2d strenuous force")
    table.run("resume")
    assert days_passed(table) == 12


def test_its_end_clears_what_was_marked_for_it():
    table = hurt(
        "set Rollo drain=10",
        "cond Rollo enfeebled con=-4 until=extended",
        "cond Rollo limp until=extended",
        "cond Rollo curse rests=2",
        "cond Rollo scar",
        "rest extended for=6d",
    )
    assert (table["Rollo"].max_hp, table["Rollo"].scores["con"]) == (55, 12)
    table.run("resume")
    assert (table["Rollo"].hp, table["Rollo"].scores["con"]) == (65, 16)
    assert held(table) == ["curse", "scar"]
    table.run("rest extended")
    assert held(table) == ["scar"]


def test_giving_it_up_keeps_only_the_nights():
    table = hurt("set Rollo drain=5", "rest extended for=6d", "stop")
    assert (table["Rollo"].hp, table["Rollo"].max_hp, table.json["rest"]) == (30, 60, None)
