"""Who may benefit from a rest, and from when."""

from math import inf

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.refusals import Bar
from tracker.notation.durations import seconds
from tracker.notation.values import RestKind


def bar(state: State, creature: Creature, kind: RestKind, start: int) -> Bar | None:
    """What keeps this character from the benefit of a rest that begins at `start`."""
    kinds, rested = state.rules.rests.kinds, creature.upkeep.rested
    rule = kinds[kind]
    if creature.dead:
        return Bar("dead", kind)
    bars = [
        Bar("too soon", other, wait, rested[other] + seconds(wait))
        for other, wait in rule.wait_after.items()
        if other in rested and other in kinds
    ]
    if rule.once_in and kind in rested:
        lifts = rested[kind] + seconds(rule.once_in) - seconds(rule.length)
        bars.append(Bar("once only", kind, rule.once_in, lifts))
    if rule.needs_hp and (creature.hp < 1 or creature.down):
        bars.append(Bar("no hp", kind, lifts=creature.health.wakes))
    standing = [found for found in bars if found.lifts is None or found.lifts > start]
    return max(
        standing, key=lambda found: inf if found.lifts is None else found.lifts, default=None
    )
