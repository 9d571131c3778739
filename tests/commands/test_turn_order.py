import pytest

from tests.support.fights import elapsed, fight, held, names, next_turns, turn
from tests.support.table import Table


def test_fight_rolls_for_whoever_has_no_score_and_one_kind_shares_a_roll(table):
    table.run("add Ana pc hp=20 dex=16", "add Bo pc hp=20 init=11", "add goblin x2")
    table.run("add Slug hp=5 bonus=-2", "fight rolled=5,15,1")
    scores = [(one["name"], one["initiative"]) for one in table.json["creatures"]]
    assert scores == [("Goblin 1", 17), ("Goblin 2", 17), ("Bo", 11), ("Ana", 8), ("Slug", -1)]
    assert turn(table) == (1, "Goblin 1")


def test_a_round_moves_the_clock_as_it_ends_and_the_dead_are_skipped():
    table = fight(Ana=15, Orc=10, Wolf=5)
    table.run("dmg Orc 20", "next")
    assert (turn(table), elapsed(table)) == ((1, "Wolf"), 0)
    table.run("next")
    assert (turn(table), elapsed(table)) == ((2, "Ana"), 6)


def test_removing_one_who_has_acted_leaves_the_turn_where_it_is():
    table = fight(A=12, B=12, C=12, D=12)
    table.run("next", "remove A")
    assert turn(table) == (1, "B")
    assert next_turns(table, 3) == ["C", "D", "B"]


@pytest.mark.parametrize("leave", ["remove", "bench"])
def test_the_turn_passes_on_from_one_who_leaves(leave):
    table = fight(Ana=15, Orc=10, Wolf=5)
    table.run("next", f"{leave} Orc")
    assert turn(table) == (1, "Wolf")
    table.run(f"{leave} Wolf")
    assert (turn(table), elapsed(table)) == ((2, "Ana"), 6)


def test_a_round_takes_its_time_even_while_a_question_waits():
    table = fight(Ana=15, Orc=10)
    table.run("next", "encounter omens", "remove Orc")
    assert (turn(table), elapsed(table)) == ((2, "Ana"), 6)
    assert table.json["pending"]["kind"] == "encounter"


@pytest.mark.parametrize(
    "change", ["set Orc init=30", "init Ana 1", "add Wolf hp=9 init=25", "move Orc before Ana"]
)
def test_a_change_in_the_order_neither_passes_the_turn_nor_ticks_a_duration(change):
    table = fight(Ana=15, Bo=10, Orc=5)
    table.run("cond Orc poisoned 1r", "next")
    before = table["Orc"].conditions
    table.run(change)
    assert (turn(table), elapsed(table), table["Orc"].conditions) == ((1, "Bo"), 0, before)


def test_a_newcomer_does_not_take_the_first_turn_away():
    table = fight(Bo=10, Orc=5)
    table.run("add Wolf hp=9 init=25", "set Orc ac=14")
    assert turn(table) == (1, "Bo")
    assert next_turns(table, 2) == ["Orc", "Wolf"]


def test_before_any_turn_has_ended_no_round_can_pass():
    table = fight(Orc=5)
    table.run("add Wolf hp=9 init=25", "remove Orc")
    assert (turn(table), elapsed(table)) == ((1, "Wolf"), 0)


def test_until_the_first_next_a_changed_score_changes_who_starts():
    table = fight(Ana=15, Bo=10, Orc=5)
    table.run("set Bo init=18")
    assert turn(table) == (1, "Bo")
    table.run("init Bo 2")
    assert turn(table) == (1, "Ana")
    assert next_turns(table, 3) == ["Orc", "Bo", "Ana"]


def test_one_who_lost_the_first_turn_has_a_whole_turn_later_but_burns_only_once(table):
    table.run("add Ana pc hp=20 init=5", "add Orc hp=20 init=10", "cond Orc burning dmg=3")
    table.run("fight", "init Ana 15", "cond Orc dazed until=start:Orc", "cond Orc slow until=end")
    table.run("next")
    assert (table["Orc"].hp, held(table, "Orc")) == (17, ["burning", "slow"])
    table.run("next")
    assert held(table, "Orc") == ["burning"]


def test_an_active_creature_that_moves_up_gives_nobody_a_second_turn():
    table = fight(Ana=15, Bo=10, Orc=5)
    table.run("next", "init Bo 20")
    assert turn(table) == (1, "Bo")
    assert next_turns(table, 3) == ["Orc", "Bo", "Ana"]


def test_tied_creatures_keep_their_order_when_others_arrive():
    table = fight(C=14, A=14, B=14)
    table.run("next", "add Low hp=5 init=9", "add High hp=5 init=17", "add Same hp=5 init=14")
    assert names(table) == ["High", "C", "A", "B", "Same", "Low"]


def test_a_late_arrival_rolls_its_initiative():
    table = fight(Ana=15, Orc=5)
    table.run("next", "add goblin rolled=8")
    assert (names(table), table["Goblin"].initiative) == (["Ana", "Goblin", "Orc"], 10)


def test_a_lair_stays_on_20_loses_ties_and_goes_with_the_fight():
    table = fight(Ana=15, Orc=5)
    table.run("lair", "init all rolled=20,1", "init Lair")
    assert (names(table), table["Lair"].initiative) == (["Ana", "Lair", "Orc"], 20)
    table.run("end")
    assert names(table) == ["Ana", "Orc"]


def test_one_who_delays_steps_in_and_keeps_the_new_place():
    table = fight("pf1", Ana=15, Bo=10, Orc=5)
    table.run("cond Orc burning dmg=2", "delay", "next", "act Ana")
    assert (turn(table), held(table, "Ana")) == ((1, "Ana"), [])
    assert next_turns(table, 1) == ["Orc"]
    assert table["Orc"].hp == 18
    assert next_turns(table, 3) == ["Bo", "Ana", "Orc"]


def test_a_delayed_turn_is_the_next_turn_that_a_duration_means():
    table = fight("pf1", Ana=15, Bo=10, Orc=5)
    table.run("delay", "cond Ana guided until=end", "next", "act Ana")
    assert held(table, "Ana") == ["guided"]
    table.run("next")
    assert held(table, "Ana") == []


@pytest.mark.parametrize(
    ("rules", "order", "marks"),
    [("pf1", ["Bo", "Ana", "Orc"], []), ("5e", ["Ana", "Bo", "Orc"], ["reacted"])],
)
def test_a_readied_action_moves_the_creature_only_in_pathfinder(rules, order, marks):
    table = fight(rules, Ana=15, Bo=10, Orc=5)
    table.run("ready", "next", "act Ana")
    assert (names(table), turn(table), held(table, "Ana")) == (order, (1, "Orc"), marks)


def test_a_reaction_comes_back_as_the_creatures_turn_starts():
    table = fight(Ana=15, Orc=5)
    table.run("react Orc")
    assert "has used its reaction" in table.refused("react Orc")
    table.run("next")
    assert held(table, "Orc") == []


def test_a_surprised_creatures_turn_passes_by_itself():
    table = fight(Ana=15, Orc=10, Bo=5)
    table.run("surprise Orc")
    assert held(table, "Orc") == ["surprised"]
    assert "Orc: loses its turn (surprised)" in table.run("next")
    assert (turn(table), held(table, "Orc")) == ((1, "Bo"), [])


def test_the_round_ends_when_all_who_are_left_have_lost_their_turns():
    table = fight(Ana=15, Orc=10)
    table.run("surprise Ana", "remove Orc")
    assert turn(table) == (2, "Ana")


def test_end_completes_the_round_and_clears_scores_and_dead_foes():
    table = fight(Wolf=20, Ana=15, Orc=5)
    table.run("dmg Orc 20", "dmg Ana 13", "next", "next", "end")
    assert (table.json["combat"], elapsed(table), names(table)) == (None, 12, ["Wolf", "Ana"])
    assert (table["Ana"].hp, table["Ana"].initiative) == (7, None)


def test_a_fight_under_way_is_never_lost_to_another():
    table = fight(Ana=15, Orc=5)
    table.run("dmg Orc 20", "cond Ana blessed 3r", "next")
    before = table.json
    assert "under way" in table.refused("fight")
    table.run("end", "undo")
    assert table.json == before


def test_a_fight_with_everyone_dead_goes_on_when_someone_arrives():
    table = fight(Orc=15, Wolf=5)
    table.run("next", "dmg all 20", "next")
    assert turn(table)[1] is None
    table.run("add Ana pc hp=9 init=3")
    assert turn(table)[1] == "Ana"


@pytest.mark.parametrize("command", ["next", "end", "delay", "fight"])
def test_an_empty_table_has_no_turns(command):
    assert Table().refused(command).startswith(("There is no fight", "Nobody is on the table"))
