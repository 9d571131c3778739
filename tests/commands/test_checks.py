"""When encounter checks fall, how often they hit, and the answers to a hit."""

import math

import pytest
from msgspec.structs import replace

from tests.support.fights import elapsed, held, names, pending
from tests.support.table import Table
from tracker.model.campaign import Dice
from tracker.storage.store import Change


def party(rules="vf5e"):
    table = Table(rules)
    table.run("add Ana pc hp=20")
    return table


@pytest.fixture
def table():
    return party()


def check_times(table, *commands):
    """The minutes at which checks fall, with the GM rolling each and none hitting."""
    found = []
    for command in ("checks ask", *commands):
        table.run(command)
        while pending(table) == "check":
            found.append(elapsed(table) / 60)
            table.run("check rolled=6")
    return found


@pytest.mark.parametrize(
    ("commands", "minutes"),
    [
        (["turn 3"], [10, 20, 30]),
        (["pass 7m", "pass 7m", "pass 7m strenuous"], [10, 20]),
        (["pass 7m", "rest short"], [17, 27]),
        (["pass 7m", "rest 12m", "turn"], [17, 27]),
        (["rest 5m", "rest 5m"], [10]),
        (["rest short for=5m", "resume"], [10, 20]),
        (["pass 7m", "fight", *["next"] * 49, "end", "turn"], [15]),
        (["pass 7m", "place barricaded", "pass 2h"], [67, 127]),
        (["pass 7m", "place dungeon", "pass 3m"], [10]),
        (["pass 7m", "check rolled=6", "pass 3m"], [10]),
        (["place wilderness", "rest long"], [240, 480]),
        (["place safe", "pass 1w", "place dungeon", "turn"], [7 * 24 * 60 + 10]),
        (["place dungeon rest-every=4h", "rest 125m", "turn 2"], [130, 140]),
        (["place dungeon every=4h night-every=3h", "pass 16h"], [240, 480, 660, 840]),
        (["place dungeon chance=none night-chance=1-in-6 every=5h", "pass 1d"], [900, 1200]),
    ],
)
def test_checks_fall_at_these_minutes(table, commands, minutes):
    assert check_times(table, *commands) == minutes


def test_bx_checks_every_second_turn_and_not_in_a_fight():
    assert check_times(party("bx"), "turn 3", "fight", "end", "turn 3") == [20, 50, 70]


@pytest.mark.parametrize(
    ("place", "command", "shown"),
    [
        ("dungeon", "rest short", "69.4%"),
        ("dungeon", "rest long", "0.016%"),
        ("dungeon", "turn 2", "69.4%"),
        ("dungeon", "turn 2 rolled=6", "69.4%"),
        ("dungeon", "pass 10y", "0%"),
        ("barricaded", "rest short", "100%"),
        ("barricaded", "rest long", "66.3%"),
        ("wilderness", "rest long", "69.4%"),
        ("safe", "rest long", "100%"),
    ],
)
def test_the_preview_shows_the_chance_of_being_left_alone(table, place, command, shown):
    table.run(f"place {place}")
    assert f" {shown} to " in table.session.preview(command).lines[0]


@pytest.mark.parametrize(
    ("place", "command", "chance"),
    [
        ("dungeon", "rest short", (5 / 6) ** 2),
        ("barricaded", "rest long", (19 / 20) ** 8),
        ("wilderness every=2h night-chance=2-in-6", "rest long", (5 / 6) * (4 / 6) ** 3),
    ],
)
def test_that_many_seeded_rests_go_undisturbed(table, place, command, chance):
    table.run("clock 14:00", f"place {place}")
    assert f"{chance:.1%}" in table.session.preview(command).lines[0]

    tries, quiet, start = 600, 0, table.state
    for seed in range(tries):
        table.store.commit(
            "gm", "reset", lambda _, seed=seed: Change(replace(start, dice=Dice(seed)), [])
        )
        table.run(command)
        quiet += table.state.question is None
    assert abs(quiet / tries - chance) < 3 * math.sqrt(chance * (1 - chance) / tries)


def test_a_hit_stops_the_clock_and_ignoring_it_runs_the_step_on(table):
    table.run("turn 4 rolled=2,1")
    assert (pending(table), elapsed(table)) == ("encounter", 1200)
    table.run("reroll")
    assert (pending(table), elapsed(table)) == ("encounter", 1200)
    table.run("ignore rolled=6,6")
    assert (pending(table), elapsed(table), names(table)) == (None, 2400, ["Ana"])


@pytest.mark.parametrize("command", ["turn", "pass 1m", "rest 1m", "rest short", "resume"])
def test_time_waits_for_the_answer(table, command):
    table.run("turn rolled=1")
    assert "engage, ignore or reroll" in table.refused(command)


def test_other_commands_work_while_it_waits(table):
    table.run("turn 6 rolled=1", "dmg Ana 3", "light torch", "note uh oh", "stop")
    assert (pending(table), table["Ana"].hp) == ("encounter", 17)
    table.run("ignore")
    assert (pending(table), elapsed(table)) == (None, 600)


def test_engaging_begins_the_fight_and_drops_the_rest_of_the_step(table):
    table.run('table crypt "1d4+1 skeletons"', "place dungeon table=crypt", "turn 6 rolled=1")
    table.run("engage 7")
    assert (len(names(table)), table.json["combat"]["round"]) == (8, 1)
    table.run("end")
    assert elapsed(table) == 606


def test_each_draw_rolls_the_number_afresh(table):
    table.run('table crypt "1d4+1 skeletons"', "encounter crypt")
    counts = set()
    for _ in range(40):
        table.run("reroll")
        counts.add(table.json["pending"]["creatures"][0]["count"])
    assert counts == {2, 3, 4, 5}


def test_an_encounter_gives_distance_surprise_and_reaction(table):
    table.run('table den "1: an ogre; 2: a wolf"')
    told = table.run("encounter den rolled=1,3,4,2,3,2,3")
    assert "1 × Ogre. 70 feet away, hostile. The party is surprised." in told
    table.run("engage")
    assert (held(table, "Ana"), held(table, "Ogre")) == (["surprised"], [])


def test_an_omen_goes_into_the_journal_and_the_rest_goes_on(table):
    table.run("place dungeon table=omens", "rest short rolled=1,3")
    assert "wet fur" in table.run("engage rolled=6")
    assert (table.json["combat"], table.json["rest"], elapsed(table)) == (None, None, 1200)


def test_a_rest_broken_at_minute_ten_is_taken_again_in_full(table):
    table.run("rest short rolled=1", "engage")
    assert table.json["rest"] is None
    assert "lost 10m" in table.run("remove foes", "end")
    table.run("resume rolled=6,6")
    assert elapsed(table) == 600 + 6 + 1200


def test_a_check_at_the_last_minute_comes_before_the_benefit(table):
    table.run("ability Ana Surge 1 short", "use Ana Surge", "rest short rolled=6,1")
    assert (table.json["rest"]["kind"], table["Ana"].abilities["Surge"]["left"]) == ("short", 0)
    table.run("ignore")
    assert (table.json["rest"], table["Ana"].abilities["Surge"]["left"]) == (None, 1)


def test_the_encounter_says_who_is_on_watch(table):
    table.run("add Bo pc hp=9", "place barricaded")
    assert "On watch: Bo. Asleep: Ana." in table.run("rest long rolled=9,9,1")


def test_the_gms_own_die_can_hit_and_answers_a_check_behind_a_timer(table):
    table.run("checks ask", "timer bell 10m", "turn 2", "check rolled=6", "resume")
    assert (pending(table), elapsed(table)) == ("check", 1200)
    table.run("check rolled=1")
    assert pending(table) == "encounter"


@pytest.mark.parametrize("rules", ["vf5e", "pf1", "bx"])
def test_a_new_campaign_meets_something_real(rules):
    table = party(rules)
    table.run("pass 1w")
    while not table.json["pending"]["creatures"]:
        table.run("reroll")
    table.run("engage")
    assert all(one["initiative"] is not None for one in table.json["creatures"])
    assert len(names(table)) > 1
