"""Lights, timers, supplies, and setting the clock."""

from msgspec.structs import replace

from tracker.commands.arguments import amounts, plain
from tracker.commands.arguments.amounts import Span
from tracker.commands.arguments.reading import Missing, Reading, Stage, declare
from tracker.commands.context import Context
from tracker.commands.registry import Topic, example_of
from tracker.commands.requests import Answer
from tracker.errors import TrackerError
from tracker.model.calendar import day_number
from tracker.model.campaign import Campaign
from tracker.model.intents.time import (
    CancelTimer,
    Douse,
    Kindle,
    Relight,
    SetCalendar,
    SetClock,
    SetSupply,
    StartTimer,
)
from tracker.notation.dice import number
from tracker.notation.durations import DAY
from tracker.notation.names import pick, starting_with
from tracker.notation.plurals import singulars
from tracker.notation.text import listed, quoted, valid_name
from tracker.rules.exploration import lights
from tracker.views.phrases.time import when

command = Topic("Light, timers and supplies")


@command(
    "light",
    "Light a torch, lantern or candle, or one that was put out. Any other light needs a duration.",
    "light torch",
)
def light(
    context: Context,
    name: str = plain.phrase("[LIGHT]", lambda reading: reading.state.rules.game.lights),
    length: int | None = amounts.duration(),
    new: bool = plain.flag("new"),
) -> Kindle | Relight:
    name, known = valid_name(name or "torch").lower(), context.state.rules.game.lights
    out = [old for old in context.state.lights if old.ends is None and name in (old.name, old.kind)]
    if out and not new and not length:
        return Relight(out[0].name)
    is_own_kind = length and not starting_with(name, known)
    return Kindle(name if is_own_kind else pick(name, known, "light"), length)


def _burning(state: Campaign) -> tuple[str, ...]:
    return tuple(found.name for found in lights.burning(state))


@command("douse", "Put out one light, or all. What is left of it keeps.")
def douse(
    context: Context, name: str = plain.phrase("[BURNING]", lambda r: _burning(r.state))
) -> Douse:
    if not (burning := _burning(context.state)):
        raise TrackerError("Nothing is burning.")
    return Douse((pick(name, burning, "burning light"),) if name else burning)


@command(
    "timer",
    "Stop the clock after a while or at a time of day, once or again and again.",
    "timer patrol 30m repeat",
)
def timer(
    context: Context,
    name: str = plain.first_word("[NAME]"),
    span: Span | None = amounts.span_or_none("[DURATION|TIME]"),
    off: bool = plain.flag("off", "cancel"),
    repeat: bool = plain.flag("repeat", "every"),
    every: int = amounts.every(),
) -> StartTimer | CancelTimer | Answer:
    state = context.state
    running = {found.name: found.due for found in state.timers if not found.supply}
    if not name:
        lines = [f"{key}: {when(state, due)}." for key, due in running.items()]
        return Answer(lines or [f"No timer is running. Try: {example_of('timer')}"])
    if off:
        return CancelTimer(pick(name, running, "timer"))
    if not span and not every:
        raise Missing("a length of time")
    if span and repeat and not every:
        every = DAY if span.to_time_of_day else amounts.repeating(span.length)
    return StartTimer(name, span.length if span else every, every)


def _stock() -> str:
    def read(reading: Reading) -> str:
        if len(reading.words) == 1:
            raise Missing("a name and a number")
        return reading.words.pop().text.lower() if reading.words else ""

    return declare("[N|+N|-N|off]", read, Stage.LAST)


@command(
    "supply",
    "Track rations, water, oil or any supply. With every=, the clock uses one up that often.",
    "supply rations 20",
)
def supply(
    context: Context,
    name: str = plain.phrase("[SUPPLY]", lambda reading: reading.state.supplies),
    amount: str = _stock(),
    every: int = amounts.every(),
) -> SetSupply | Answer:
    state = context.state
    if not name and not amount and not every:
        stock = listed((f"{key} {left}" for key, left in state.supplies.items()), most=100)
        return Answer([f"Supplies: {stock or 'none are tracked'}."])
    name = _supply_name(state, valid_name(name).lower())
    if amount == "off":
        return SetSupply(pick(name, state.supplies, "supply"), None)
    had = state.supplies.get(name, 0) if amount.startswith(("+", "-")) else 0
    return SetSupply(
        name, had + number(amount, f"The change in {name}" if had else "A supply", -had), every
    )


def _supply_name(state: Campaign, name: str) -> str:
    """The name that the table or the rules have for it, in the singular or the plural."""
    rests, fuels = state.rules.rests, state.rules.game.lights.values()
    known = (*state.supplies, *rests.supplies, *rests.meals, *(fuel.supply for fuel in fuels))
    same = (other for other in known if name in singulars(other) or other in singulars(name))
    return name if name in known else next(same, name)


def _time(state: Campaign, text: str) -> int:
    if (time := state.calendar.read_time(text)) is None:
        raise TrackerError(f"{quoted(text)} is not a time of day. Try 14:30, 2pm or dawn.")
    return time


@command(
    "clock", "Set what the clock reads. No time passes, so nothing runs down.", "clock 14:30 day=3"
)
def clock(
    context: Context,
    text: str = plain.phrase("[TIME]", lambda _: amounts.TIMES_OF_DAY),
    day: int | None = plain.figure("day", 1),
) -> SetClock:
    state = context.state
    if not text and not day:
        raise Missing("a time or a day")
    time = _time(state, text) if text else state.moment % DAY
    return SetClock(((day or day_number(state.moment)) - 1) * DAY + time)


def _month(text: str) -> tuple[str, int]:
    name, _, days = text.rpartition(":") if ":" in text else (text, "", "30")
    return valid_name(name), number(days, "A month's days", 1, 1000)


@command(
    "calendar",
    "Name the days and months, from day 1 on, and set the hours of daylight.",
    "calendar months=Thaw:30,Bloom:31 year=412",
)
def calendar(
    context: Context,
    weekdays: tuple[str, ...] | None = plain.list_option("weekdays", "A,B..."),
    months: tuple[str, ...] | None = plain.list_option("months", "NAME:DAYS,..."),
    year: int | None = plain.figure("year", -1_000_000),
    dawn: str | None = plain.option("dawn", "TIME"),
    dusk: str | None = plain.option("dusk", "TIME"),
) -> SetCalendar:
    if all(given is None for given in (weekdays, months, year, dawn, dusk)):
        raise Missing("a KEY=VALUE")
    state, old = context.state, context.state.calendar
    new = replace(
        old,
        weekdays=old.weekdays if weekdays is None else tuple(map(valid_name, weekdays)),
        months=old.months if months is None else tuple(map(_month, months)),
        year=old.year if year is None else year,
        dawn=_time(state, dawn) if dawn else old.dawn,
        dusk=_time(state, dusk) if dusk else old.dusk,
    )
    if new.dawn >= new.dusk:
        raise TrackerError("Dawn has to come before dusk.")
    return SetCalendar(new)
