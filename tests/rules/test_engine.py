"""The rules alone, with no storage, parser or narration."""

import subprocess
import sys
from pathlib import Path

import msgspec

from tests.rules import plain_fight
from tracker.content import rulesets
from tracker.model.events.base import Event
from tracker.model.events.fights import FightEnded, TurnBegan
from tracker.model.events.health import Damaged
from tracker.model.intents.health import DealDamage
from tracker.model.refusals import Reason
from tracker.notation.damage import Damage, TypedDamage
from tracker.rules import engine
from tracker.views.narration import narrator, refusals

RULES = rulesets.load("5e")


def kinds_of(base):
    """The classes that are used as they are, and not only built upon."""
    for kind in base.__subclasses__():
        yield from kinds_of(kind) if kind.__subclasses__() else [kind]


def test_a_whole_fight_is_played_through_step():
    steps = plain_fight.steps(RULES, seed=3)
    state, events = steps[-1].state, [event for step in steps for _, event in step.events]
    assert [creature.name for creature in state.in_order] == ["Knight"]
    assert state.combat is None and isinstance(events[-1], FightEnded)
    rounds = max(event.round for event in events if isinstance(event, TurnBegan))
    assert state.now == rounds * 6 > 6
    hits = [event for event in events if isinstance(event, Damaged)]
    assert sum(hit.before.hp - hit.after.hp for hit in hits if hit.after.foe) == 22
    assert plain_fight.steps(RULES, seed=3) == steps != plain_fight.steps(RULES, seed=4)


def test_that_fight_loads_nothing_above_the_rules():
    program = """
import sys, msgspec
from tests.rules.plain_fight import steps
from tracker.model.ruleset import RuleSet
steps(msgspec.json.decode(input(), type=RuleSet), 1)
print(*sys.modules)
"""
    loaded = subprocess.check_output(
        [sys.executable, "-c", program],
        input=msgspec.json.encode(RULES).decode(),
        cwd=Path(__file__).parents[2],
        text=True,
    ).split()
    layers = {name.split(".")[1] for name in loaded if name.startswith("tracker.")}
    assert layers == {"errors", "notation", "lazy", "model", "rules"}
    assert "sqlite3" not in loaded


def test_a_step_leaves_the_state_before_it_as_it_was():
    state = plain_fight.steps(RULES, seed=5)[2].state
    was = msgspec.json.encode(state)
    engine.step(
        state, DealDamage(state.order, TypedDamage((Damage("30"),))), engine.own_dice(state)
    )
    assert msgspec.json.encode(state) == was


def test_every_event_and_refusal_has_words():
    assert all(map(narrator.wording_of, kinds_of(Event)))
    assert set(kinds_of(Reason)) <= refusals.narrates.functions.keys()
