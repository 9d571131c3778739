import pytest

from tests.support.characters import ROLLO, safe
from tracker.notation.durations import HOUR, MINUTE

BO = "add Bo pc hp=20 hd=2d8"


def rollo(*commands):
    return safe("vf5e", ROLLO, "set Rollo hp=13 hd-left=2", *commands)


def figures(table):
    """Rollo's HP and Hit Dice, and the uses of the kit."""
    return table["Rollo"].hp, table["Rollo"].hit_dice["d12"]["left"], table.json["supplies"]["kit"]


def elapsed(table):
    return table.json["clock"]["elapsed"]


@pytest.mark.parametrize("command", ["rest short", "REST Short party", "rest s rollo for=1h"])
def test_a_short_rest_takes_twenty_minutes_and_heals_nothing_by_itself(command):
    table = rollo(command)
    assert (elapsed(table), figures(table), table.json["rest"]) == (20 * MINUTE, (13, 2, 10), None)


def test_dice_are_decided_one_by_one_up_to_proficiency_for_one_use_of_the_kit():
    table = rollo("set Rollo hd-left=6", "rest short", "spend Rollo rolled=4")
    assert figures(table) == (20, 5, 9)
    assert "may spend only 2 more Hit Dice" in table.refused("spend Rollo 3")
    table.run("spend Rollo 2 rolled=1,12")
    assert figures(table) == (39, 3, 9)
    assert "force" in table.refused("spend Rollo")
    assert "Forced by the GM" in table.run("spend Rollo force rolled=2")
    assert figures(table) == (44, 2, 9)


@pytest.mark.parametrize(("level", "most"), [(1, 2), (4, 2), (5, 3), (9, 4), (16, 5), (17, 6)])
def test_the_proficiency_bonus(level, most):
    table = safe("vf5e", f"add Ada pc hp=99 level={level} hd=9d6", "dmg Ada 90", "rest short")
    assert f"may spend only {most} more" in table.refused(f"spend Ada {most + 1}")


def test_a_hit_die_heals_at_least_nothing():
    table = rollo("set Rollo con=4", "rest short", "spend Rollo 2 rolled=1,5")
    assert figures(table) == (15, 0, 9)


def test_the_kit_is_shared_and_runs_out():
    table = rollo(BO, "dmg Bo 9", "supply kit 1", "rest short", "spend Rollo rolled=1")
    assert "kit" in table.refused("spend Bo")
    table.run("spend Rollo rolled=1")
    assert figures(table) == (21, 0, 0)


def test_a_kit_that_is_not_tracked_never_runs_out():
    assert rollo("supply kit off", "rest short", "spend Rollo rolled=1")["Rollo"].hp == 17


@pytest.mark.parametrize(
    "commands", [[], ["rest 1h"], ["rest short", "pass 1s"], ["rest short for=19m"]]
)
def test_dice_are_spent_only_between_a_rest_and_the_next_move_of_the_clock(commands):
    assert "when a rest has just ended" in rollo(*commands).refused("spend Rollo")


def test_spending_needs_a_hit_point():
    table = rollo("dmg Rollo 13", "stabilize Rollo rolled=4", "rest short")
    assert "at least 1 HP" in table.refused("spend Rollo")


@pytest.mark.parametrize(
    ("first", "wait", "second", "earliest"),
    [
        ("short", 60, "short", "09:20"),
        ("short", 60, "long", "09:20"),
        ("long", 60, "short", "17:00"),
        ("long", 16 * 60, "long", "08:00 on day 2"),
    ],
)
def test_waiting_times_are_exact(first, wait, second, earliest):
    table = rollo(f"rest {first}")
    assert f"can begin is {earliest}." in table.refused(f"rest {second}")
    table.run(f"pass {wait * MINUTE - 1}s")
    table.refused(f"rest {second}")
    assert "Rest ends." in table.run("pass 1s", f"rest {second}")


def test_force_overrides_a_wait_and_the_log_says_so():
    table = rollo("rest long", "dmg Rollo 20")
    assert "Forced by the GM" in table.run("rest long force")
    assert table["Rollo"].hp == 33


@pytest.mark.parametrize("ending", [["interrupt"], ["stop"], ["fight", "end"]])
def test_a_broken_short_rest_gives_nothing_and_starts_no_wait(ending):
    table = rollo("rest short for=19m", *ending)
    assert table.json["rest"] is None
    table.refused("spend Rollo")
    start = elapsed(table)
    table.run("rest short")
    assert elapsed(table) - start == 20 * MINUTE


def test_a_paused_rest_holds_the_clock_until_it_is_resumed():
    table = rollo("rest long for=3h")
    for command in ("turn", "pass 1h", "rest short"):
        assert "paused" in table.refused(command)
    table.run("resume 2h")
    assert (elapsed(table), table.json["rest"]["kind"]) == (5 * HOUR, "long")
    table.run("resume")
    assert (elapsed(table), figures(table)) == (8 * HOUR, (33, 6, 10))


def test_both_checks_of_a_short_rest_come_before_any_benefit():
    table = rollo("place dungeon", "checks ask", "pass 4m", "rest short")
    assert (elapsed(table), table.json["pending"]["kind"]) == (14 * MINUTE, "check")
    table.run("check rolled=6")
    assert (elapsed(table), table.json["pending"]["kind"]) == (24 * MINUTE, "check")
    table.refused("spend Rollo")
    table.run("check rolled=6", "spend Rollo rolled=1")
    assert figures(table) == (17, 1, 9)


def test_an_encounter_breaks_a_rest_only_if_it_is_engaged():
    table = rollo("place dungeon", "rest short rolled=6,1", "ignore", "spend Rollo rolled=1")
    assert figures(table) == (17, 1, 9)
    table.run("undo", "undo", "engage")
    assert table.json["rest"] is None
    table.refused("spend Rollo")


def test_rollos_long_rest():
    table = rollo("rest long")
    assert (elapsed(table), figures(table)) == (8 * HOUR, (33, 6, 10))
    table.run("spend Rollo 3 rolled=6,9,3")
    assert figures(table) == (60, 3, 9)


def test_a_long_rest_lets_any_number_of_dice_be_spent():
    assert figures(rollo("rest long", "spend Rollo 6 rolled=1,1,1,1,1,1")) == (57, 0, 9)


def test_a_long_rest_heals_only_the_bloodied_and_ends_temporary_hp():
    table = rollo("set Rollo hp=34", "temp Rollo 5", "rest long")
    assert (table["Rollo"].hp, table["Rollo"].temp_hp) == (34, 0)


@pytest.mark.parametrize(
    ("setting", "expected"), [("drain=10", (28, 55)), ("exhaustion=4", (16, 65))]
)
def test_the_half_is_of_the_maximum_before_exhaustion_drops(setting, expected):
    creature = rollo(f"set Rollo {setting}", "rest long")["Rollo"]
    assert (creature.hp, creature.max_hp) == expected


@pytest.mark.parametrize(
    ("commands", "levels"),
    [
        (["rest long"], (1, 1)),
        (["rest long unfed"], (2, 2)),
        (["rest long unfed=Bo"], (1, 2)),
        (["rest long Rollo unfed for=1h", "resume"], (2, 2)),
        (["supply rations 1", "rest long"], (1, 2)),
        (["supply rations 9", "supply water 0", "rest long"], (2, 2)),
        (["rest short"], (2, 2)),
    ],
)
def test_exhaustion_drops_for_those_who_ate_and_drank(commands, levels):
    table = rollo(BO, "set party exhaustion=2", *commands)
    assert (table["Rollo"].exhaustion, table["Bo"].exhaustion) == levels


def test_each_character_eats_once_a_day():
    table = rollo(BO, "supply rations 20", *["rest long", "pass 16h"] * 3)
    assert table.json["supplies"]["rations"] == 14


def test_a_long_rest_needs_a_hit_point_at_its_start():
    table = rollo("dmg Rollo 13", "stabilize Rollo rolled=2")
    assert "can begin is 10:00" in table.refused("rest long")
    assert "Rollo: no benefit: needs at least 1 HP" in table.run(BO, "dmg Bo 15", "rest long")
    assert (figures(table), table["Bo"].hp) == ((1, 2, 10), 10)


def test_the_earliest_time_is_that_of_the_last_obstacle():
    table = rollo("rest long", "dmg Rollo 33", "stabilize Rollo rolled=1")
    assert "can begin is 08:00 on day 2" in table.refused("rest long")


def test_a_long_rest_given_up_after_twenty_minutes_is_a_short_one():
    table = rollo("rest long for=20m", "stop", "spend Rollo rolled=1")
    assert figures(table) == (17, 1, 9)
    assert "Short Rest less than 1h ago" in table.refused("rest long")


@pytest.mark.parametrize(
    "commands",
    [
        ["rest long for=19m", "stop"],
        ["rest long for=7h", "interrupt"],
        ["rest long for=7h", "fight", "end"],
        ["rest short", "rest long for=30m force", "stop"],
    ],
)
def test_otherwise_an_unfinished_long_rest_gives_nothing(commands):
    table = rollo(*commands)
    table.refused("spend Rollo")
    assert (figures(table), table.json["rest"]) == ((13, 2, 10), None)


def test_part_of_the_party_rests_while_the_others_explore():
    table = rollo(BO, "dmg Bo 15", "rest short Rollo for=10m", "turn")
    assert "did not get the benefit" in table.refused("spend Bo")
    assert "Rollo: no benefit" in table.run("rest long")
    assert (table["Rollo"].hp, table["Bo"].hp) == (13, 10)


def test_the_benched_sit_out_the_partys_rests():
    assert figures(rollo(BO, "bench Rollo", "rest long")) == (13, 2, 10)


def test_watches_are_dealt_out_and_can_be_changed():
    table = rollo(BO)
    assert "Rollo, Bo, nobody, nobody. For 4h nobody keeps watch." in table.run("watches")
    assert "only one watch" in table.refused("watches Bo Bo")
    assert "only 4 watches" in table.refused("watches Bo - - - Rollo")
    table.run("watches - Bo,Rollo")
    assert "nobody, Rollo+Bo, nobody, nobody. For 6h nobody keeps watch." in table.run("rest long")


def test_an_encounter_says_who_is_awake():
    table = rollo(BO, "place barricaded")
    assert "On watch: Bo. Asleep: Rollo." in table.run("rest long rolled=9,9,1")
