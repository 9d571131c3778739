"""Two tables that differ only in hidden creatures give players the same labels and answers."""

import random

import pytest

from tests.support.fights import fight, turn
from tests.support.table import Table
from tracker.errors import TrackerError
from tracker.session.session import Session
from tracker.views import as_text
from tracker.views.players import players_view


def labels(table):
    return [seen.name for seen in players_view(table.state).creatures]


def seat(table, name):
    (id,) = (creature.id for creature in table.state.in_order if creature.name == name)
    return Session(table.store, f"{name}'s player", seat=id)


def answer(session, line):
    try:
        reply = session.run(line)
    except TrackerError as error:
        return str(error)
    return [entry.text for entry in reply.entries], reply.said


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["prepare amb 3 goblins hidden and 2 goblins", "deploy amb"], ["Goblin 1", "Goblin 2"]),
        (["add goblin hidden", "add goblin"], ["Goblin"]),
        (
            ["add goblin x2", "add goblin hidden", "add goblin"],
            ["Goblin 1", "Goblin 2", "Goblin 3"],
        ),
        (["add orc x2", "add ogre alias=Orc"], ["Orc 1", "Orc 2", "Orc 3"]),
        (["add ogre x2 alias=Shape"], ["Shape 1", "Shape 2"]),
        (
            ["add goblin x2 hidden", "add goblin x2", "reveal g2"],
            ["Goblin 3", "Goblin 1", "Goblin 2"],
        ),
    ],
)
def test_labels_are_numbered_among_those_that_players_have_seen(table, commands, expected):
    table.run(*commands)
    assert labels(table) == expected


def test_the_gm_sees_both_labels_where_they_differ(table):
    table.run("add goblin x3 hidden", "add goblin x2", "add orc")
    rows = list(as_text.table(table.state))
    assert "as Goblin 1" in next(row for row in rows if "Goblin 4" in row)
    assert "as " not in rows[-1]
    assert (table["Goblin 4"].label, table["Goblin 1"].label) == ("Goblin 1", None)


def test_a_turn_that_a_player_ends_while_a_hidden_creature_is_up_is_passed_when_it_comes():
    table = fight(Ana=15, Lurker=12, Bo=10, Orc=5)
    table.run("hide Lurker")
    for name in ("Ana", "Bo"):
        seat(table, name).run("next")
    view = players_view(table.state)
    assert (view.creatures[view.active].name, turn(table)) == ("Orc", (1, "Lurker"))
    table.run("next")
    assert turn(table) == (1, "Orc")


@pytest.mark.parametrize("seed", range(30))
def test_a_seats_keys_get_the_same_answers_with_and_without_hidden_creatures(seed):
    chance = random.Random(seed)
    plain, secretive = tables = Table(), Table()
    for table in tables:
        table.run("place safe", "add Ana pc hp=20 init=15", "add Bo pc hp=20 init=10")
        table.run("add Orc hp=9 init=5", "ability party Rage 2 turn")
    for number, score in enumerate(chance.sample([1, 7, 12, 13, 19], 3)):
        secretive.run(f"add Shade{'abc'[number]} hp=9 hidden init={score}")
    for table in tables:
        table.run("fight")
    for _ in range(40):
        name = chance.choice(["Ana", "Bo", "gm", "hidden"])
        if name in ("gm", "hidden"):
            # The GM plays the hidden creatures who are up, and then perhaps the orc.
            while secretive.state.active.hidden:
                secretive.run("next")
            if name == "gm":
                plain.run("next")
                secretive.run("next")
        else:
            line = chance.choice(["next", "next", "next", "use Rage", "deathsave", "roll d20"])
            assert answer(seat(secretive, name), line) == answer(seat(plain, name), line), line
        assert players_view(secretive.state) == players_view(plain.state)


@pytest.mark.parametrize("shade", [25, 12, 1])
def test_a_seat_enters_its_initiative_once_wherever_the_hidden_stand(shade):
    table = fight(Ana=15, Shade=shade, Bo=10)
    table.run("hide Shade")
    if table.state.active.hidden:
        table.run("next")
    bo = seat(table, "Bo")
    assert answer(bo, "init 19") == (["Bo: initiative 19."], ())
    before = table.state
    assert "Ask the GM" in answer(bo, "init 3")
    assert table.state == before


def test_a_seats_initiative_ends_nobodys_condition():
    table = fight(Ana=15, Bo=10, Orc=5)
    table.run("cond Orc dazed until=start:Bo", "cond Orc slowed 1r")
    seat(table, "Bo").run("init 14")
    assert [held["name"] for held in table["Orc"].conditions] == ["dazed", "slowed"]


def test_an_open_roll_leaves_the_gms_redo_alone():
    table = fight(Ana=15, Orc=5)
    table.run("dmg Orc 7", "undo")
    seat(table, "Ana").run("roll d20")
    table.run("redo")
    assert table["Orc"].hp == 13
