"""A rest made of whole days, such as the Extended Rest: which days count, and their nights."""

from msgspec.structs import replace

from tracker.rules import rest_benefits, rest_limits
from tracker.rules.campaign import Campaign, Rest
from tracker.rules.draft import Draft
from tracker.rules.durations import DAY, seconds
from tracker.rules.ruleset import Days, RestRule

GOOD, INTERRUPTED = "G", "X"


def days_needed(rule: RestRule) -> int:
    return seconds(rule.length) // DAY


def progress(rule: RestRule, rest: Rest) -> str:
    return f"{rest.days.count(GOOD)} of {days_needed(rule)} days"


def _days(state: Campaign, rest: Rest) -> Days:
    days = state.rules.rests.kinds[rest.kind].days
    assert days
    return days


def nightfall(state: Campaign, rest: Rest) -> int:
    return rest.ends - seconds(state.rules.rests.kinds[_days(state, rest).night].length)


def spoil(draft: Draft, rest: Rest, night_too: bool = True) -> None:
    """Today will not count. A night that has begun is broken as well."""
    night = draft.rules.rests.kinds[_days(draft.state, rest).night]
    broken = night_too and rest.sleepers and not night.survives
    draft.set(rest=replace(rest, spoiled=True, sleepers=() if broken else rest.sleepers))
    if not rest.spoiled:
        title = draft.rules.rests.kinds[rest.kind].title
        draft.tell(f"This day of the {title} is interrupted.", True, "alert")
    if broken:
        draft.tell(f"Tonight's {night.title} is broken.", True, "alert")


def fire(draft: Draft, rest: Rest) -> bool:
    """Begin the night or close the day, when due. True once there are enough good days."""
    state, days = draft.state, _days(draft.state, rest)
    if rest.sleepers is None and state.now >= nightfall(state, rest):
        start = nightfall(state, rest)
        abed = [] if state.combat else state.present(rest.resters)
        sleepers = tuple(
            one.id for one in abed if not rest_limits.bar(state, one, days.night, start)
        )
        rest = replace(rest, sleepers=sleepers)
        draft.set(rest=rest)
    if state.now < rest.ends:
        return False
    rule = state.rules.rests.kinds[rest.kind]
    record = rest.days + (INTERRUPTED if rest.spoiled else GOOD)
    restart = (
        record.endswith(INTERRUPTED * days.restart_in_a_row)
        or record[-days.restart_within :].count(INTERRUPTED) >= days.restart_total
    )
    tomorrow = replace(
        rest,
        began=rest.ends,
        ends=rest.ends + DAY,
        days="" if restart else record,
        spoiled=False,
        sleepers=None,
    )
    draft.set(rest=tomorrow)
    if restart:
        draft.tell(f"Too many interrupted days: the {rule.title} starts over.", True, "alert")
    else:
        today = "an interrupted" if rest.spoiled else "a good"
        draft.tell(f"{rule.title}: {today} day, {progress(rule, tomorrow)} done.", public=True)
    if rest.sleepers:
        rest_benefits.grant(draft, days.night, rest.sleepers, rest.unfed)
    if tomorrow.days.count(GOOD) >= days_needed(rule):
        return True
    if state.combat and state.now > rest.ends:
        spoil(draft, tomorrow)
    return False
