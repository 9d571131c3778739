"""Who may benefit from a rest, and from when."""

from math import inf

from msgspec import Struct

from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature
from tracker.rules.durations import seconds, span
from tracker.rules.values import RestKind


class Bar(Struct, frozen=True):
    reason: str
    lifts: int | None = None  # None: time alone does not lift it.


def bar(state: Campaign, creature: Creature, kind: RestKind, start: int) -> Bar | None:
    """What keeps this character from the benefit of a rest that begins at `start`."""
    kinds = state.rules.rests.kinds
    rule = kinds[kind]
    if creature.dead:
        return Bar("is dead")
    bars = [
        Bar(
            f"ended a {kinds[other].title} less than {span(seconds(wait))} ago",
            creature.rested[other] + seconds(wait),
        )
        for other, wait in rule.wait_after.items()
        if other in creature.rested and other in kinds
    ]
    if rule.once_in and kind in creature.rested:
        lifts = creature.rested[kind] + seconds(rule.once_in) - seconds(rule.length)
        bars.append(Bar(f"gets only one {rule.title} in {rule.once_in}", lifts))
    if rule.needs_hp and (creature.hp < 1 or creature.down):
        bars.append(Bar("needs at least 1 HP", creature.wakes))
    standing = [one for one in bars if one.lifts is None or one.lifts > start]
    return max(standing, key=lambda one: inf if one.lifts is None else one.lifts, default=None)
