import pytest

from tests.support.fights import elapsed, fight, held, next_turns, turn


@pytest.fixture
def table():
    """On Ana's turn in round 1."""
    table = fight(Orc=20, Ana=15, Wolf=10)
    table.run("next")
    return table


def last_turn_with(table, name, condition):
    """Pass turns until the condition has gone."""
    last = None
    while condition in held(table, name) and turn(table)[0] < 12:
        last = turn(table)
        table.run("next")
    return last


@pytest.mark.parametrize(
    ("duration", "last"),
    [
        ("until=start:Ana", (2, "Orc")),
        ("until=end:Orc", (2, "Orc")),
        ("until=end:Ana", (2, "Ana")),
        ("until=start:Wolf", (1, "Ana")),
        ("UNTIL=End:wolf", (1, "Wolf")),
        ('until=end:"Wolf"', (1, "Wolf")),
        ("1r", (2, "Orc")),
        ("3R", (4, "Orc")),
        ("2 rounds", (3, "Orc")),
        ("1m", (11, "Orc")),
        ("5r until=end:Orc", (2, "Orc")),
    ],
)
def test_each_duration_ends_at_its_edge(table, duration, last):
    table.run(f"cond Wolf blinded {duration}")
    assert last_turn_with(table, "Wolf", "blinded") == last


@pytest.mark.parametrize("duration", ["1r", "until=start:Wolf"])
@pytest.mark.parametrize("going", ["remove Wolf", "dmg Wolf 20", "bench Wolf"])
def test_a_duration_ends_at_its_point_though_that_creature_has_gone(table, duration, going):
    table.run("add Rat hp=2 init=1", "next", f"cond Orc blinded {duration}", "next", going)
    assert last_turn_with(table, "Orc", "blinded") == (2, "Ana")


def test_a_duration_stays_at_its_point_when_that_creature_moves(table):
    table.run("cond Orc blinded 1r", "next", "init Ana 30")
    assert last_turn_with(table, "Orc", "blinded") == (2, "Orc")


def test_the_countdown_drops_at_its_own_point_and_never_reads_zero(table):
    table.run("cond Wolf blinded 2r")
    shown = []
    while held(table, "Wolf"):
        shown.append(table["Wolf"].conditions[0]["lasts"])
        table.run("next")
    assert shown == ["2r"] * 3 + ["1r"] * 3


def test_going_back_a_turn_brings_a_condition_back(table):
    table.run("cond Orc poisoned until=end:Orc", "next", "next", "next")
    assert held(table, "Orc") == []
    table.run("undo")
    assert (turn(table), held(table, "Orc")) == ((2, "Orc"), ["poisoned"])
    table.run("next")
    assert held(table, "Orc") == []


def test_what_began_in_a_fight_runs_down_after_it(table):
    table.run("cond Ana blessed 10r", "cond Ana warded 1h", "cond Ana dodging until=start", "end")
    assert held(table, "Ana") == ["blessed", "warded"]
    table.run("turn")
    assert held(table, "Ana") == ["warded"]
    table.run("turn 4")
    assert held(table, "Ana") == ["warded"]
    table.run("turn")
    assert held(table, "Ana") == []


def test_what_began_before_a_fight_runs_down_in_it(table):
    table.run("end", "cond Ana blessed 3r", "pass 1r", "fight rolled=20,15,10")
    assert last_turn_with(table, "Ana", "blessed") == (2, "Wolf")
    assert elapsed(table) == 24


def test_a_save_is_offered_at_the_end_of_the_bearers_turn(table):
    table.run("cond Wolf stunned save=con:13", "next")
    assert table.json["reminders"] == []
    table.run("next", "save Wolf rolled=11")  # A wolf's Con is +1.
    assert (held(table, "Wolf"), table.json["reminders"]) == (["stunned"], [])
    next_turns(table, 3)
    table.run("save rolled=12")
    assert held(table, "Wolf") == []


def test_a_save_can_come_at_the_start_and_be_rolled_at_the_table(table):
    table.run("cond Wolf held until=save edge=start", "next")
    assert "pass or fail" in table.refused("save Wolf")
    table.run("save Wolf pass force")
    assert held(table, "Wolf") == []


def test_ongoing_damage_comes_once_a_round_in_a_fight_and_out_of_it(table):
    table.run("set Wolf resist=fire", "cond Wolf burning 3r dmg=5 type=fire", "next")
    assert table["Wolf"].hp == 18
    next_turns(table, 12)
    assert table["Wolf"].hp == 14
    table.run("end", "cond Wolf burning 3r dmg=5 type=fire", "turn")
    assert table["Wolf"].hp == 8


def test_any_name_can_be_given_renewed_and_cleared(table):
    table.run("cond Orc hunter's mark 1r", 'cond Orc "Hunter\'s Mark" 1h', 'cond Orc "sickened 2"')
    assert held(table, "Orc") == ["Hunter's Mark", "sickened 2"]
    table.run("clear Orc hunt", 'clear Orc "SICKENED 2"')
    assert held(table, "Orc") == []
    assert "is not" in table.refused("clear Orc prone")


@pytest.mark.parametrize("words", ["poisoned 3", "poisoned 1.5h", "3r poisoned", "poisoned -1r"])
def test_a_mistyped_duration_does_not_become_part_of_the_name(table, words):
    assert "like 3r" in table.refused(f"cond Orc {words}")


def test_an_immune_creature_is_passed_over_unless_forced(table):
    table.run("add skeleton", "cond Skeleton,Orc poisoned")
    assert (held(table, "Skeleton"), held(table, "Orc")) == ([], ["poisoned"])
    assert "immune" in table.refused("cond Skeleton poisoned")
    assert "Forced" in table.run("cond Skeleton poisoned force")
    assert held(table, "Skeleton") == ["poisoned"]
