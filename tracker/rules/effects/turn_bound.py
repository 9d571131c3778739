"""Finding the few creatures whose effects a change of turn can touch.

Looking at every effect on a crowded table would take longer than all the rest of a turn, so each
creature's are summed up once, and again only when they change.
"""

from math import inf
from typing import NamedTuple

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.effect import Effect


class _Summary(NamedTuple):
    effects: tuple[Effect, ...]
    turns_of: frozenset[int | None]  # Those whose turns its durations name.
    highest_score: float  # Of the points in the order at which they count down.
    least_counted: float
    first_end: float


_summaries: dict[int, _Summary] = {}


def _summed_up(creature: Creature) -> _Summary:
    durations = [effect.duration for effect in creature.effects]
    timed = [(duration, duration.point) for duration in durations if duration.point]
    _summaries[creature.id] = summary = _Summary(
        creature.effects,
        frozenset([*(duration.who for duration in durations), *(point.who for _, point in timed)]),
        max((point.score for _, point in timed if point.score is not None), default=-inf),
        min((duration.counted for duration, _ in timed), default=inf),
        min((duration.ends or 0 for duration, _ in timed), default=inf),
    )
    return summary


def touched_by(state: State, reached: set[int], score: float = inf) -> list[Creature]:
    """Those with a duration that names one of these turns, or counts down above this score."""
    now, found, known = state.now, [], _summaries.get
    for id, creature in state.creatures.items():
        if effects := creature.effects:
            summary = known(id)
            if summary is None or summary.effects is not effects:
                summary = _summed_up(creature)
            _, turns_of, highest_score, least_counted, first_end = summary
            if not turns_of.isdisjoint(reached) or (
                score < highest_score and (least_counted < now or first_end <= now)
            ):
                found.append(creature)
    return found
