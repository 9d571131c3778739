import pytest

from tests.support.fights import elapsed, held, pending
from tests.support.table import Table


@pytest.fixture
def table(table):
    table.run("place safe", "add Ana pc hp=20")
    return table


@pytest.mark.parametrize(
    ("command", "seconds", "day", "time"),
    [
        ("turn", 600, 1, "08:10"),
        ("TURN 3", 1800, 1, "08:30"),
        ("pass 3r", 18, 1, "08:00"),
        ("pass 2t strenuous", 1200, 1, "08:20"),
        ("pass 1H30M", 5400, 1, "09:30"),
        ("pass 2 days", 172_800, 3, "08:00"),
        ("rest 16h", 57_600, 2, "00:00"),
        ("rest 1w", 604_800, 8, "08:00"),
        ("pass until dusk", 36_000, 1, "18:00"),
        ("rest dawn", 79_200, 2, "06:00"),
        ("pass 14:30", 23_400, 1, "14:30"),
        ("pass until 2 pm", 21_600, 1, "14:00"),
        ("pass 8:00", 86_400, 2, "08:00"),
        ("pass 10y", 315_360_000, 3651, "08:00"),
    ],
)
def test_time_passes_by_length_or_to_an_hour(table, command, seconds, day, time):
    table.run(command)
    clock = {"elapsed": seconds, "day": day, "time": time, "turn": seconds // 600}
    assert table.json["clock"] == clock


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("pass 11y", "ten years"),
        ("rest 600w", "ten years"),
        ("turn 600000", "ten years"),
        ("pass 90", "Try 3r"),
        ("pass -1h", "Try 3r"),
        ("pass 0m", "no time at all"),
        ("turn 0", "whole number"),
        ("pass", "needs a length"),
        ("resume", "nothing to resume"),
        ("stop", "not stopped"),
    ],
)
def test_a_bad_step_is_refused(table, command, cause):
    assert cause in table.refused(command)


@pytest.mark.parametrize("command", ["turn", "pass 1m", "rest 1m", "rest short"])
def test_in_a_fight_only_rounds_move_the_clock(table, command):
    table.run("fight")
    assert "fight is under way" in table.refused(command)


def test_a_paused_rest_holds_the_party_unless_someone_is_not_resting(table):
    table.run("rest short for=5m")
    assert "paused" in table.refused("turn")
    assert "paused" in table.refused("pass 1m")
    table.run("add Bo pc hp=9", "turn")
    assert (elapsed(table), table.json["rest"]["kind"]) == (900, "short")
    table.run("fight")
    assert table.json["rest"] is None


def play(table, commands):
    """Carry the commands out, going on after every stop."""
    for command in commands:
        table.run(command)
        while pending(table):
            table.run("ignore")


@pytest.mark.parametrize(
    ("rules", "commands"),
    [
        ("vf5e", ["pass 2h"]),
        ("vf5e", ["turn"] * 7),
        ("vf5e", ["pass 433s"] * 9),
        ("vf5e", ["rest 1d"]),
        ("vf5e", ["pass 50m", "rest short"]),
        ("vf5e", ["rest long"]),
        ("vf5e", ["pass 59m", "fight", *["next"] * 12]),
        ("vf5e", ["pass 3593s", "fight", "next", "end"]),
        ("bx", ["pass 55m", "fight", "end"]),
    ],
)
def test_a_spell_a_torch_and_a_timer_end_at_one_second_however_time_passes(rules, commands):
    table = Table(rules)
    table.run("place safe", "add Ana pc hp=9", "cond Ana warded 1h", "light torch", "timer bell 1h")
    play(table, commands)
    moments = {entry.text: entry.moment - 8 * 3600 for entry in table.store.entries()}
    ends = ("Ana: warded ends.", "The torch burns out.", "Timer: bell.")
    assert [moments[text] for text in ends] == [3600] * 3


@pytest.mark.parametrize("rules", ["vf5e", "bruises-wounds", "body-luck"])
@pytest.mark.parametrize("verb", ["pass", "rest"])
def test_one_long_step_and_many_short_ones_use_the_same_dice(rules, verb):
    results = []
    for steps in (["36h"], ["81m"] * 26 + ["54m"]):
        table = Table(rules)
        table.run("add Ana pc hp=40 level=2", "dmg Ana 25", "cond Ana bleeding 4r dmg=1d2")
        table.run("place wilderness every=1h night-every=25m", "light lantern", "supply oil 2")
        table.run("supply rations 5", "timer bell 5h repeat")
        play(table, [f"{verb} {step}" for step in steps])
        events = [entry for entry in table.store.entries() if entry.kind != "time"]
        results.append((table.state, events))
    assert results[0] == results[1]


def test_a_dying_character_stops_the_clock_each_round(table):
    table.run("dmg Ana 20", "turn")
    assert (pending(table), elapsed(table)) == ("dying", 6)
    table.run("deathsave Ana rolled=10")
    assert (pending(table), elapsed(table)) == ("dying", 12)
    table.run("heal Ana 1")
    assert (pending(table), elapsed(table)) == (None, 600)


def test_a_timer_stops_the_clock_and_the_step_runs_on_or_stops(table):
    table.run('timer "guard change" 25m repeat', "pass 2h")
    assert (pending(table), elapsed(table)) == ("timer", 1500)
    assert "force" in table.refused("turn")
    table.run("resume", "stop")
    assert (pending(table), elapsed(table)) == (None, 3000)
    table.run("timer guard off", "pass 2h")
    assert (pending(table), table.json["timers"]) == (None, [])


def test_a_timer_at_an_hour_repeats_daily(table):
    table.run("timer bell 2 pm repeat", "pass 1w", "resume")
    assert (table.json["clock"]["day"], table.json["clock"]["time"]) == (2, "14:00")


def test_a_timer_in_a_fight_leaves_a_notice_that_outlasts_its_end():
    table = Table("bx")
    table.run("add Ana pc hp=9", "timer bell 3m", "light torch 15m", "fight", "end")
    assert (pending(table), table.json["reminders"]) == (None, ["Timer: bell."])


def test_setting_the_clock_passes_no_time(table):
    table.run("cond Ana warded 1h", "pass 6s", "clock 23:50 day=3", "turn")
    assert table.json["clock"] == {"elapsed": 606, "day": 4, "time": "00:00", "turn": 1}
    assert held(table, "Ana") == ["warded"]


def test_a_calendar_names_days_months_and_years(table):
    told = table.run("calendar weekdays=Sun,Moon,Star months=Thaw:30,Bloom:31 year=412")
    assert "Sun 1 Thaw 412" in told
    assert "Sun 1 Bloom 412" in table.run("clock day=31")
    assert "Moon 1 Thaw 413" in table.run("clock day=62")


def test_dawn_and_dusk_can_be_moved(table):
    table.run("calendar dawn=5:30 dusk=9pm", "pass dusk")
    assert table.json["clock"]["time"] == "21:00"
    assert "before dusk" in table.refused("calendar dawn=22:00")
