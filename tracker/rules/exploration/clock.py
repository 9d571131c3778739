"""The one scheduler. Time jumps from each due event to the next, for rounds and for years."""

from msgspec.structs import replace

from tracker.model.calendar import until
from tracker.model.campaign import State, Wait
from tracker.model.creature import Creature
from tracker.model.events.time import JourneyEnded
from tracker.model.pending import BrokenRest, HitDiceToSpend, TimerRang
from tracker.notation.durations import DAY
from tracker.rules import supplies
from tracker.rules.creatures import recoveries
from tracker.rules.draft import Draft
from tracker.rules.effects import ending, expiry, features
from tracker.rules.exploration import (
    checks,
    digest,
    draws,
    journeys,
    lights,
    pursuit,
    timers,
    weariness,
)
from tracker.rules.health import ongoing, recovery
from tracker.rules.rests import resting


def run(draft: Draft) -> None:
    """Go on with the time that the GM asked for, until it is over or a question stops it."""
    wait = draft.clock.wait
    if not wait or draft.question:
        return
    first_event, began = len(draft.events), draft.now
    advance(draft, wait)
    if wait.travelling or (draft.now - began >= digest.LONG_STRETCH and not wait.to_rest_end):
        digest.condense(draft, first_event, wait)
    if wait.activity == "rest" and not (draft.rest or wait.to_rest_end):
        _sleep_in_bed(draft, began)
    if not draft.question:
        draft.set_wait(None)
        if wait.travelling:
            draft.emit(JourneyEnded())
        if wait.activity == "rest" and not draft.rest:
            ending.end(draft, ending.bearers(draft), lambda effect: effect.duration.until == "rest")


def _sleep_in_bed(draft: Draft, began: int) -> None:
    """Where time in bed is how one heals, each whole day of it brings spells back too."""
    rules, since, kind = draft.rules, draft.clock.resting_since, journeys.night_rest(draft)
    time_heals = rules.rests.recovery or any(pool.recovery for pool in rules.health.pools.values())
    if time_heals and kind and (draft.now - since) // DAY > max(0, began - since) // DAY:
        for member in draft.company:
            features.restore(draft, member.id, rules.rests.kinds[kind].restores)


def advance(draft: Draft, wait: Wait) -> None:
    began = draft.now
    if not wait.travelling:
        _advance(draft, wait, began, wait.until)
        return
    while not draft.question:
        _advance(draft, journeys.next_leg(draft, wait.until), began, wait.until)
        if draft.now >= wait.until:
            break
    draft.clock = replace(draft.clock, journey_left=max(0, wait.until - draft.now))


def _advance(draft: Draft, wait: Wait, began: int, ends: int) -> None:
    """One kind of activity, within all the time from `began` to `ends` that was asked for."""
    if wait.activity == "rest" and draft.clock.activity != "rest" and not draft.rest:
        checks.restart_count(draft)
    if wait.activity == "rest" and draft.clock.activity != "rest":
        draft.clock = replace(draft.clock, resting_since=draft.now)
    draft.clock = replace(draft.clock, activity=wait.activity)
    # Sorted, so that dice fall in the same order however the campaign was loaded.
    timed = sorted(id for id, creature in draft.creatures.items() if _is_timed(draft, creature))
    while not _is_stopped(draft):
        resting.fire(draft, wait)
        if draft.now >= wait.until or (wait.to_rest_end and not draft.rest):
            return
        draft.spend_work(len(timed))
        changes = (time for time in _changes_due(draft, timed, wait) if time > draft.now)
        _run_to(draft, min([wait.until, *changes]), timed, wait, began, ends)


def _is_stopped(state: State) -> bool:
    """A round that has ended has taken its time, whatever is waiting."""
    return not state.combat and state.question is not None


def _run_to(
    draft: Draft, horizon: int, timed: list[int], wait: Wait, began: int, ends: int
) -> None:
    """Before the horizon, all that happens to a creature is its own recovery."""
    schedule = recovery.Schedule(draft, timed, wait)
    while draft.now < horizon and not _is_stopped(draft):
        now = draft.now
        times = [horizon, *checks.due(draft), *supplies.due(draft), *weariness.due(draft, wait)]
        times += [*lights.due(draft), *timers.due(draft), *schedule.times()]
        times += [*draws.due(draft), *pursuit.due(draft)]
        stop, hit = checks.quiet_until(draft, min(time for time in times if time > now))
        _elapse(draft, stop - now, wait)
        if stop == horizon:
            schedule.catch_up()
            _change_creatures(draft, timed)
        else:
            schedule.fire()
        lights.fire(draft, wait)
        timers.fire(draft)
        weariness.fire(draft, wait)
        supplies.fire(draft)
        checks.fire(draft)
        if hit:
            checks.draw(draft, checks.odds_now(draft).table)
        draws.fire(draft)
        pursuit.fire(draft)
        if draft.report_progress:
            draft.report_progress((stop - began) / (ends - began))
    schedule.catch_up()


def _is_timed(state: State, creature: Creature) -> bool:
    """A crowd of plain monsters costs the clock nothing."""
    health = creature.health
    if recoveries.mends(creature) or creature.effects or creature.features or health.nonlethal:
        return True
    return health.status in ("dying", "stable") or (
        not state.combat and ongoing.needs_rounds(state, creature)
    )


def _counts_rounds(draft: Draft, creature: Creature) -> bool:
    if draft.combat or draft.no_encounter_chance is not None:
        return False
    return ongoing.needs_rounds(draft, creature)


def _changes_due(draft: Draft, timed: list[int], wait: Wait) -> list[int]:
    """When something happens that may change any creature, or what it is doing."""
    times, now = resting.due(draft, wait), draft.now
    for creature in draft.each(timed):
        if creature.health.wakes is not None:
            times.append(creature.health.wakes)
        times += filter(None, (expiry.clock_end(draft, e.duration) for e in creature.effects))
        if creature.effects and not creature.dead:
            times += expiry.trigger_times(draft, creature)
        if features.spent(creature, ["dawn"]):
            times.append(now + until(draft.moment, draft.calendar.dawn))
        if _counts_rounds(draft, creature):
            times.append(now + draft.round_length - now % draft.round_length)
    return times


def _elapse(draft: Draft, length: int, wait: Wait) -> None:
    draft.spend_work(1)
    weariness.elapse(draft, length, wait)
    resting.elapse(draft, length, wait)
    draft.drop_outcome()
    draft.clock = replace(draft.clock, now=draft.now + length)
    timers.use_supplies(draft, draft.now - 1)
    if draft.pending:
        draft.drop_pending(lambda item: isinstance(item, HitDiceToSpend))
        if not draft.combat:
            draft.drop_old_reminders()
            draft.drop_pending(lambda item: isinstance(item, BrokenRest))


def _change_creatures(draft: Draft, timed: list[int]) -> None:
    is_dawn = draft.moment % DAY == draft.calendar.dawn
    round_ends = draft.now % draft.round_length == 0
    living = [id for id in timed if not (draft[id].dead or draft[id].foe)]
    for id in timed:
        if round_ends and _counts_rounds(draft, draft[id]):
            ongoing.round_passes(draft, id)
        recovery.fire(draft, draft[id])
        if draft[id].effects and not draft[id].dead:
            draft.trigger(id, "time")
        if is_dawn:
            features.restore(draft, id, ["dawn"])
    expiry.by_the_clock(draft, [creature for creature in draft.each(timed) if creature.effects])
    wait = draft.clock.wait
    if wait and draft.now < wait.until and not (draft.combat or draft.question):
        # The party would not walk or sleep on past a death by poison.
        for creature in draft.each(living):
            if creature.dead:
                draft.ask(TimerRang(creature.name, is_a_death=True))
