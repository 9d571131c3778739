"""Summing up the routine of a long stretch of time, so that the journal keeps to what happened."""

from tracker.model.campaign import Wait
from tracker.model.creature import Creature
from tracker.model.events.health import HealedByRest, HealedByTime
from tracker.model.events.time import Ate, Mended, RestBegan, RestEnded, WatchesSet
from tracker.notation.durations import DAY
from tracker.rules.draft import Draft, TimedEvent

LONG_STRETCH = 8 * DAY


def condense(draft: Draft, first: int, wait: Wait) -> None:
    """Of the events from `first` on, keep the last meals, and give all the healing as one."""
    events = draft.events[first:]
    meals = {_meal(event): n for n, (_, event) in enumerate(events) if isinstance(event, Ate)}
    gains: dict[int, tuple[Creature, int]] = {}
    kept: list[TimedEvent] = []
    for n, (time, event) in enumerate(events):
        if isinstance(event, HealedByRest | HealedByTime) and _is_routine(event):
            so_far = gains[event.after.id][1] if event.after.id in gains else 0
            gains[event.after.id] = event.after, so_far + event.after.hp - event.before.hp
        elif isinstance(event, Ate):
            kept += [(time, event)] if meals[_meal(event)] == n else []
        elif not (wait.travelling and isinstance(event, RestBegan | WatchesSet | RestEnded)):
            kept.append((time, event))
    if gains:
        kept.append((draft.now, Mended(tuple(gains.values()))))
    draft.events[first:] = kept


def _meal(event: Ate) -> object:
    """Meals are alike while the same people go without."""
    return tuple(eater.id for eater in event.hungry)


def _is_routine(event: HealedByRest | HealedByTime) -> bool:
    """Getting up again is news, and so is a benched character's being fit to return."""
    before, after = event.before, event.after
    return before.status == after.status and not (after.benched and after.hp >= after.max_hp)
