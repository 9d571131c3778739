"""A player's own saves, what their seat offers, and what their effects remind them of."""

import random
from contextlib import suppress

import pytest

from tests.commands.test_seats import refusal, reply, seat
from tests.support.fights import fight, turn
from tests.support.keys import keys_of, text_of
from tracker.errors import TrackerError
from tracker.session import seats
from tracker.session.offers import offers_to
from tracker.ui.player.screen import PlayerScreen
from tracker.ui.toolkit.settings import Settings
from tracker.views.players import players_view

ANA, BO = 1, 3


@pytest.fixture
def table():
    table = fight(Ana=15, Lurker=12, Bo=10, Orc=5)
    table.run("hide Lurker")
    return table


def conditions(table, name):
    return [one["name"] for one in table[name].conditions]


def due(table, id):
    found = offers_to(table.state, id)
    return [(one.label, one.d20s) for one in found if one.command in seats.SAVES]


@pytest.mark.parametrize(("face", "left"), [(12, ["poisoned"]), (13, [])])
def test_the_die_on_the_table_settles_a_save_and_its_dc_stays_unknown(table, face, left):
    table.run("cond Ana poisoned save=con:13", "next")
    assert due(table, ANA) == [("Con save to end poisoned", 1)]
    told = reply(seat(table, "Ana"), f"save rolled={face}").splitlines()[0]
    assert told == f"Ana: Con save (d20: {face}), {'failed' if left else 'saved'}."
    assert (conditions(table, "Ana"), due(table, ANA)) == (left, [])


@pytest.mark.parametrize(
    "line",
    ["save pass", "save adv", "save +9", "save Bo", "save 2", "save rolled=21", "save force"],
)
def test_a_player_cannot_bend_a_save(table, line):
    table.run("cond party concentrating", "dmg party 1")
    refusal(seat(table, "Ana"), line)


def test_a_spare_face_is_refused_and_so_reaches_no_other_roll(table):
    table.run("cond Ana concentrating", "dmg Ana 1")
    assert refusal(seat(table, "Ana"), "save rolled=20,20") == "That save takes 1 d20."


def test_disadvantage_takes_two_faces_and_a_sure_failure_none(table):
    table.run("cond Ana restrained save=dex:10", "cond Bo paralyzed save=str:10", *["next"] * 3)
    assert [d20s for id in (ANA, BO) for _, d20s in due(table, id)] == [2, 0]
    reply(seat(table, "Ana"), "save rolled=20,3")
    assert conditions(table, "Ana") == ["restrained"]


def test_a_secret_effect_counts_but_is_not_shown(table):
    table.run("cond Ana cursed saves=-5 save=wis:9 secret", "cond Ana sick save=con:10", "next")
    assert due(table, ANA) == [("Con save to end sick", 1)]
    assert reply(seat(table, "Ana"), "save rolled=14") == "Ana: Con save (d20: 14), failed."
    assert refusal(seat(table, "Ana"), "save") == "No save is due from you."


def test_a_player_chooses_among_their_saves(table):
    table.run("cond Ana sick save=con:10", "cond Ana dazed save=wis:10", "next")
    second = [one for one in offers_to(table.state, ANA) if one.command == "save"][1]
    reply(seat(table, "Ana"), second.line("20"))
    assert conditions(table, "Ana") == ["sick"]


def test_a_death_save_ahead_of_a_hidden_turn_is_made_once_with_its_own_die(table):
    table.run("dmg Bo 20", "next")
    assert turn(table) == (1, "Lurker")
    reply(seat(table, "Bo"), "deathsave rolled=15")
    table.run("next")
    assert (table["Bo"].death_saves, due(table, BO)) == ({"successes": 1, "failures": 0}, [])


@pytest.mark.parametrize(("face", "left"), [(2, ["sick"]), (18, [])])
@pytest.mark.parametrize("rounds_unanswered", [0, 1])
def test_the_save_of_a_turn_that_was_ended_early_tells_nothing_and_is_made_once(
    table, face, left, rounds_unanswered
):
    plain, told = fight(Ana=15, Bo=10, Orc=5), []
    for each in (plain, table):
        each.run("cond Bo sick save=con:10")
        each.run(*["next"] * len(each.state.order) * rounds_unanswered, "next")
        bo = seat(each, "Bo")
        reply(bo, "next")
        answer = reply(bo, f"save rolled={face}")
        told.append((answer, due(each, bo.seat), players_view(each.state, seat=bo.seat)))
    assert told[0] == told[1]
    assert turn(table)[1] == "Lurker"
    table.run("next")
    assert (turn(table)[1], conditions(table, "Bo"), due(table, BO)) == ("Orc", left, [])
    table.run(*["next"] * 4)
    assert len(due(table, BO)) == len(left)


def test_an_effect_reminds_of_all_that_it_implies(table):
    table.run("cond Ana paralyzed", "cond Ana homesick", "cond Ana blinded secret")
    about = {name: table.state.rules.effects[name].about for name in ("paralyzed", "incapacitated")}
    shown = {one.name: one.about for one in players_view(table.state, seat=ANA).effects}
    assert shown == {"paralyzed": " ".join(about.values()), "homesick": ""}
    assert players_view(table.state).effects == ()


def test_the_terminals_seat_shows_a_save_and_takes_its_die(table):
    table.run("cond Ana poisoned save=con:13", "next", f"say {'Drip. ' * 200}Silence.")
    screen = PlayerScreen(seat(table, "Ana"), Settings())

    def after(typed):
        for key in keys_of(typed):
            screen.press(key)
        return text_of(screen, 120, 24)

    assert "Con save to end poisoned: press s." in after("")
    assert "Attacks and checks at" in after("")
    assert "Silence." not in after("")
    assert "Silence." in after("v")
    assert "press s" not in after("{escape}s13⏎")
    assert conditions(table, "Ana") == []


@pytest.mark.parametrize("rules", ["vf5e", "5e-2024", "pf1", "bx", "bruises-wounds"])
def test_whatever_is_offered_can_be_done(rules):
    chance, table = random.Random(rules), fight(rules, Ana=15, Bo=10, Orc=5)
    table.run('ability party "Slot 1" 9', 'ability party "force" 9', "set party hd=3d8+2d6 level=5")
    save = {"pf1": "fort:12", "bx": "death"}.get(rules, "con:12")
    lines = [f"cond party sick save={save}", "cond party concentrating", "dmg Ana 11", "dmg Bo 7"]
    lines += ["heal party 9", "end", "fight", "rest short", "pass 1m", *["next"] * 4]
    taken = set()
    for _ in range(150):
        with suppress(TrackerError):
            table.run(chance.choice(lines))
        name, id = chance.choice([("Ana", 1), ("Bo", 2)])
        offers = offers_to(table.state, id)
        offer = chance.choice([offers[0], chance.choice(offers)])
        faces = " ".join(str(chance.randint(1, 20)) for _ in range(offer.d20s))
        seat(table, name).run(offer.line({"init": "9", "roll": "d6"}.get(offer.command, faces)))
        taken.add(offer.command)
    assert taken >= {"save", "init", "use", "roll"}
