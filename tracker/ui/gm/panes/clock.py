"""The clock's pane: the day, the hour's six turns, and what is due."""

from tracker.model.calendar import until
from tracker.model.campaign import GOOD_DAY, Campaign, Rest
from tracker.notation.durations import HOUR, TURN, time_left
from tracker.ui.toolkit.lines import Line, rule, wrap
from tracker.views import outlooks

MOST_DUE = 6


def pane(state: Campaign, width: int) -> list[Line]:
    """In a fight it has only what is due soon, and no rows at all if nothing is."""
    due: list[Line] = [
        ((f" {time_left(time - state.now):>6}  ", "dim"), (what, ""))
        for time, what in outlooks.agenda(state, MOST_DUE)
        if not state.combat or time - state.now < TURN
    ]
    if state.combat:
        return [rule(width, "Due"), *due] if due else []
    calendar, moment = state.calendar, state.moment
    night, gone = calendar.is_night(moment), moment % HOUR // TURN
    change = time_left(until(moment, calendar.dawn if night else calendar.dusk))
    rows = [
        rule(width, "Clock", f"turn {state.now // TURN}"),
        (
            (" " + "■" * gone, "title"),
            ("□" * (HOUR // TURN - gone), "dim"),
            (f"  night, dawn in {change}" if night else f"  daylight, dusk in {change}", ""),
        ),
    ]
    if state.rest and state.rule_of(state.rest).days:
        rows += _days(state, state.rest, width)
    return rows + due


def _days(state: Campaign, rest: Rest, width: int) -> tuple[Line, ...]:
    rest_rule = state.rule_of(rest)
    past = [("✓ ", "good") if day == GOOD_DAY else ("✗ ", "bad") for day in rest.days]
    past += [("✗ ", "bad")] if rest.spoiled else []
    to_come = rest_rule.days_needed - rest.days.count(GOOD_DAY)
    return wrap(((f"{rest_rule.title} ", "effect"), *past, ("○ " * to_come, "dim")), width)
