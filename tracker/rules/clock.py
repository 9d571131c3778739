"""The one scheduler. Time jumps from each due event to the next, for rounds and for years."""

from tracker.rules import (
    checks,
    conditions,
    endings,
    features,
    lights,
    ongoing,
    recovery,
    rests,
    supplies,
    timers,
)
from tracker.rules.calendar import until
from tracker.rules.campaign import Campaign, Step
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.durations import DAY


def run(draft: Draft) -> None:
    """Go on with the step that the GM asked for, until it is over or a question stops it."""
    step = draft.state.step
    if not step or draft.state.questions:
        return
    advance(draft, step)
    state = draft.state
    if not state.questions:
        draft.set(step=None)
        if step.activity == "rest" and not state.rest:
            endings.end(draft, endings.bearers(draft), lambda held: held.until == "rest")


def advance(draft: Draft, step: Step) -> None:
    if step.activity == "rest" and draft.state.activity != "rest" and not draft.state.rest:
        draft.set(since_check=0)
    draft.set(activity=step.activity)
    timed = [one.id for one in draft.state.creatures.values() if _is_timed(draft.state, one)]
    timed.sort()  # Dice fall in the same order however the campaign was loaded.
    while not draft.state.questions:
        rests.fire(draft, step)
        state = draft.state
        if state.now >= step.until or (step.to_rest_end and not state.rest):
            return
        changes = (time for time in _changes_due(draft, timed, step) if time > state.now)
        _run_to(draft, min([step.until, *changes]), timed, step)


def _run_to(draft: Draft, horizon: int, timed: list[int], step: Step) -> None:
    """Before the horizon, all that happens to a creature is its own recovery."""
    recoveries = recovery.Schedule(draft, timed, step)
    while draft.state.now < horizon and not draft.state.questions:
        state = draft.state
        times = checks.due(state) + lights.due(state) + supplies.due(state)
        times += timers.due(state, step) + recoveries.times()
        stop, hit = checks.quiet_until(draft, min([horizon, *(t for t in times if t > state.now)]))
        _elapse(draft, stop - state.now, step)
        if stop == horizon:
            recoveries.catch_up(timed)
            _change_creatures(draft, timed)
        else:
            recoveries.fire()
        lights.fire(draft, step)
        timers.fire(draft, step)
        supplies.fire(draft)
        checks.fire(draft)
        if hit:
            checks.draw(draft, checks.odds_now(draft.state).table)
    recoveries.catch_up(timed)


def _is_timed(state: Campaign, one: Creature) -> bool:
    """A crowd of plain monsters costs the clock nothing."""
    if one.pc or one.split or one.conditions or one.features or one.nonlethal:
        return True
    return one.status in ("dying", "stable") or (
        not state.combat and ongoing.needs_rounds(state, one)
    )


def _counts_rounds(draft: Draft, creature: Creature) -> bool:
    if draft.state.combat or draft.undisturbed is not None:
        return False
    return ongoing.needs_rounds(draft.state, creature)


def _changes_due(draft: Draft, timed: list[int], step: Step) -> list[int]:
    """When something happens that may change any creature, or what it is doing."""
    state = draft.state
    times = rests.due(state, step)
    for id in timed:
        creature = state.creatures[id]
        times += [] if creature.wakes is None else [creature.wakes]
        times += filter(None, (conditions.clock_end(state, held) for held in creature.conditions))
        if features.waits_for_dawn(creature):
            times.append(state.now + until(state.moment, state.calendar.dawn))
        if _counts_rounds(draft, creature):
            times.append(state.now + state.round_length - state.now % state.round_length)
    return times


def _elapse(draft: Draft, length: int, step: Step) -> None:
    timers.elapse(draft, length, step)
    rests.elapse(draft, length, step)
    draft.drop_offer()
    draft.set(now=draft.state.now + length, spending=None)
    if not draft.state.combat:
        draft.drop_reminders(draft.state.now)
        draft.set(broken=None)


def _change_creatures(draft: Draft, timed: list[int]) -> None:
    state = draft.state
    dawn = state.moment % DAY == state.calendar.dawn
    for id in timed:
        if state.now % state.round_length == 0 and _counts_rounds(draft, draft[id]):
            ongoing.round_passes(draft, id)
        recovery.fire(draft, id)
        if dawn:
            features.restore(draft, id, ["dawn"])
    conditions.expire(draft, [draft[id] for id in timed if draft[id].conditions])
