"""Panes are drawn again at each key, and most keys leave most creatures as they are."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.rules.creatures import held

A = TypeVar("A", bound=Hashable)
R = TypeVar("R")


def remembered(
    state: Campaign, creature: Creature, rows: Callable[[Campaign, Creature, A], R], argument: A
) -> R:
    """For rows that follow from the creature alone."""
    known: dict[object, R] = held.derived(state.rules, creature).memo
    key = rows, argument, held.from_the_table(state, creature)
    if key not in known:
        known[key] = rows(state, creature, argument)
    return known[key]
