"""Finding the few creatures whose effects a change of turn can touch.

Looking at every effect on a crowded table would take longer than all the rest of a turn, so each
creature's are summed up once, and again only when they change.
"""

from math import inf
from typing import NamedTuple

from tracker.model.creature import Creature
from tracker.notation.values import replaced_keys
from tracker.rules.draft import Draft


class _Summary(NamedTuple):
    turns_of: frozenset[int | None]  # Those whose turns its durations name.
    highest_score: float  # Of the points in the order at which they count down.
    least_counted: float
    first_end: float
    has_cue: bool  # One of them grants an action that comes due by itself.


def _summed_up(creature: Creature) -> _Summary:
    durations = [effect.duration for effect in creature.effects]
    timed = [(duration, duration.point) for duration in durations if duration.point]
    return _Summary(
        frozenset([*(duration.who for duration in durations), *(point.who for _, point in timed)]),
        max((point.score for _, point in timed if point.score is not None), default=-inf),
        min((duration.counted for duration, _ in timed), default=inf),
        min((duration.ends or 0 for duration, _ in timed), default=inf),
        any(effect.grants and effect.grants.cue for effect in creature.effects),
    )


class _Groups:
    """Everyone who has effects, by their summaries, at the table that was last asked about."""

    def __init__(self) -> None:
        self._creatures: dict[int, Creature] = {}
        self._summaries: dict[int, _Summary] = {}
        self._groups: dict[_Summary, set[int]] = {}

    def at(self, draft: Draft) -> dict[_Summary, set[int]]:
        if draft.creatures is self._creatures:
            return self._groups
        for id in replaced_keys(self._creatures, draft.creatures):
            creature, was = draft.creatures.get(id), self._creatures.get(id)
            if creature and was and creature.effects is was.effects:
                continue
            if old := self._summaries.pop(id, None):
                self._groups[old].remove(id)
                if not self._groups[old]:
                    del self._groups[old]
            if creature and creature.effects:
                self._summaries[id] = summary = _summed_up(creature)
                self._groups.setdefault(summary, set()).add(id)
        # A draft goes on writing in a dict that is its own.
        self._creatures = dict(draft.creatures) if draft.has_changed_creatures else draft.creatures
        return self._groups


_groups = _Groups()


def with_cues(draft: Draft) -> set[int]:
    found: set[int] = set()
    for summary, ids in _groups.at(draft).items():
        if summary.has_cue:
            found |= ids
    return found


def touched_by(draft: Draft, reached: set[int], score: float = inf) -> list[Creature]:
    """Those with a duration that names one of these turns, or counts down above this score."""
    now, found = draft.now, set()
    for summary, ids in _groups.at(draft).items():
        counts_down = summary.least_counted < now or summary.first_end <= now
        if summary.turns_of & reached or (score < summary.highest_score and counts_down):
            found.update(ids)
    return draft.each(sorted(found)) if found else []
