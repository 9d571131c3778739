"""Rolling a monster's attacks and anyone's saves."""

from tracker.commands import blows
from tracker.commands.call import Call
from tracker.commands.registry import Topic
from tracker.commands.topics.conditions import read_save
from tracker.commands.topics.health import halved
from tracker.rules import attacks, features, glance
from tracker.rules.campaign import Offer, Reminder
from tracker.rules.errors import TrackerError
from tracker.rules.monster import Action, Damage, Save
from tracker.rules.text import listed, pick

command = Topic("Attacks and saves")


def _die(call: Call) -> attacks.D20:
    word = call.flag("adv", "advantage", "dis", "disadvantage")
    return "2d20kh1" if word[:1] == "a" else "2d20kl1" if word else "d20"


def _say_offer(call: Call) -> None:
    if call.state.offer:
        call.say(f"To apply: {attacks.outlook(call.state)}.")


@command(
    "attack WHO TARGETS [ACTION] [adv|dis]",
    "Roll a stat block's attack or breath, for one or many of a kind. The damage waits for apply.",
    "attack Ogre Rollo greatclub",
)
def attack(call: Call) -> None:
    attackers, creatures, die = call.targets(living=True), call.targets(living=True), _die(call)
    who = attackers[0]
    if other := next((one for one in attackers if one.block != who.block), None):
        raise TrackerError(f"{who.name} and {other.name} have different attacks. Take them apart.")
    actions = attacks.actions_of(call.state, who)
    choices = {one.name: one for one in reversed(actions)}
    if not choices:
        raise TrackerError(f"{who.name} has no stat block with attacks. Use roll, and then dmg.")
    name = call.phrase()
    call.done()
    action = choices[pick(name, choices, "action")] if name else actions[0]
    attacks.act(call.draft, attackers, action, creatures, die)
    _say_offer(call)


@command(
    "save [TARGETS] [ABILITY DC] [AMOUNT TYPE] [none] [adv|dis] [pass|fail]",
    "Roll saves for half damage, or with none for no damage. With no DC, the save that is due.",
    "save foes dex 15 8d6 fire",
    answers=True,
)
def save(call: Call) -> None:
    verdict, die, draft = call.flag("pass", "fail"), _die(call), call.draft
    creatures = call.targets(living=True) if call.words else []
    if not call.words:
        for reminder in _due(call, [one.id for one in creatures]):
            attacks.answer(draft, reminder, _passes(call, reminder, verdict, die))
        return
    if verdict:
        raise TrackerError(f"{verdict} answers a save that is due. For damage, use dmg and half=.")
    text = call.maybe()
    call.flag("dc")
    against = read_save(call, text if text[-1:].isdecimal() else f"{text} {call.maybe()}")
    against = Save(against.ability, against.dc, half=not call.flag("none"))
    call.flag("half")
    blow = blows.read(call)
    call.done()
    parts = tuple(Damage(*part) for part in blow.parts)
    hits = attacks.area(
        draft, Action("", damage=parts, save=against, qualities=blow.qualities), creatures, die
    )
    if any(features.resistances_left(draft[hit.target]) for hit in hits if not hit.saved):
        attacks.offer(draft, "Damage after the save", hits)
        _say_offer(call)
    else:
        attacks.land(draft, hits)


def _due(call: Call, ids: list[int]) -> list[Reminder]:
    due = [one for one in call.state.reminders if one.kind in ("concentration", "save")]
    found = [next((one for one in due if one.who == id), None) for id in ids] if ids else due[:1]
    if not any(found):
        raise TrackerError(f"No save is due. For a new one give its DC: {call.command.example}")
    return [one for one in found if one]


def _passes(call: Call, reminder: Reminder, verdict: str, die: attacks.D20) -> bool:
    if verdict:
        return verdict == "pass"
    if not reminder.save:
        raise TrackerError("That save has no DC, so say pass or fail.")
    return attacks.roll_save(call.draft, call.draft[reminder.who or 0], reminder.save, die)


def _offer(call: Call) -> Offer:
    if not call.state.offer:
        raise TrackerError("No damage is waiting. Roll some with attack.")
    return call.state.offer


@command(
    "apply [half=TARGETS]",
    "Deal the damage that is waiting. half= says who saved, overruling the tracker's rolls.",
    "apply",
    turn_bound=True,
)
def apply(call: Call) -> None:
    struck = [call.draft[hit.target] for hit in _offer(call).hits]
    if call.options or call.words:
        saved = halved(call, struck)
        attacks.count_as_saved(call.draft, saved, others_fail=True)
        names = listed(call.draft[id].name for id in sorted(saved))
        call.draft.tell(f"By the table's own dice, {names or 'nobody'} saved.")
    offer = _offer(call)
    call.draft.set(offer=None)
    if offer.public:
        call.draft.tell(f"{offer.text} lands.", offer.public)
    attacks.land(call.draft, offer.hits)


@command("resist WHO", "Use a Legendary Resistance on the save just failed.", "resist dragon")
def resist(call: Call) -> None:
    who = call.target()
    feature = features.named(who, features.LEGENDARY_RESISTANCE)
    if not feature:
        raise TrackerError(f"{who.name} has no {features.LEGENDARY_RESISTANCE}.")
    attacks.use_feature(call.draft, who.id, feature)
    _say_offer(call)


@command(
    "dismiss",
    "Drop the damage that is waiting, or else the first reminder.",
    turn_bound=True,
    answers=True,
)
def dismiss(call: Call) -> None:
    state = call.state
    if state.offer:
        call.draft.drop_offer()
    elif state.reminders:
        call.draft.forget(state.reminders[0])
        call.draft.tell(f"Dismissed: {glance.reminder(state, state.reminders[0]).rstrip('.')}.")
    else:
        raise TrackerError("Nothing is waiting.")
