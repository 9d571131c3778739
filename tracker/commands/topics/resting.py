"""Rests, watches and Hit Dice."""

from tracker.commands.call import Call, number
from tracker.commands.guards import out_of_fight
from tracker.commands.registry import Topic
from tracker.commands.topics.health import give_care
from tracker.commands.topics.time import length_given, let_pass
from tracker.rules import forecast, hit_dice, rest_days, rests, watches
from tracker.rules.campaign import Step
from tracker.rules.creature import Creature
from tracker.rules.durations import LONGEST, span
from tracker.rules.errors import TrackerError
from tracker.rules.text import counted, did_you_mean, listed, starting_with
from tracker.rules.values import REST_KINDS, RestKind

command = Topic("Rests")


@command(
    "rest short|long|extended|DURATION [TARGETS] [for=DURATION] [unfed] [care]",
    "Take a rest, to its end or to an encounter. A plain length of time is only time at rest.",
    "rest short",
)
def rest(call: Call) -> None:
    care = call.flag("care")
    first = call.take("short, long, extended or a length of time")
    if kinds := [kind for kind in REST_KINDS if starting_with(first.text, [kind]) and first.text]:
        _named_rest(call, kinds[0], bool(care))
        return
    if hint := did_you_mean(first.text, REST_KINDS):
        raise TrackerError(f"That is no kind of rest.{hint}")
    call.words.insert(0, first)
    length = length_given(call)
    if care:
        give_care(call, call.state.party)
    let_pass(call, length, "rest", f"Resting for {span(length)}.")


def _named_rest(call: Call, kind: RestKind, care: bool) -> None:
    draft, rules = call.draft, call.draft.rules
    if kind not in rules.rests.kinds:
        ways = [*(f"rest {other}" for other in rules.rests.kinds), "a time, as in rest 10m"]
        raise TrackerError(f"{rules.name} has no {kind} rest. Try {listed(ways, 'or')}.")
    all_unfed, some_unfed, limit = call.flag("unfed"), call.word("unfed"), call.option("for")
    resters = call.targets(living=True) if call.words else call.state.party
    length = call.seconds(limit) if limit else LONGEST
    call.done()
    if not resters:
        raise TrackerError("There is no party to rest. Add a character: add Rollo pc hp=20")
    out_of_fight(call)
    if old := call.state.rest:
        draft.refuse(f"The {rests.rule_of(call.state, old).title} is paused: resume it or stop it.")
        rests.give_up(draft, old)
    unfed = resters if all_unfed else call.resolve(some_unfed.pieces) if some_unfed else []
    if care:
        give_care(call, resters)
    before, hungry = call.state, tuple(one.id for one in unfed)
    resters = [draft[one.id] for one in resters]
    rests.begin(draft, kind, resters, hungry)
    if call.previewing:
        draft.entries.clear()
        call.say(*forecast.rest_lines(before, kind, resters, hungry, draft.force))
    else:
        draft.set(step=Step(call.state.now + length, "rest", to_rest_end=True))


@command(
    "interrupt",
    "Break the rest. In an Extended Rest, pass one interrupted day.",
    turn_bound=True,
)
def interrupt(call: Call) -> None:
    call.done()
    under_way = call.state.rest
    if not under_way:
        raise TrackerError("No rest is under way. Pause one with for=, as in: rest long for=3h")
    if not rests.rule_of(call.state, under_way).days:
        rests.interrupt(call.draft, under_way)
        return
    out_of_fight(call)
    rest_days.spoil(call.draft, under_way, night_too=False)
    call.draft.set(step=Step(under_way.ends, "rest", to_rest_end=True))


@command(
    "spend WHO [N] [dN] [noheal]",
    "Spend Hit Dice after a rest; or with noheal, on a spell or an item at any time.",
    "spend Rollo 2",
    exact_dice=True,
    for_seats=True,
)
def spend(call: Call) -> None:
    who, burn = call.target(), call.flag("noheal")
    die = call.matching(r"([0-9]{0,3})d([0-9]{1,3})")
    count = number(die[1] if die and die[1] else call.maybe() or "1", "The number of dice", 1, 999)
    call.done()
    (hit_dice.burn if burn else hit_dice.spend)(
        call.draft, who.id, count, int(die[2]) if die else None
    )


@command(
    "watches [TARGETS...|auto]",
    "Show the night's watches, or set them: one word a watch, with - for nobody.",
    "watches Rollo - Svara",
)
def watches_(call: Call) -> None:
    state = call.state
    rule = next((one for one in state.rules.rests.kinds.values() if one.watch), None)
    if not rule:
        raise TrackerError(f"No rest of {state.rules.name} has watches.")
    changed = bool(call.words)
    if changed:
        shifts = [] if call.flag("auto") else [_shift(call) for _ in list(call.words)]
        if len(shifts) > (most := watches.shift_count(rule)):
            raise TrackerError(f"A {rule.title} has {counted(most, 'watch', 'watches')}.")
        ids = [one.id for shift in shifts for one in shift]
        if twice := next((id for id in ids if ids.count(id) > 1), None):
            call.draft.refuse(f"{state.creatures[twice].name} can watch for {rule.watch} at most.")
        call.draft.set(watches=tuple(tuple(one.id for one in shift) for shift in shifts))
    resters = state.rest.resters if state.rest else tuple(one.id for one in state.party)
    text = watches.describe(call.state, rule, resters)
    if changed:
        call.draft.tell(text)
    else:
        call.say(text)


def _shift(call: Call) -> list[Creature]:
    word = call.take("a name")
    return [] if word.plain in ("-", "nobody") else call.resolve(word.pieces)
