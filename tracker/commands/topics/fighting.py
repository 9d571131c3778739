"""The turn order."""

from tracker.commands.call import Call, number
from tracker.commands.guards import no_question
from tracker.commands.registry import Topic
from tracker.rules import conditions, fights, initiative, turns
from tracker.rules.errors import TrackerError

command = Topic("Fights")


@command("fight", "Roll for whoever has no initiative, and begin round 1.")
def fight(call: Call) -> None:
    call.done()
    combat, pending = call.state.combat, call.state.pending
    if combat and not combat.fresh:
        raise TrackerError("A fight is under way. Newcomers join it; end finishes it.")
    if combat:
        call.say("The fight has begun.")
        return
    if pending and pending.encounter:
        call.draft.tell(f"Not brought to the table: {pending.encounter.text.rstrip('.')}.")
    fights.begin(call.draft)


@command(
    "next [WHO]",
    "End the turn; with a name, only if it is theirs.",
    "next",
    "n",
    for_seats=True,
    turn_bound=True,
)
def next_(call: Call) -> None:
    seated = call.session.seat is not None
    who, active = call.target() if call.words or seated else None, call.state.active
    call.done()
    if seated and (not who or not active or who.id != active.id or call.state.pending):
        raise TrackerError("There is no turn of yours to end.")
    turns.combat_of(call.draft)
    if who and (not active or who.id != active.id):
        raise TrackerError(f"It is not {who.name}'s turn.")
    no_question(call)
    turns.next_turn(call.draft)


@command("end", "End the fight, clear the dead foes away and sum up the XP.", turn_bound=True)
def end(call: Call) -> None:
    call.done()
    no_question(call)
    fights.end(call.draft)


@command(
    "init TARGETS [SCORE]",
    "Enter an initiative score, or without one roll it again.",
    "init Rollo 17",
    for_seats=True,
)
def init(call: Call) -> None:
    creatures, text, draft = call.targets(), call.maybe(), call.draft
    call.done()
    if call.session.seat is not None:
        if not text:
            raise TrackerError("Give your score, as in: init 17")
        if call.state.combat and not call.state.combat.fresh:
            raise TrackerError("The fight is under way. Ask the GM to change your initiative.")
    score = number(text, "Initiative", -1000, 1000) if text else None
    if draft.rules.game.by_side:
        sides = {one.foe for one in creatures if not one.fixed}
        whole = [one for one in call.state.table if one.foe in sides and not one.fixed]
        creatures = [one for one in creatures if one.fixed] + [o for o in whole if not o.benched]
    if score is None:
        creatures = [one for one in creatures if not one.fixed]
    else:
        for one in creatures:
            draft.tell_of(one, f"initiative {score}.")
    turns.rescore_all(draft, [one.id for one in creatures], score)
    initiative.roll(draft, [draft[one.id] for one in creatures])
    turns.reordered(draft)


@command(
    "move WHO before|after WHO", "Change a creature's place in the order.", "move Ogre after Rollo"
)
def move(call: Call) -> None:
    creature, side = call.target(), call.flag("before", "after")
    if not side:
        raise call.missing("before or after")
    beside = call.target()
    if beside.id == creature.id or beside.benched or creature.benched:
        raise TrackerError("Name two different creatures, neither of them on the bench.")
    turns.move(call.draft, creature, beside, after=side == "after")


@command("delay", "The active creature waits; act brings it back in.", turn_bound=True)
def delay(call: Call) -> None:
    no_question(call)
    turns.hold(call.draft, turns.DELAYING)


@command("ready", "The active creature readies an action, and the turn passes.", turn_bound=True)
def ready(call: Call) -> None:
    no_question(call)
    turns.hold(call.draft, turns.READY)


@command("act WHO", "One who delayed or readied steps in now.", "act Rollo", turn_bound=True)
def act(call: Call) -> None:
    turns.step_in(call.draft, call.target())


@command("react TARGETS", "Mark a reaction as used, until their next turn.", "react Ogre")
def react(call: Call) -> None:
    for one in call.targets(living=True):
        turns.react(call.draft, one.id)


@command("surprise TARGETS", "Surprised until the end of their first turn.", "surprise foes")
def surprise(call: Call) -> None:
    for one in call.targets(living=True):
        conditions.surprise(call.draft, one.id)


@command("morale", "Roll the foes' morale.")
def morale(call: Call) -> None:
    call.done()
    fights.check_morale(call.draft)
