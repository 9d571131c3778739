"""Named abilities with uses."""

from typing import cast

from tracker.commands.call import Call, number
from tracker.commands.registry import Topic
from tracker.rules import attacks, features
from tracker.rules.creature import Back, Creature, Feature
from tracker.rules.errors import TrackerError
from tracker.rules.text import pick, starting_with

command = Topic("Abilities")

_RETURNS = {
    "short": "after a Short Rest",
    "long": "after a Long Rest",
    "extended": "after an Extended Rest",
    "dawn": "at dawn",
    "turn": "each turn",
    "never": "never",
}


def _back(call: Call) -> Back | None:
    word = call.option("back") or call.flag(*_RETURNS)
    return cast(Back, pick(word, _RETURNS, "back=")) if word else None


def _define(call: Call, creature: Creature, name: str, uses: int, back: Back | None) -> None:
    old = features.named(creature, name)
    back = back or (old.back if old and old.back in _RETURNS else "long")
    left = max(0, uses - (old.max - old.left if old else 0))
    features.define(call.draft, creature.id, Feature(name, left, uses, back))
    text = f"{name} {left}/{uses}, back {_RETURNS[back]}." if uses else f"no more {name}."
    call.draft.tell_of(creature, text)


@command(
    "ability TARGETS NAME USES [short|long|extended|dawn|turn|never]",
    "Give an ability with uses, and say when they return. 0 uses takes it away.",
    "ability Rollo Rage 3 long",
)
def ability(call: Call) -> None:
    creatures, first = call.targets(), call.take("a name")
    back = _back(call)
    if not call.words:
        raise call.missing("a number of uses")
    uses = number(call.words.pop().text, "The uses", 0, 1000)
    call.words.insert(0, first)
    name = call.name("a name")
    for one in creatures:
        _define(call, one, name, uses, back)


@command("slots TARGETS N... [short]", "Give spell slots, from level 1 up.", "slots Svara 4 3 2")
def slots(call: Call) -> None:
    creatures, back = call.targets(), _back(call)
    counts = [number(one, "Slots", 0, 99) for one in call.phrase().replace(",", " ").split()]
    if not 1 <= len(counts) <= 10:
        raise call.missing("a number for each spell level, up to ten")
    for one in creatures:
        for level, count in enumerate(counts, 1):
            if count or features.named(one, f"Slot {level}"):
                _define(call, one, f"Slot {level}", count, back)


def _name_and_count(call: Call, names: list[str]) -> tuple[str, int]:
    """A closing number is a count, unless it is part of the name, as in Slot 2."""
    times = call.matching(r"x([0-9]+)")
    text = call.name("an ability")
    head, _, tail = text.rpartition(" ")
    if head and tail.isdecimal() and not times and not starting_with(text, names):
        name = pick(head, names, "ability")
        if head[-1].isdecimal() or not name[-1].isdecimal():
            return name, number(tail, "The count", 1)
    return pick(text, names, "ability"), number(times[1], "The count", 1) if times else 1


@command(
    "use WHO ABILITY [N]",
    "Spend uses of an ability, or take a monster's action that has no target.",
    "use Rollo Rage",
    for_seats=True,
)
def use(call: Call) -> None:
    who = call.target()
    block = call.state.blocks.get(who.block) if call.session.seat is None else None
    actions = {one.name: one for one in block.actions if one.kind != "trait"} if block else {}
    name, count = _name_and_count(call, [*{one.name: 0 for one in who.features} | actions])
    if name in actions:
        attacks.act(call.draft, [who], actions[name], [], "d20")
    elif feature := features.named(who, name):
        attacks.use_feature(call.draft, who.id, feature, count)


@command("regain WHO ABILITY [N]", "Get uses back.", "regain Rollo Rage")
def regain(call: Call) -> None:
    who = call.target()
    name, count = _name_and_count(call, [one.name for one in who.features])
    feature = features.named(who, name)
    if not feature or feature.left == feature.max:
        raise TrackerError(f"{who.name} has every use of {name}.")
    features.use(call.draft, who.id, feature, -count)
