"""The rest that some games ask for: a turn after so much exploring, and a day after travel."""

from typing import Literal

from msgspec.structs import replace

from tracker.model.calendar import day_number
from tracker.model.campaign import State, Wait
from tracker.model.events.time import DayOfRestOwed, TurnOfRestOwed
from tracker.notation.durations import TURN, seconds
from tracker.rules.creatures import automatic
from tracker.rules.draft import Draft


def _in_a_dungeon(state: State, wait: Wait) -> bool:
    """A month in town tires nobody, but rooms that are explored by turns do, however safe."""
    place = state.place
    return not place.outdoors and bool(wait.by_turns or place.day.chance or place.night.chance)


def _limit(state: State, wait: Wait) -> int | None:
    """After how long a turn of rest is due, if this time counts toward it."""
    limit = state.rules.game.rest_after
    return (
        seconds(limit) if limit and wait.activity != "rest" and _in_a_dungeon(state, wait) else None
    )


def owed(state: State) -> Literal["rest due", "weary"] | None:
    if automatic.has_marched_too_long(state):
        return "weary"
    limit, explored = state.rules.game.rest_after, state.exploration.seconds_explored
    if not limit or explored < seconds(limit):
        return None
    return "rest due" if explored < seconds(limit) + TURN else "weary"


def due(state: State, wait: Wait) -> list[int]:
    limit, explored = _limit(state, wait), state.exploration.seconds_explored
    marks = (limit, limit + TURN) if limit else ()
    return [state.now + mark - explored for mark in marks if mark > explored]


def elapse(draft: Draft, length: int, wait: Wait) -> None:
    if not draft.rules.game.rest_after:
        return
    old = draft.exploration
    rested = min(TURN, old.seconds_rested + length) if wait.activity == "rest" else 0
    explored = old.seconds_explored + (length if _limit(draft, wait) else 0)
    if rested == TURN or (wait.activity == "light" and not _in_a_dungeon(draft, wait)):
        explored = 0
    draft.exploration = replace(old, seconds_explored=explored, seconds_rested=rested)


def fire(draft: Draft, wait: Wait) -> None:
    limit, explored = _limit(draft, wait), draft.exploration.seconds_explored
    if limit and explored in (limit, limit + TURN):
        draft.emit(TurnOfRestOwed(weary=explored > limit))


def begin_march(draft: Draft) -> None:
    days, most = automatic.days_marched(draft) + 1, draft.rules.mechanics.rest_after_days
    today = day_number(draft.moment)
    draft.exploration = replace(draft.exploration, marched_on=today, days_marched=days)
    if most and days in (most, most + 1):
        draft.emit(DayOfRestOwed(weary=days > most))
