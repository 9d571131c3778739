"""The moments at which each kind of duration runs out."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.effect import Duration, Effect, Point
from tracker.model.events.health import EffectCountedDown
from tracker.notation.values import RestKind
from tracker.rules.draft import Draft
from tracker.rules.effects import ending


def clock_end(state: State, duration: Duration) -> int | None:
    """When the clock alone ends it. In a fight, the turn order has the last word."""
    if state.combat:
        return None if duration.point else duration.ends
    if duration.until in ("start", "end"):
        return duration.began + state.round_length
    return duration.ends


def by_the_clock(draft: Draft, creatures: Iterable[Creature]) -> None:
    def is_due(effect: Effect) -> bool:
        ends = clock_end(draft, effect.duration)
        return ends is not None and ends <= draft.now

    ending.end(draft, creatures, is_due)


def turn_starts(draft: Draft, passed: set[int], starting: Creature | None) -> None:
    """The order has gone past the dead, to a creature's turn or else to the end of the round."""
    now = draft.now
    reached = passed | {starting.id} if starting else passed
    score = (starting.initiative.score or 0) if starting else 0

    def is_behind(point: Point | None) -> bool:
        if point is None:
            return False
        if starting is None or point.who in reached:
            return True
        return point.score is not None and score < point.score

    def is_due(effect: Effect) -> bool:
        duration = effect.duration
        if duration.who in (reached if duration.until == "start" else passed):
            return True
        return duration.ends is not None and duration.ends <= now and is_behind(duration.point)

    def run_on(duration: Duration) -> Duration:
        if duration.who in reached and not duration.armed:
            duration = replace(duration, armed=True)
        if duration.counted != now and is_behind(duration.point):
            duration = replace(duration, counted=now)
        return duration

    ending.end(draft, ending.bearers(draft), is_due)
    ending.amend_durations(draft, run_on)


def turn_ends(draft: Draft, id: int) -> None:
    def is_due(effect: Effect) -> bool:
        return effect.duration.who == id and effect.duration.armed

    ending.end(draft, ending.bearers(draft), is_due)


def rest_ends(draft: Draft, id: int, kinds: tuple[RestKind, ...]) -> None:
    def counts(effect: Effect) -> bool:
        until = effect.duration.until
        return until in kinds or bool(effect.drain and not until and "extended" in kinds)

    def counted_off(effect: Effect) -> Effect:
        return replace(effect, duration=replace(effect.duration, rests=effect.duration.rests - 1))

    effects = tuple(counted_off(e) if counts(e) else e for e in draft[id].effects)
    creature = draft.update(replace(draft[id], effects=effects))
    for effect in effects:
        if counts(effect) and effect.duration.rests > 0:
            draft.emit(EffectCountedDown(creature, effect))
    ending.end(draft, [creature], lambda effect: effect.duration.rests <= 0)
