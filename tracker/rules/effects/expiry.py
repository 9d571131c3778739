"""The moments at which each kind of duration runs out."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.definition import Trigger
from tracker.model.effect import Duration, Effect, Point
from tracker.model.events.health import EffectCountedDown
from tracker.notation.durations import seconds
from tracker.notation.values import RestKind
from tracker.rules.creatures import held
from tracker.rules.creatures.held import Held
from tracker.rules.draft import Draft
from tracker.rules.effects import ending, turn_bound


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
    if starting:
        score = starting.initiative.score or 0
        touched = turn_bound.touched_by(draft, passed | {starting.id}, score)
    else:
        touched = ending.bearers(draft)
    if touched:
        _count_down(draft, touched, passed, starting)


def _count_down(
    draft: Draft, touched: list[Creature], passed: set[int], starting: Creature | None
) -> None:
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

    ending.end(draft, touched, is_due)
    ending.amend_durations(draft, run_on, draft.each(creature.id for creature in touched))


def turn_ends(draft: Draft, id: int) -> None:
    if touched := turn_bound.touched_by(draft, {id}):
        ending.end(draft, touched, lambda e: e.duration.who == id and e.duration.armed)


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


def _counted_from(state: State, each: Held, trigger: Trigger) -> int | None:
    """Since when a timed trigger has been counting. None if it is not."""
    if not trigger.every or not each.given or (trigger.resting and state.clock.activity != "rest"):
        return None
    began = min(effect.duration.began for effect in each.given)
    return max(began, state.clock.resting_since) if trigger.resting else began


def trigger_times(state: State, creature: Creature) -> Iterator[int]:
    """When each of its timed triggers next fires."""
    for each in held.of(state.rules, creature):
        for trigger in each.definition.triggers:
            if trigger.every and (start := _counted_from(state, each, trigger)) is not None:
                every = seconds(trigger.every)
                yield state.now + every - (state.now - start) % every


def is_time_for(state: State, each: Held, trigger: Trigger) -> bool:
    start = _counted_from(state, each, trigger)
    return (
        start is not None
        and state.now > start
        and not (state.now - start) % seconds(trigger.every or "")
    )
