"""Finding the few creatures whose effects a change of turn can touch.

Looking at every effect on a crowded table would take longer than all the rest of a turn, so each
creature's are summed up once, and again only when they change.
"""

from collections import defaultdict
from math import inf
from typing import NamedTuple

from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.rules.draft import Draft


class _Summary(NamedTuple):
    turns_of: frozenset[int | None]  # Those whose turns its durations name.
    highest_score: float  # Of the points in the order at which they count down.
    least_counted: float
    first_end: float


_summaries: dict[int, tuple[tuple[Effect, ...], _Summary]] = {}
_last_grouped: list[tuple[dict[int, Creature], dict[_Summary, list[int]]]] = []


def _summed_up(creature: Creature) -> _Summary:
    durations = [effect.duration for effect in creature.effects]
    timed = [(duration, duration.point) for duration in durations if duration.point]
    return _Summary(
        frozenset([*(duration.who for duration in durations), *(point.who for _, point in timed)]),
        max((point.score for _, point in timed if point.score is not None), default=-inf),
        min((duration.counted for duration, _ in timed), default=inf),
        min((duration.ends or 0 for duration, _ in timed), default=inf),
    )


def _grouped(draft: Draft) -> dict[_Summary, list[int]]:
    """Everyone who has effects, by their summaries."""
    if _last_grouped and _last_grouped[0][0] is draft.creatures:
        return _last_grouped[0][1]
    groups: dict[_Summary, list[int]] = defaultdict(list)
    for id, creature in draft.creatures.items():
        if effects := creature.effects:
            known = _summaries.get(id)
            if known is None or known[0] is not effects:
                known = _summaries[id] = effects, _summed_up(creature)
            groups[known[1]].append(id)
    if not draft.has_changed_creatures:  # Otherwise the same dict may yet change.
        _last_grouped[:] = [(draft.creatures, groups)]
    return groups


def touched_by(draft: Draft, reached: set[int], score: float = inf) -> list[Creature]:
    """Those with a duration that names one of these turns, or counts down above this score."""
    now, found = draft.now, set()
    for summary, ids in _grouped(draft).items():
        counts_down = summary.least_counted < now or summary.first_end <= now
        if summary.turns_of & reached or (score < summary.highest_score and counts_down):
            found.update(ids)
    return draft.each(sorted(found))
