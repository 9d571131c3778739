"""A small campaign, actions on it, and child processes that share it."""

import subprocess
import sys
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from tracker.content import rulesets
from tracker.model.campaign import Campaign, Clock, Dice, LastIds
from tracker.model.creature import Creature, Health, Pool
from tracker.model.journal import Entry
from tracker.model.world import Odds, Place
from tracker.storage.store import Change
from tracker.system import WINDOWS

STRIDE = 10 if WINDOWS else 1  # Files are slow under Wine, so a long search tries a tenth.


def goblin(id, hp=7):
    return Creature(id, f"Goblin {id}", Health(7, (Pool("hp", hp, 7),)))


@cache
def goblins(count=3):
    creatures = {id: goblin(id) for id in range(1, count + 1)}
    rules = rulesets.load("vf5e")
    return Campaign(
        rules,
        Dice(1),
        LastIds(count),
        creatures=creatures,
        order=tuple(creatures),
        places={"dungeon": Place("dungeon", *[Odds()] * 4)},
    )


def change(store, text="Something happens.", who="gm", command="change", **fields):
    def act(old):
        return Change(replace(old, **fields), [Entry(0, text)])

    return store.commit(who, command, act).entries


def tick(store, who="gm"):
    def act(old):
        return Change(
            replace(old, clock=Clock(old.now + 1)), [Entry(old.now, f"Tick {old.now + 1}")]
        )

    return store.commit(who, "tick", act).entries


def hurt(store, id, hp):
    creatures = store.state.creatures | {id: goblin(id, hp)}
    return change(store, f"Goblin {id} has {hp}.", command=f"dmg g{id}", creatures=creatures)


def remove(store, id):
    creatures = {key: one for key, one in store.state.creatures.items() if key != id}
    return change(store, f"Goblin {id} leaves.", creatures=creatures, order=tuple(creatures))


def texts(entries):
    return [entry.text for entry in entries]


def spawn(code):
    prelude = (
        "import os, sys\n"
        "from tests.storage.helpers import *\n"
        "from tracker.errors import TrackerError\n"
        "from tracker.storage import campaigns\n"
    )
    return subprocess.Popen(
        [sys.executable, "-u", "-c", prelude + code],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def run(code):
    child = spawn(code)
    output, _ = child.communicate()
    assert child.returncode == 0
    return output


def start_together(codes):
    children = [spawn(f"goblins(); print(); input()\n{code}") for code in codes]
    for child in children:
        child.stdout.readline()
    for child in children:
        print(file=child.stdin, flush=True)
    outputs = [child.communicate()[0] for child in children]
    assert [child.returncode for child in children] == [0] * len(children)
    return outputs
