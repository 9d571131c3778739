"""Asking for time to pass, in activity or at rest, and going on after it has stopped."""

from msgspec.structs import replace

from tracker.model.campaign import Wait
from tracker.model.events.time import CalendarSet, ClockSet, TimePasses, WaitGivenUp
from tracker.model.intents.health import GiveCare
from tracker.model.intents.time import (
    BeginRest,
    Interrupt,
    PassTime,
    Resume,
    SetCalendar,
    SetClock,
    Stop,
)
from tracker.model.pending import BrokenRest, CheckDue, Encounter
from tracker.model.refusals import ClockStopped, NoSuchRest, NotNow, Refused, RestUnderWay
from tracker.notation.durations import LONGEST
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import giving, marks
from tracker.rules.exploration import journeys
from tracker.rules.health import dying
from tracker.rules.rests import days, resting


def need_no_question(draft: Draft) -> None:
    if question := draft.question:
        draft.refuse(ClockStopped(question, holds_time=True))
        draft.drop_pending(lambda item: item.stops_clock)
        draft.set_wait(None)


def _need_free_clock(draft: Draft) -> None:
    need_no_question(draft)
    if draft.combat:
        raise Refused(NotNow("fight holds time"))


def _rest_on(draft: Draft, length: int | None) -> None:
    draft.set_wait(Wait(draft.now + (length or LONGEST), "rest", to_rest_end=True))


@handles
def pass_time(draft: Draft, intent: PassTime) -> None:
    intent = replace(intent, length=giving.length_of(draft, intent.dice) or intent.length)
    if intent.care:
        marks.give_care(draft, GiveCare(tuple(member.id for member in draft.company)))
    _need_free_clock(draft)
    rest = draft.rest
    if intent.travelling:
        if rest and rest.kind != journeys.night_rest(draft):
            draft.refuse(RestUnderWay(rest.kind, against="time"))
            resting.give_up(draft, rest)
        journeys.set_out(draft, intent.length)
        return
    all_resting = rest is not None and all(member.id in rest.resters for member in draft.company)
    everyone = all_resting and intent.activity != "rest"
    if rest and everyone:
        draft.refuse(RestUnderWay(rest.kind, against="time"))
        resting.disturb(draft, sudden=False)
    until = draft.now + intent.length
    draft.set_wait(Wait(until, intent.activity, everyone=everyone, by_turns=intent.by_turns))
    draft.emit(TimePasses(intent))


@handles
def begin_rest(draft: Draft, intent: BeginRest) -> None:
    if intent.kind not in draft.rules.rests.kinds:
        raise Refused(NoSuchRest(intent.kind))
    resters = intent.resters or tuple(member.id for member in draft.company)
    if not resters:
        raise Refused(NotNow("no party"))
    _need_free_clock(draft)
    if old := draft.rest:
        draft.refuse(RestUnderWay(old.kind, against="rest"))
        resting.give_up(draft, old)
    if intent.care:
        marks.give_care(draft, GiveCare(resters))
    unfed = resters if intent.unfed is None else intent.unfed
    resting.begin(draft, intent.kind, draft.each(resters), unfed)
    _rest_on(draft, intent.length)


@handles
def interrupt(draft: Draft, intent: Interrupt) -> None:
    rest = draft.rest
    if not rest:
        raise Refused(NotNow("no rest"))
    if not draft.rule_of(rest).days:
        resting.interrupt(draft, rest)
        return
    _need_free_clock(draft)
    days.spoil(draft, rest, night_too=False)
    draft.set_wait(Wait(rest.ends, "rest", to_rest_end=True))


@handles
def resume(draft: Draft, intent: Resume) -> None:
    if question := draft.question:
        if isinstance(question, CheckDue | Encounter):
            raise Refused(ClockStopped(question))
        if question.owner:
            dying.roll(draft, question.owner)
        draft.resolve(question)
        if intent.length and (wait := draft.clock.wait):
            draft.set_wait(replace(wait, until=draft.now + intent.length))
        return
    _need_free_clock(draft)
    broken = draft.first_pending(BrokenRest)
    kind = draft.rest.kind if draft.rest else broken and broken.rest
    if draft.clock.journey_left and kind in (None, journeys.night_rest(draft)):
        journeys.set_out(draft, intent.length or draft.clock.journey_left)
        return
    if not draft.rest:
        if not broken or not draft.present(broken.resters):
            raise Refused(NotNow("nothing to resume"))
        resting.begin(draft, broken.rest, draft.present(broken.resters), broken.unfed)
    _rest_on(draft, intent.length)


@handles
def stop(draft: Draft, intent: Stop) -> None:
    question, rest = draft.question, draft.rest
    is_timed = draft.clock.wait or draft.clock.journey_left
    if not (rest or is_timed or question or draft.first_pending(BrokenRest)):
        raise Refused(NotNow("nothing to stop"))
    # What a rest that is given up still earns comes after its checks.
    if rest and isinstance(question, CheckDue | Encounter):
        draft.refuse(ClockStopped(question))
        draft.drop_pending(lambda item: isinstance(item, CheckDue | Encounter))
    draft.drop_pending(lambda item: "stop" in item.answers and not item.is_reminder)
    draft.clock = replace(draft.clock, wait=None, journey_left=0)
    if rest:
        resting.give_up(draft, rest)
    else:
        draft.emit(WaitGivenUp())


@handles
def set_clock(draft: Draft, intent: SetClock) -> None:
    draft.calendar = replace(draft.calendar, origin=intent.moment - draft.now)
    draft.emit(ClockSet())


@handles
def set_calendar(draft: Draft, intent: SetCalendar) -> None:
    draft.calendar = intent.calendar
    draft.emit(CalendarSet())
