"""A rest made of whole days, such as the Extended Rest: which days count, and their nights."""

from msgspec.structs import replace

from tracker.model.campaign import Rest, State
from tracker.model.events.time import DayInterrupted, DayOfRestEnded, NightBroken
from tracker.model.ruleset import Days, RestRule
from tracker.notation.durations import DAY, seconds
from tracker.rules.draft import Draft
from tracker.rules.rests import benefits, limits

GOOD, INTERRUPTED = "G", "X"


def days_needed(rule: RestRule) -> int:
    return seconds(rule.length) // DAY


def _days(state: State, rest: Rest) -> Days:
    days = state.rules.rests.kinds[rest.kind].days
    assert days
    return days


def nightfall(state: State, rest: Rest) -> int:
    return rest.ends - seconds(state.rules.rests.kinds[_days(state, rest).night].length)


def spoil(draft: Draft, rest: Rest, night_too: bool = True) -> None:
    """Today will not count. A night that has begun is broken as well."""
    night = _days(draft, rest).night
    broken = night_too and rest.sleepers and not draft.rules.rests.kinds[night].survives
    draft.rest = replace(rest, spoiled=True, sleepers=() if broken else rest.sleepers)
    if not rest.spoiled:
        draft.emit(DayInterrupted(rest.kind))
    if broken:
        draft.emit(NightBroken(night))


def fire(draft: Draft, rest: Rest) -> bool:
    """Begin the night or close the day, when due. True once there are enough good days."""
    days, start = _days(draft, rest), nightfall(draft, rest)
    if rest.sleepers is None and draft.now >= start:
        abed = [] if draft.combat else draft.present(rest.resters)
        able = (rester.id for rester in abed if not limits.bar(draft, rester, days.night, start))
        rest = draft.rest = replace(rest, sleepers=tuple(able))
    if draft.now < rest.ends:
        return False
    record = rest.days + (INTERRUPTED if rest.spoiled else GOOD)
    starts_over = (
        record.endswith(INTERRUPTED * days.restart_in_a_row)
        or record[-days.restart_within :].count(INTERRUPTED) >= days.restart_total
    )
    tomorrow = draft.rest = replace(
        rest,
        began=rest.ends,
        ends=rest.ends + DAY,
        days="" if starts_over else record,
        spoiled=False,
        sleepers=None,
    )
    draft.emit(DayOfRestEnded(tomorrow, not rest.spoiled, starts_over))
    if rest.sleepers:
        benefits.grant(draft, days.night, rest.sleepers, rest.unfed)
    if tomorrow.days.count(GOOD) >= days_needed(draft.rules.rests.kinds[rest.kind]):
        return True
    if draft.combat and draft.now > rest.ends:
        spoil(draft, tomorrow)
    return False
