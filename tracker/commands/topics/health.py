"""Damage, healing and dying."""

from tracker.commands import blows
from tracker.commands.call import Call
from tracker.commands.registry import Topic
from tracker.rules import conditions, damage, dying, healing, stats
from tracker.rules.campaign import Hit
from tracker.rules.creature import CARE, Condition, Creature
from tracker.rules.errors import TrackerError
from tracker.rules.rolling import Roll

command = Topic("Hit points")


@command(
    "dmg TARGETS AMOUNT [TYPE] [AMOUNT TYPE...] [crit] [magic|silver|nonlethal] [half=TARGETS]",
    "Deal damage, with one roll for all. half= names those who saved.",
    "dmg g1-4 8d6 fire half=g2",
    "damage",
    exact_dice=True,
)
def dmg(call: Call) -> None:
    creatures, draft = call.targets(living=True), call.draft
    saved = halved(call, creatures)
    blow = blows.read(call)
    if not blow.parts:
        raise call.missing("an amount")
    call.done()
    parts = []
    for formula, kind in blow.parts:
        roll = draft.roll(formula)
        parts.append((max(0, roll.total), kind))
        if roll.faces:
            draft.tell(f"Damage: {roll}.")
    for one in creatures:
        damage.hurt(draft, Hit(one.id, tuple(parts), blow.qualities, blow.crit, one.id in saved))


def halved(call: Call, creatures: list[Creature]) -> set[int]:
    ids = {one.id for one in creatures}
    if call.flag("half"):
        return ids
    word = call.word("half")
    saved = call.resolve(word.pieces) if word and word.plain != "nobody" else []
    if stray := next((one for one in saved if one.id not in ids and not one.dead), None):
        raise TrackerError(f"half= names {stray.name}, who is not among the targets.")
    return {one.id for one in saved}


def _amount(call: Call, creatures: list[Creature]) -> Roll:
    if not (text := call.phrase()):
        raise call.missing("an amount")
    call.done()
    roller = creatures[0] if len(creatures) == 1 else None
    return call.draft.roll(blows.amount(text, stats.variables(call.draft.rules, roller)), roller)


@command(
    "heal TARGETS AMOUNT|full", "Heal, with one roll for all.", "heal Rollo 2d4+2", exact_dice=True
)
def heal(call: Call) -> None:
    creatures, draft = call.targets(living=True), call.draft
    for one in creatures:
        if one.dead:
            draft.refuse(f"{one.name} is dead.")
    roll = None if call.flag("full", "max") else _amount(call, creatures)
    for one in creatures:
        owed = max(one.max_hp - one.hp, one.nonlethal)
        healing.cure(draft, one.id, roll or Roll(str(owed), owed, ()), one)


@command(
    "temp TARGETS AMOUNT",
    "Give temporary HP. The higher figure stands.",
    "temp Rollo 8",
    exact_dice=True,
)
def temp(call: Call) -> None:
    creatures = call.targets(living=True)
    roll = _amount(call, creatures)
    for one in creatures:
        healing.give_temporary(call.draft, one.id, roll)


def _dying(call: Call) -> list[Creature]:
    """Of several who are named, those who are dying. With no name, whoever has a roll due."""
    state = call.state
    due = [item.who for item in state.questions if item.kind == "dying"]
    due += [item.who for item in state.reminders if item.kind == "death"]
    if call.session.seat is not None and call.session.seat not in due:
        raise TrackerError("No death save is due from you.")
    if due and not call.words and call.session.seat is None:
        return [state.creatures[due[0] or 0]]
    named = call.targets()
    call.done()
    return [one for one in named if one.status == "dying"] or named


@command(
    "deathsave [TARGETS]",
    "Roll a death save, or Pathfinder's check to stabilise.",
    "deathsave Rollo rolled=14",
    answers=True,
    for_seats=True,
)
def deathsave(call: Call) -> None:
    for one in _dying(call):
        dying.roll(call.draft, one.id)


@command("stabilize [TARGETS]", "Stop someone dying.", "stabilize Rollo", "stabilise", answers=True)
def stabilize(call: Call) -> None:
    for one in _dying(call):
        dying.stabilize(call.draft, one.id)


@command("restore TARGETS", "A restoration spell: lingering failed saves clear.", "restore Rollo")
def restore(call: Call) -> None:
    for one in call.targets(living=True):
        dying.restore(call.draft, one.id)


@command("care TARGETS", "Long-term care, through the next spell of rest.", "care Rollo")
def care(call: Call) -> None:
    give_care(call, call.targets(living=True))


def give_care(call: Call, creatures: list[Creature]) -> None:
    if call.draft.rules.rests.care_multiplies == 1:
        raise TrackerError(f"Under {call.draft.rules.name} long-term care changes nothing.")
    for one in creatures:
        conditions.give(call.draft, one.id, Condition(CARE, until="rest"))
