"""What a player can do from a seat, and actions that come too late."""

import pytest

from tests.support.fights import fight, turn
from tracker.commands import registry
from tracker.errors import TrackerError
from tracker.session.session import Session

OWN = {"init", "roll", "save", "deathsave", "spend", "use", "next"}


@pytest.fixture
def table():
    table = fight(Ana=15, Lurker=12, Bo=10, Orc=5)
    table.run("hide Lurker", "set party hd=3d8", "ability party Rage 2", "timer Doom 1h")
    return table


def seat(table, name):
    (id,) = (one.id for one in table.state.in_order if one.name == name)
    return Session(table.store, f"{name}'s player", seat=id)


def reply(session, line, **seen):
    outcome = session.run(line, **seen)
    return "\n".join([*(entry.text for entry in outcome.entries), *outcome.said])


def refusal(session, line, **seen):
    before = session.state, session.store.revision
    with pytest.raises(TrackerError) as caught:
        session.run(line, **seen)
    assert (session.state, session.store.revision) == before
    return str(caught.value)


def test_every_other_command_is_refused(table):
    ana = seat(table, "Ana")
    for command in registry.commands():
        for name in (command.name, *command.aliases) if command.name not in OWN else ():
            line = command.example.replace(command.name, name.upper(), 1)
            assert refusal(ana, f"force {line}").startswith("From a seat")
            assert ana.preview(line).lines == (refusal(ana, line),)


@pytest.mark.parametrize(
    "line",
    [
        "roll d20 rolled=20",
        "rolled=20 roll d20",
        "spend force",
        "force use Rage 3",
        "use Rage 3",
        "use Bo Rage",
        "init Bo 1",
        "init all 1",
        "init",
        "next Bo",
        "spend 1",
        "deathsave",
        "save",
        "save dex 15",
        "save Bo dex 15 8d6 fire",
        "spend rolled=8",
    ],
)
def test_a_seat_cannot_bend_its_own_commands(table, line):
    assert "Add force" not in refusal(seat(table, "Ana"), line)


def test_a_player_enters_initiative_until_the_first_turn_ends(table):
    bo = seat(table, "Bo")
    assert reply(bo, "init 19") == "Bo: initiative 19."
    assert turn(table) == (1, "Bo")
    table.run("next")
    assert "Ask the GM" in refusal(bo, "init 25")


def test_a_player_ends_only_their_own_turn_and_learns_nothing_of_who_is_next(table):
    ana, bo = seat(table, "Ana"), seat(table, "Bo")
    early = refusal(bo, "next")
    assert reply(ana, "next") == ""
    assert turn(table) == (1, "Lurker")
    assert refusal(ana, "next") == early


def test_a_player_rolls_in_the_open_and_the_gm_can_undo_it(table):
    assert reply(seat(table, "Ana"), "roll d1+2") == "Ana rolls d1+2 (1) = 3."
    assert table.store.recent(1)[0].text.endswith("[Ana's player]")
    assert "Ana's player's roll d1+2" in table.run("undo")


def test_a_player_makes_one_death_save_when_it_is_due(table):
    bo = seat(table, "Bo")
    table.run("dmg Bo 20")
    assert "No death save is due" in refusal(bo, "deathsave")
    table.run("next", "next")
    assert "No death save is due" in refusal(seat(table, "Ana"), "deathsave")
    assert 'does not take "Bo"' in refusal(seat(table, "Ana"), "deathsave Bo")
    assert "death save" in reply(bo, "deathsave")
    assert "No death save is due" in refusal(bo, "deathsave")


def test_a_player_spends_their_own_abilities_and_hit_dice(table):
    ana = seat(table, "Ana")
    table.run("dmg party 19", "end", "rest short")
    reply(ana, "use rage")
    reply(ana, "spend Ana 1")
    left = [
        (one.abilities["Rage"]["left"], one.hit_dice["d8"]["left"])
        for one in (table["Ana"], table["Bo"])
    ]
    assert left == [(1, 2), (2, 3)]


@pytest.mark.parametrize("line", ["init {} 3", "next {}", "use {} Rage", "spend {}", "roll {}"])
@pytest.mark.parametrize("guess", ["Lurker", "Lurk", "Doom"])
def test_guessing_at_a_secret_gets_the_answer_that_it_would_without_one(table, line, guess):
    ana = seat(table, "Ana")
    answer = refusal(ana, line.format(guess))
    table.run("remove Lurker", "timer Doom off")
    assert refusal(ana, line.format(guess)) == answer


def test_a_seat_goes_with_its_character(table):
    ana = seat(table, "Ana")
    table.run("remove Ana")
    assert "not at the table" in refusal(ana, "roll d6")


@pytest.mark.parametrize("line", ["next", "delay", "ready", "end"])
def test_a_command_for_a_turn_that_has_ended_is_refused(table, line):
    seen = table.state
    table.run("next")
    assert "Someone else" in refusal(Session(table.store, "other"), line, seen=seen)


@pytest.mark.parametrize("line", ["engage", "ignore", "reroll"])
def test_an_answer_to_an_earlier_question_is_refused(table, line):
    table.run("end", "place dungeon", "turn 2 rolled=1")
    seen = table.state
    table.run("ignore rolled=1")
    assert "Someone else" in refusal(Session(table.store, "other"), line, seen=seen)


@pytest.mark.parametrize("line", ["save", "dismiss", "deathsave", "stabilize"])
def test_what_was_due_for_one_creature_does_not_fall_on_the_next(table, line):
    if line in ("save", "dismiss"):
        table.run("cond party concentrating", "dmg party 1")
    else:
        table.run("dmg party 20", "next", "next", "next", "next")
    seen = table.state
    table.run(line)
    assert "Someone else" in refusal(Session(table.store, "other"), line, seen=seen)


def test_a_players_late_next_does_not_end_their_following_turn(table):
    seen = table.state
    table.run(*["next"] * 4)
    assert (
        refusal(seat(table, "Ana"), "next", seen=seen) == "That turn is over, so nothing was done."
    )


def test_other_changes_do_not_make_a_command_stale(table):
    seen = table.state
    table.run("dmg Orc 3", "cond Bo concentrating", "dmg Bo 1", "note hm")
    Session(table.store, "other").run("next", seen=seen)
    Session(table.store, "other").run("dmg Orc 3", seen=seen)
    assert (turn(table), table["Orc"].hp) == ((1, "Lurker"), 14)
