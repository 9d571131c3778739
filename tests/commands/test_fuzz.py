"""Whatever is typed gets an answer, and leaves a table that makes sense."""

import random
import re

import pytest
from msgspec.structs import replace

from tests.support.table import Table
from tracker.commands import language, registry
from tracker.errors import TrackerError
from tracker.session.session import Session
from tracker.views import as_json, as_text, outlooks, summaries
from tracker.views.players import players_view

TARGETS = [
    "Rollo",
    "Svara",
    "Ogre",
    "g1",
    "g2",
    "g1-4",
    "party",
    "foes",
    "all",
    "dragon",
    "@A",
    "Lair",
]
FIGURES = [
    "0",
    "1",
    "2",
    "7",
    "20",
    "99",
    "-3",
    "2d6",
    "d20+5",
    "1d4-9",
    "d6/0",
    "9" * 30,
    "1.5",
    "٣",
]
LENGTHS = ["1r", "3r", "1t", "10m", "90m", "8h", "1d", "0s", "99y", "dawn", "14:30"]
JUNK = [
    '"',
    '""',
    ",",
    "=",
    "x=",
    ":",
    "龍",
    "²",
    "\x1b[2J",
    "\udc80",
    "[/]",
    "%s{0}",
    "force",
    "-",
]
NAMES = ["poisoned", "stunned", "concentrating", "fire", "torch", "dex", "Rage", "bite", "safe"]
VALUES = (
    TARGETS + FIGURES + LENGTHS + NAMES + JUNK + ["", "start:Rollo", "end:g1", "con:12", "1,20"]
)
KEYS = (
    "hp max ac dac init bonus level hd con dex dex-save body body-die resist immune vuln xp morale "
    "alias note side name hd-left exhaustion nonlethal failures until by half rolled temp drain"
).split()


# Mixed in, so that the random lines meet fights in every state.
PLAY = [
    *["next"] * 6,
    *("fight", "fight", "end", "ignore", "engage", "delay", "act Rollo", "add Goblin x2 hp=7"),
    *("cond g1 prone 1r", "cond Rollo dazed until=end:g2", "dmg Rollo 65", "init g2 15"),
    *("attack Ogre Rollo", "attack dragon party", "apply", "apply", "back", "retract"),
]


def random_line(chance):
    if chance.random() < 0.25:
        return chance.choice(PLAY)
    command = chance.choice(registry.commands())
    own = re.findall(r"[a-z-]+=?", command.usage) or ["force"]

    def word():
        one = chance.choice([chance.choice(own), chance.choice(KEYS) + "=", chance.choice(VALUES)])
        return one + chance.choice(VALUES) if one.endswith("=") else one

    line = command.example.split() if chance.random() < 0.8 else [command.name, word(), word()]
    for index, old in enumerate(line[1:], 1):
        alike = next((kind for kind in (TARGETS, FIGURES, LENGTHS, NAMES) if old in kind), [old])
        line[index] = chance.choice(alike) if chance.random() < 0.85 else word()
    line += [word() for _ in range(chance.choice([0, 0, 0, 1, 1, 3]))]
    return " ".join(line[: chance.choice([1, 2, *[99] * 8])])


def furnished(rules="vf5e", seed=1):
    table = Table(rules, seed)
    table.run("add Rollo pc hp=65 hd=6d12 con=16", "add Svara pc hp=51", "ability Rollo Rage 3")
    table.run("add Goblin x4 hp=7", "add Ogre hp=59", 'add "Adult Red Dragon" hp=256')
    return table


def assert_sound(state):
    assert sorted(state.order) == sorted(state.creatures)
    assert len({one.name.casefold() for one in state.in_order}) == len(state.in_order)
    assert all(one.hp <= one.max_hp for one in state.in_order)
    assert state.question or not state.clock.wait
    if state.combat and any(not one.dead and not one.benched for one in state.in_order):
        assert state.active
    shown = [as_json.table(state), summaries.headline(state), outlooks.agenda(state, 5)]
    shown += as_text.players(players_view(state))
    assert not re.search(r"'lasts': '(0r|-)", str(shown))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", ["vf5e", "5e", "bruises-wounds", "body-luck"])
def test_random_lines_are_run_or_refused(rules, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chance, done = random.Random(f"{rules} {seed}"), 0
    for count in range(500):
        if count % 100 == 0:
            table = furnished(rules, seed + count)
        line = random_line(chance)
        session = Session(table.store, "player", seat=1) if count % 10 == 9 else table.session
        before = table.state
        preview = session.preview(line)
        assert table.state == before
        # Other dice give the same preview, so it can have told nothing of them.
        table.store.state = replace(before, dice=replace(before.dice, seed=before.dice.seed + 1))
        assert session.preview(line) == preview, line
        table.store.state = before
        try:
            session.run(line)
        except TrackerError as error:
            assert table.state == before, line
            assert str(error).isprintable(), line
        else:
            done += 1
            assert preview.ok, line
            assert_sound(table.state)
    assert done > 80


FIGHT = ["init all 1", "init Rollo 20", "fight"]
RULES = {"split": "bruises-wounds", "care": "bruises-wounds", "treasure": "bx"}
IN_A_ROOM = ["dig 4 Nest | > It reeks. | DC 12 Dex save or 1d6", "room 4"]
NEEDS = {
    "deploy": ["prepare ambush 2 goblins"],
    **dict.fromkeys(("room", "look", "aloud", "trap", "stock", "describe", "unload"), IN_A_ROOM),
    **dict.fromkeys(("pay", "sell", "take", "divide"), ("loot 90 gp, a ring",)),
    "unbench": ["bench Rollo"],
    "next": FIGHT,
    "end": FIGHT,
    "back": [*FIGHT, "next"],
    "retract": ["dmg Ogre 5", "dmg Ogre 7"],
    "delay": FIGHT,
    "ready": FIGHT,
    "act": [*FIGHT, "delay"],
    "deathsave": ["dmg Rollo 65"],
    "stabilize": ["dmg Rollo 65"],
    "clear": ["cond Ogre poisoned"],
    "apply": ["attack Ogre Rollo rolled=15"],
    "dismiss": ["attack Ogre Rollo rolled=15"],
    "regain": ["use Rollo Rage"],
    "resume": ["rest short for=5m"],
    "stop": ["rest short for=5m"],
    "interrupt": ["rest short for=5m"],
    "spend": ["dmg Rollo 40", "rest short rolled=6,6"],
    "engage": ["encounter"],
    "ignore": ["encounter"],
    "reroll": ["encounter"],
    "meet": ["encounter"],
    "evade": ["rules bx", "encounter dungeon rolled=1,1,1,1,6,6"],
    "douse": ["light torch"],
    "redo": ["undo"],
}


@pytest.mark.parametrize("command", registry.commands(), ids=lambda one: one.name)
def test_each_commands_example_works(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party.csv").write_text("Name,HP\nAna,20\n")
    (tmp_path / "marsh.toml").write_text('[places.marsh]\nchance = "15%"\n')
    table = furnished(RULES.get(command.name, "vf5e"))
    table.run(*NEEDS.get(command.name, []))
    assert language.parse(command.example).command is command
    assert table.session.preview(command.example).ok
    assert table.run(command.example)
