"""A rest made of whole days, such as the Extended Rest: which days count, and their nights."""

from msgspec.structs import replace

from tracker.model.campaign import GOOD_DAY, INTERRUPTED_DAY, Rest, State
from tracker.model.events.time import DayInterrupted, DayOfRestEnded, NightBroken
from tracker.model.ruleset import Days
from tracker.notation.durations import DAY, seconds
from tracker.rules.draft import Draft
from tracker.rules.rests import benefits, limits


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
    record = rest.days + (INTERRUPTED_DAY if rest.spoiled else GOOD_DAY)
    starts_over = (
        record.endswith(INTERRUPTED_DAY * days.restart_in_a_row)
        or record[-days.restart_within :].count(INTERRUPTED_DAY) >= days.restart_total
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
    if tomorrow.days.count(GOOD_DAY) >= draft.rules.rests.kinds[rest.kind].days_needed:
        return True
    if draft.combat and draft.now > rest.ends:
        spoil(draft, tomorrow)
    return False
