"""Letting time pass."""

from msgspec.structs import replace

from tracker.commands.call import Call, number
from tracker.commands.guards import answered, out_of_fight, waiting
from tracker.commands.registry import Topic
from tracker.rules import dying, forecast, rests
from tracker.rules.calendar import until
from tracker.rules.campaign import Step
from tracker.rules.durations import LONGEST, TURN, span
from tracker.rules.errors import TrackerError
from tracker.rules.text import counted
from tracker.rules.values import Activity

command = Topic("Time")


def wait_given(call: Call) -> tuple[int, bool]:
    """The rest of the words as a length of time, and whether they named a time of day."""
    call.flag("until", "till", "to", "at", "for")
    text = call.option("until") or call.option("for") or call.phrase()
    if not text:
        raise call.missing("a length of time")
    time = call.state.calendar.read_time(text)
    return (call.seconds(text), False) if time is None else (until(call.state.moment, time), True)


def length_given(call: Call) -> int:
    return wait_given(call)[0]


def let_pass(
    call: Call, length: int, activity: Activity, text: str, by_turns: bool = False
) -> None:
    call.done()
    out_of_fight(call)
    draft, rest = call.draft, call.state.rest
    idle = rest and activity != "rest" and all(one.id in rest.resters for one in call.state.party)
    if rest and idle:
        title = rests.rule_of(call.state, rest).title
        draft.refuse(f"The {title} is paused: resume it, stop it or interrupt it.")
        rests.disturb(draft)
    step = Step(call.state.now + length, activity, everyone=bool(idle), by_turns=by_turns)
    draft.set(step=step)
    draft.tell(text, True, "time")
    if call.previewing:
        chance = forecast.undisturbed(call.state, step)
        odds = f" {forecast.percent(chance)} to go undisturbed." if chance < 1 else ""
        draft.entries.pop()
        call.say(text + f" Until {call.state.when(step.until)}." * ("until" not in text) + odds)
        draft.set(step=None)


@command("turn [N]", "Explore for ten-minute turns.", "turn 3", "t")
def turn(call: Call) -> None:
    count = number(call.maybe() or "1", "The number of turns", 1, 10**12)
    text = f"Exploring for {counted(count, 'turn')}."
    let_pass(call, call.seconds(f"{count}t"), "light", text, by_turns=True)


@command(
    "pass DURATION|TIME [strenuous]",
    "Let time pass in activity: for a while, or until dawn, dusk or a time of day.",
    "pass 2h",
    "wait",
)
def pass_(call: Call) -> None:
    hard = call.flag("strenuous", "light") == "strenuous"
    length, to_a_time = wait_given(call)
    effort = "strenuous" if hard else "light"
    text = f"{span(length)} of {effort} activity."
    if to_a_time:
        text = f"{effort.title()} activity until {call.state.when(call.state.now + length)}."
    let_pass(call, length, "strenuous" if hard else "light", text)


@command(
    "resume [DURATION]",
    "Go on after a stop, carry on with a paused rest, or start a broken one again.",
    "resume",
    "continue",
    turn_bound=True,
)
def resume(call: Call) -> None:
    draft, state = call.draft, call.state
    length = length_given(call) if call.words or call.options else None
    call.done()
    if question := state.pending:
        if question.kind in ("check", "encounter"):
            raise TrackerError(waiting(question))
        if question.kind == "dying":
            dying.roll(draft, question.who or 0)
        else:
            answered(call)
        if length and (step := state.step):
            draft.set(step=replace(step, until=state.now + length))
        return
    out_of_fight(call)
    if not state.rest:
        if not state.broken or not state.present(state.broken.resters):
            raise TrackerError("There is nothing to resume.")
        broken = state.broken
        rests.begin(draft, broken.kind, state.present(broken.resters), broken.unfed)
    draft.set(step=Step(state.now + (length or LONGEST - TURN), "rest", to_rest_end=True))


@command(
    "stop", "Give up a rest by choice, or the time still to pass after a stop.", turn_bound=True
)
def stop(call: Call) -> None:
    call.done()
    draft, state = call.draft, call.state
    if not (state.rest or state.step or state.pending or state.broken):
        raise TrackerError("No rest is under way, and the clock is not stopped.")
    kept = tuple(one for one in state.questions if one.kind not in ("timer", "light"))
    # What a rest that is given up still earns comes after its checks.
    if state.rest and state.pending and state.pending.kind in ("check", "encounter"):
        draft.refuse(waiting(state.pending))
        kept = tuple(one for one in kept if one.kind == "dying")
    draft.set(step=None, broken=None, questions=kept)
    if state.rest:
        rests.give_up(draft, state.rest)
    else:
        draft.tell("The party stops.")
