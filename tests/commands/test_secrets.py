"""Campaigns that differ only in secrets look the same to players."""

import random
from contextlib import suppress

import pytest

from tests.support.fights import fight, turn
from tests.support.table import Table
from tracker.cli import reports
from tracker.errors import TrackerError
from tracker.views import as_json, as_text
from tracker.views.players import players_view

# Nothing here rolls for anyone whom players see, since secret rolls move the dice on.
OPEN = [
    "dmg {pc} 2",
    "heal {pc} 3",
    "temp {pc} 4",
    "dmg {foe} 260",
    "heal {foe} 260",
    "cond {any} prone",
    "cond {any} blinded 2r",
    "cond {any} dazed until=end:{any}",
    "cond {any} held by={pc}",
    "clear {any} prone",
    "react {foe}",
    "light torch 20m",
    "douse",
    "say The gate creaks.",
    "pass 7m",
    "turn",
    "rest 20m",
    "rest short",
    "pass 1d",
    *["next"] * 8,
    "fight",
    "fight",
    "end",
]
SECRET = [
    "add Shade hp=30 hidden init={score}",
    "lair",
    "dmg Shade 9",
    "heal Shade 2",
    "cond Shade prone 1r",
    "cond Shade burning 2r dmg=1d4",
    "cond {any} cursed secret",
    "cond {any} prone 1r secret",
    "cond {any} sick save=con:12 secret",
    "clear all cursed",
    "remove Shade",
    "dmg {foe} 1",
    "temp {foe} 1",
    "set {foe} ac=19 xp=70 str=3 resist=acid",
    'set {any} note="a traitor"',
    "ability {foe} Roar 2 turn",
    "use {foe} Roar",
    "save {any} wis 12",
    "attack Brute {pc}",
    "note the idol is a fake",
    "roll 3d6",
    "timer doom 9m",
    "prepare ambush 2 goblins",
    "place dungeon",
    "place barricaded",
    "checks ask",
    "check",
    "encounter",
]


def output(table):
    view = players_view(table.state)
    printed = list(as_text.players(view))
    return view, as_json.players(view), printed, reports.journal_lines(table.store, True)


def attempt(table, line):
    with suppress(TrackerError):
        table.run(line)


def settle(table):
    """The GM lets each question go, and plays the turns of the hidden."""
    while True:
        if table.state.question:
            table.run("ignore")
        elif table.state.active and table.state.active.hidden:
            table.run("next")
        else:
            return


@pytest.mark.parametrize("seed", range(40))
def test_secrets_change_nothing_that_players_get(seed):
    chance = random.Random(seed)
    plain, secretive = tables = Table(seed=seed), Table(seed=seed + 1)
    for table in tables:
        table.run("place safe", "add Ana pc hp=200", "add Bo pc hp=200", "supply rations 3")
        table.run("add ogre hp=1000", "set Ogre name=Brute alias=Shape", "add Mook hp=1000")
        table.run("dmg foes 100")

    def filled(line):
        pc, foe = chance.choice(["Ana", "Bo"]), chance.choice(["Brute", "Mook"])
        return line.format(pc=pc, foe=foe, any=chance.choice([pc, foe]), score=chance.randint(1, 9))

    for _ in range(40):
        line = filled(chance.choice(OPEN))
        if line.startswith("heal") and plain[line.split()[1]].hp > 700:
            continue  # At full health, one point is the difference between two words.
        scores = [f"init {name} {n}" for n, name in enumerate(["Ana", "Brute", "Bo", "Mook"], 3)]
        for step in [*scores, line] if line == "fight" and not plain.state.combat else [line]:
            for table in tables:
                attempt(table, step)
                settle(table)
        assert output(secretive) == output(plain), line
        secret = filled(chance.choice(SECRET))
        attempt(secretive, secret)
        assert output(secretive) == output(plain), secret
        settle(secretive)


def test_players_see_a_hidden_creatures_turn_as_over_even_at_the_top_of_the_round():
    table = fight(Shade=20, Bo=15, Ana=10)
    table.run("hide Shade", "light torch", "next", "next", "next")
    during = output(table)[:3]
    assert turn(table) == (2, "Shade")
    assert during[1]["combat"] == {"round": 2, "active": "Bo"}
    table.run("next")
    assert output(table)[:3] == during


@pytest.mark.parametrize(
    "commands", [[], ["next", "next", "next", "remove Ana"], ["next", "hide Bo"]]
)
def test_the_marker_is_never_missing(commands):
    table = fight(Shade=20, Bo=15, Ana=10)
    table.run("hide Shade", *commands)
    assert output(table)[1]["combat"]["active"] == ("Ana" if "hide Bo" in commands else "Bo")


def test_who_is_next_skips_the_hidden_and_the_dead_and_follows_a_move():
    table = fight(Ana=20, Shade=17, Rat=16, Bo=15, Orc=10)
    table.run("hide Shade", "dmg Rat 20")
    view = players_view(table.state)
    assert view.creatures[view.next].name == "Bo"
    table.run("next", "next", "init Bo 30")
    view = players_view(table.state)
    assert view.creatures[view.next].name == "Orc"


def test_an_unanswered_encounter_looks_like_a_quiet_turn():
    quiet, met = Table(), Table()
    quiet.run("add Ana pc hp=9", "turn rolled=6")
    met.run("add Ana pc hp=9", "turn rolled=1")
    assert met.state.pending
    assert output(met) == output(quiet)


def test_a_monster_has_only_a_word_and_the_name_that_the_gm_chose(table):
    table.run("add doppelganger alias=Guard", "dmg dop 30", "cond dop prone")
    _, as_data, printed, journal = output(table)
    seen = {"name": "Guard", "pc": False, "status": "up", "health": "bloodied"}
    assert as_data["creatures"] == [seen | {"conditions": [{"name": "prone"}]}]
    assert printed[1] == "Guard bloodied prone"
    assert [line[8:] for line in journal[4:]] == [
        "Guard joins.",
        "Guard: bloodied.",
        "Guard: prone.",
    ]


def test_concentrating_on_a_hidden_creature_is_a_secret_too(table):
    table.run("add Ana pc hp=20", "add Shade hp=9 hidden", "cond Shade held by=Ana", "dmg Ana 3")
    assert "concentrat" not in str(output(table))


def test_the_players_clock_and_light_agree_with_the_gms(table):
    table.run("place safe", "pass 6s", "clock 14:30", "light torch")
    as_data = output(table)[1]
    assert (as_data["clock"], as_data["lights"]) == (table.json["clock"], table.json["lights"])
