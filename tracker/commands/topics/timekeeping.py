"""Lights, timers, supplies, and setting the clock."""

from msgspec.structs import replace

from tracker.commands.call import Call, number
from tracker.commands.registry import Topic
from tracker.commands.topics.time import wait_given
from tracker.rules import lights, timers
from tracker.rules.calendar import day_number, time_of_day
from tracker.rules.campaign import Timer
from tracker.rules.durations import DAY, MINUTE, span
from tracker.rules.errors import TrackerError
from tracker.rules.text import listed, pick, quoted, starting_with, valid_name

command = Topic("Light, timers and supplies")


@command(
    "light [LIGHT] [DURATION] [new]",
    "Light a torch, lantern or candle, or one that was put out. Any other light needs a duration.",
    "light torch",
)
def light(call: Call) -> None:
    state, new, length = call.state, call.flag("new"), call.duration()
    name = valid_name(call.phrase() or "torch").lower()
    known = state.rules.game.lights
    out = {one.name: one for one in state.lights if one.ends is None}
    again = [one for one in out.values() if name in (one.name, one.kind)]
    if again and not new and not length:
        lights.relight(call.draft, again[0])
    elif length and not starting_with(name, known):
        lights.kindle(call.draft, name, length)
    else:
        lights.kindle(call.draft, pick(name, known, "light"), length)


@command("douse [BURNING]", "Put out one light, or all. What is left of it keeps.", "douse")
def douse(call: Call) -> None:
    burning, name = {one.name: one for one in lights.burning(call.state)}, call.phrase()
    if not burning:
        raise TrackerError("Nothing is burning.")
    for key in [pick(name, burning, "burning light")] if name else burning:
        lights.put_out(call.draft, burning[key])


def _every(call: Call, text: str | None) -> int:
    every = call.seconds(text) if text else 0
    if 0 < every < MINUTE:
        raise TrackerError("Nothing can repeat more often than every minute.")
    return every


@command(
    "timer [NAME] [DURATION|TIME|off] [repeat]",
    "Stop the clock after a while or at a time of day, once or again and again.",
    "timer patrol 30m repeat",
)
def timer(call: Call) -> None:
    state = call.state
    running = {one.name: one for one in state.timers if not one.supply}
    if not call.words:
        call.say(*(f"{name}: {state.when(one.due)}." for name, one in running.items()))
        call.say(*() if running else [f"No timer is running. Try: {call.command.example}"])
        return
    name = valid_name(call.take("a name").text)
    if call.flag("off", "cancel"):
        name = pick(name, running, "timer")
        timers.cancel(call.draft, name)
        call.draft.tell(f"Timer off: {name}.")
        return
    repeat, every = call.flag("repeat", "every"), _every(call, call.option("every"))
    length, daily = (every, False) if every and not call.words else wait_given(call)
    every = every or (0 if not repeat else DAY if daily else _every(call, f"{length}s"))
    timers.start(call.draft, Timer(name, state.now + length, every))
    again = f", and then every {span(every)}" if every else ""
    call.draft.tell(f"Timer set: {name}, at {state.when(state.now + length)}{again}.")


@command(
    "supply [SUPPLY] [N|+N|-N|off] [every=DURATION]",
    "Track rations, water, oil or any supply. With every=, the clock uses one up that often.",
    "supply rations 20",
)
def supply(call: Call) -> None:
    state, draft = call.state, call.draft
    if not call.words:
        stock = listed((f"{name} {left}" for name, left in state.supplies.items()), most=100)
        call.say(f"Supplies: {stock or 'none are tracked'}.")
        return
    if len(call.words) < 2:
        raise call.missing("a name and a number")
    text, every = call.words.pop().text.lower(), _every(call, call.option("every"))
    name = call.name("a name").lower()
    fuels = {kind: fuel.supply for kind, fuel in state.rules.game.lights.items()}
    plurals = {one.removesuffix("s"): one for one in state.rules.rests.meals} | {"kits": "kit"}
    plurals |= {kind: stock for kind, stock in fuels.items() if stock.startswith(kind)}
    name = name if name in state.supplies else plurals.get(name, name)
    if text == "off":
        name = pick(name, state.supplies, "supply")
        draft.set(supplies={key: left for key, left in state.supplies.items() if key != name})
        timers.cancel(draft, name, supply=True)
        draft.tell(f"No longer tracked: {name}.")
        return
    had = state.supplies.get(name, 0) if text.startswith(("+", "-")) else 0
    left = had + number(text, f"The change in {name}" if had else "A supply", -had)
    draft.set(supplies=state.supplies | {name: left})
    if not state.supplies.get(name):  # Its rate stood still while there was none.
        every = every or next((t.every for t in state.timers if t.supply and t.name == name), 0)
    if every:
        timers.start(draft, Timer(name, state.now + every, every, supply=True))
    rate = f", one used every {span(every)}" if every else ""
    draft.tell(f"Supply: {name} {left}{rate}.", public=True)


def _time(call: Call, text: str) -> int:
    if (time := call.state.calendar.read_time(text)) is None:
        raise TrackerError(f"{quoted(text)} is not a time of day. Try 14:30, 2pm or dawn.")
    return time


@command(
    "clock [TIME] [day=N]",
    "Set what the clock reads. No time passes, so nothing runs down.",
    "clock 14:30 day=3",
)
def clock(call: Call) -> None:
    state, text, day = call.state, call.phrase(), call.figure("day", 1)
    if not text and not day:
        raise call.missing("a time or a day")
    time = _time(call, text) if text else state.moment % DAY
    moment = ((day or day_number(state.moment)) - 1) * DAY + time
    call.draft.set(calendar=replace(state.calendar, origin=moment - state.now))
    call.draft.tell(f"It is {state.calendar.date(moment)}, {time_of_day(moment)}.", public=True)


@command(
    "calendar [weekdays=A,B...] [months=NAME:DAYS,...] [year=N] [dawn=TIME] [dusk=TIME]",
    "Name the days and months, from day 1 on, and set the hours of daylight.",
    "calendar months=Thaw:30,Bloom:31 year=412",
)
def calendar(call: Call) -> None:
    new = call.state.calendar
    if not call.options:
        raise call.missing("a KEY=VALUE")
    if word := call.word("weekdays"):
        new = replace(new, weekdays=tuple(map(valid_name, word.pieces)))
    if word := call.word("months"):
        months = (one.rpartition(":") if ":" in one else (one, "", "30") for one in word.pieces)
        days = ((valid_name(name), number(n, "A month's days", 1, 1000)) for name, _, n in months)
        new = replace(new, months=tuple(days))
    if (year := call.figure("year", -1_000_000)) is not None:
        new = replace(new, year=year)
    for key in ("dawn", "dusk"):
        if text := call.option(key):
            new = replace(new, **{key: _time(call, text)})
    if new.dawn >= new.dusk:
        raise TrackerError("Dawn has to come before dusk.")
    call.draft.set(calendar=new)
    light = f"daylight from {time_of_day(new.dawn)} to {time_of_day(new.dusk)}"
    call.draft.tell(f"Today is {new.date(call.state.moment)}, with {light}.", public=True)
