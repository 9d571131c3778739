"""Times, rests, watches and places in words."""

from tracker.model.calendar import day_number, time_of_day
from tracker.model.campaign import GOOD_DAY, Campaign, Rest
from tracker.model.refusals import Bar
from tracker.model.world import Odds, Place
from tracker.notation.durations import MINUTE, seconds, span, time_left
from tracker.notation.text import listed
from tracker.notation.values import RestKind
from tracker.rules.rests.watches import Rota


def when(state: Campaign, time: int, now: int | None = None) -> str:
    """What the clock will read then, with the day unless that is today."""
    moment = state.calendar.origin + time
    today = day_number(state.moment if now is None else state.calendar.origin + now)
    if day_number(moment) == today:
        return time_of_day(moment)
    return f"{time_of_day(moment)} on day {day_number(moment)}"


def by_when(state: Campaign, time: int, now: int | None = None) -> str:
    """The same, rounded up to the minute, so that waiting until then is enough."""
    return when(state, time + -(state.calendar.origin + time) % MINUTE, now)


def rest_title(state: Campaign, kind: RestKind) -> str:
    rule = state.rules.rests.kinds.get(kind)
    return rule.title if rule else f"{kind} rest"


def a_rest(state: Campaign, kind: RestKind) -> str:
    """`a Short Rest`, or `an Extended Rest`."""
    title = rest_title(state, kind)
    return f"{'an' if title.lower().startswith(tuple('aeiou')) else 'a'} {title}"


def days_done(state: Campaign, rest: Rest) -> str:
    needed = state.rule_of(rest).days_needed
    return f"{rest.days.count(GOOD_DAY)} of {needed} days"


def rest_progress(state: Campaign, rest: Rest) -> str:
    rule = state.rule_of(rest)
    if rule.days:
        return f"{rule.title}, {days_done(state, rest)}"
    return f"{rule.title}, {time_left(max(0, rest.ends - state.now))} to go"


def bar_reason(state: Campaign, bar: Bar) -> str:
    match bar.why:
        case "dead":
            return "is dead"
        case "too soon":
            return f"ended {a_rest(state, bar.kind)} less than {span(seconds(bar.wait))} ago"
        case "once only":
            return f"gets only one {rest_title(state, bar.kind)} in {bar.wait}"
        case "no hp":
            return "needs at least 1 HP"


def watches_text(state: Campaign, kind: RestKind, shifts: Rota) -> str:
    rule = state.rules.rests.kinds[kind]
    each, length = seconds(rule.watch or rule.length), seconds(rule.length)
    bare = sum(min(each, length - n * each) for n, shift in enumerate(shifts) if not shift)
    turns = (_first_few([guard.label for guard in shift], 4, "+") or "nobody" for shift in shifts)
    text = f"Watches of {span(each)}: {_first_few([*turns], 12, ', ')}."
    return f"{text} For {span(bare)} nobody keeps watch." if bare else text


def _first_few(words: list[str], most: int, between: str) -> str:
    more = [f"{len(words) - most:,} more"] if len(words) > most else []
    return between.join([*words[:most], *more])


def _odds_text(odds: Odds) -> str:
    often = f"every {span(odds.every)}" if odds.at is None else f"daily at {time_of_day(odds.at)}"
    return f"{odds} {often}, table {odds.table}" if odds.chance else "no checks"


def place_odds(place: Place) -> str:
    parts = [_odds_text(place.day)]
    if place.night != place.day:
        parts.append(f"by night {_odds_text(place.night)}")
    if place.resting_day != place.day:
        parts.append(f"resting {_odds_text(place.resting_day)}")
    # Unless told otherwise, a reader takes the odds of resting to hold by night as well.
    assumed = place.night if place.resting_day == place.day else place.resting_day
    if place.resting_night != assumed:
        parts.append(f"resting by night {_odds_text(place.resting_night)}")
    if place.daily:
        parts.append(f"each dawn {listed(place.daily)}")
    if place.marching:
        parts.append(f"each march {listed(place.marching)}")
    if place.board:
        parts.append("meals are provided")
    return f"{'; '.join(parts)}."


def percent(chance: float) -> str:
    if chance == 1 or 0.01 <= chance < 0.9995:
        return f"{chance:.1%}".replace(".0%", "%")
    if chance > 0.5:
        return "over 99.9%"
    return f"{chance * 100:.2g}%" if chance >= 1e-6 or not chance else "under 0.0001%"
