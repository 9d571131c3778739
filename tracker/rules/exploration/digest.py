"""Summing up the routine of a long stretch of time, so that the journal keeps to what happened."""

from collections import Counter

from tracker.model.campaign import Wait
from tracker.model.events.health import HealedByRest, HealedByTime
from tracker.model.events.time import Ate, Mended, RestBegan, RestEnded, WatchesSet
from tracker.notation.durations import DAY
from tracker.rules.draft import Draft, TimedEvent

LONG_STRETCH = 8 * DAY


def condense(draft: Draft, first: int, wait: Wait) -> None:
    """From event `first` on, keep the last meal and when hunger began, and add up the healing."""
    events = draft.events[first:]
    meals = {_meal(event): n for n, (_, event) in enumerate(events) if isinstance(event, Ate)}
    gains: Counter[int] = Counter()
    hunger_told = False
    kept: list[TimedEvent] = []
    for n, (time, event) in enumerate(events):
        if isinstance(event, HealedByRest | HealedByTime) and _is_routine(event):
            gains[event.after.id] += event.after.hp - event.before.hp
        elif isinstance(event, Ate):
            if meals[_meal(event)] == n or (event.hungry and not hunger_told):
                kept.append((time, event))
            hunger_told = bool(event.hungry)
        elif not (wait.travelling and isinstance(event, RestBegan | WatchesSet | RestEnded)):
            kept.append((time, event))
    if healed := tuple((one, gains[one.id]) for one in draft.in_order if gains[one.id] > 0):
        kept.append((draft.now, Mended(healed)))
    draft.events[first:] = kept


def _meal(event: Ate) -> object:
    """Meals are alike while the same people go without."""
    return tuple(eater.id for eater in event.hungry)


def _is_routine(event: HealedByRest | HealedByTime) -> bool:
    """Getting up again is news, and so is a benched character's being fit to return."""
    before, after = event.before, event.after
    return before.status == after.status and not (after.benched and after.hp >= after.max_hp)
