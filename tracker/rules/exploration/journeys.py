"""A journey's days: marching until dusk, an evening in camp, and a rest that ends at dawn."""

from msgspec.structs import replace

from tracker.model.calendar import day_number, until
from tracker.model.campaign import State, Wait
from tracker.model.events.time import TimePasses
from tracker.model.intents.time import PassTime
from tracker.model.pending import BrokenRest
from tracker.notation.durations import DAY, HOUR, seconds
from tracker.notation.values import RestKind
from tracker.rules.draft import Draft
from tracker.rules.exploration import draws, weariness
from tracker.rules.rests import limits, resting

_PLAIN_NIGHT = 8 * HOUR


def night_rest(state: State) -> RestKind | None:
    """The first rest with watches that fits into a night, or else a long one that does."""
    kinds = state.rules.rests.kinds
    watched = (kind for kind, rule in kinds.items() if rule.watch)
    fitting = (
        kind
        for kind in (*watched, "long")
        if kind in kinds and not kinds[kind].days and seconds(kinds[kind].length) < DAY
    )
    return next(fitting, None)


def set_out(draft: Draft, length: int) -> None:
    draft.set_wait(Wait(draft.now + length, "strenuous", travelling=True))
    draft.emit(TimePasses(PassTime(length, "strenuous", travelling=True)))


def next_leg(draft: Draft, ends: int) -> Wait:
    """Begin whatever the hour calls for. Give it as a wait, which is over by `ends`."""
    leg = Wait(draft.now, draft.clock.activity) if draft.now >= ends else _leg(draft)
    return replace(leg, until=min(leg.until, ends))


def _leg(draft: Draft) -> Wait:
    now, moment, calendar, kind = draft.now, draft.moment, draft.calendar, night_rest(draft)
    if draft.rest:
        return Wait(draft.rest.ends, "rest")
    night = seconds(draft.rules.rests.kinds[kind].length) if kind else _PLAIN_NIGHT
    bedtime = (calendar.dawn - night) % DAY
    # Once half of the night is gone, those who are still up make an early start.
    time_to_turn_in = night // 2 - (moment - bedtime) % DAY
    broken = draft.first_pending(BrokenRest)
    if time_to_turn_in > 0 or (broken and broken.rest == kind):
        if not kind or not draft.company:
            return Wait(now + until(moment, calendar.dawn), "rest")
        return _turn_in(draft, kind, now + time_to_turn_in)
    to_bed, to_dusk = until(moment, bedtime), until(moment, calendar.dusk)
    if to_dusk > to_bed and calendar.is_night(moment):
        return Wait(now + to_bed, "light")
    if draft.exploration.marched_on != day_number(moment):
        weariness.begin_march(draft)
        draws.for_the_day(draft, draft.place.marching)
    return Wait(now + min(to_bed, to_dusk), "strenuous")


def _turn_in(draft: Draft, kind: RestKind, latest: int) -> Wait:
    """They sit up a while, if that is all it takes for the rest to count."""
    bars = (limits.bar(draft, member, kind, draft.now) for member in draft.company)
    if lifts := [bar.lifts for bar in bars if bar and bar.lifts and bar.lifts < latest]:
        return Wait(max(lifts), "light")
    resting.begin(draft, kind, draft.company, (), regardless=True)
    assert draft.rest
    return Wait(draft.rest.ends, "rest")
