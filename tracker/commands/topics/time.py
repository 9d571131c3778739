"""Letting time pass."""

from tracker.commands.arguments import amounts, plain
from tracker.commands.arguments.amounts import Span
from tracker.commands.arguments.reading import Missing
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.errors import TrackerError
from tracker.model.intents.time import PassTime, Resume, Stop
from tracker.notation.durations import seconds
from tracker.notation.values import Activity

command = Topic("Time")


@command("turn", "Explore for ten-minute turns.", "turn 3", "t")
def turn(
    context: Context, count: int | None = plain.count("[N]", "The number of turns", 1, 10**12)
) -> PassTime:
    return PassTime(seconds(f"{count or 1}t"), "light", by_turns=True)


@command(
    "pass",
    "Let time pass in activity: for a while, or until dawn, dusk or a time of day.",
    "pass 2h",
    "wait",
)
def pass_(
    context: Context,
    span: Span | None = amounts.span_or_none("DURATION|TIME", may_be_dice=True),
    effort: str = plain.keyword("strenuous", "light"),
) -> PassTime:
    if not span:
        raise Missing("a length of time")
    activity: Activity = "strenuous" if effort == "strenuous" else "light"
    return PassTime(span.length, activity, to_time_of_day=span.to_time_of_day, dice=span.dice)


@command(
    "travel",
    "March by day and rest by night, with watches, checks and meals. Alone, it goes on.",
    "travel 3d",
    "journey",
)
def travel(context: Context, span: Span | None = amounts.span_or_none("[DURATION]")) -> PassTime:
    length = span.length if span else context.state.clock.journey_left
    if not length:
        raise TrackerError("No journey is under way. Say for how long, as in: travel 3d")
    return PassTime(length, "strenuous", travelling=True)


@command(
    "resume",
    "Go on after a stop, carry on with a paused rest or a journey, or start a broken one again.",
    "resume",
    "continue",
)
def resume(context: Context, span: Span | None = amounts.span_or_none("[DURATION]")) -> Resume:
    return Resume(span.length if span else None)


@command("stop", "Give up a rest by choice, or the time still to pass after a stop.")
def stop(context: Context) -> Stop:
    return Stop()
