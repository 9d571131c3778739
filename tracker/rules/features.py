"""Named abilities with uses: spending them, and when they come back."""

from collections.abc import Collection

from msgspec.structs import replace

from tracker.rules.creature import Creature, Feature
from tracker.rules.draft import Draft
from tracker.rules.monster import Monster
from tracker.rules.text import counted, listed

LEGENDARY_ACTIONS = "Legendary actions"
LEGENDARY_RESISTANCE = "Legendary Resistance"


def of_monster(monster: Monster) -> tuple[Feature, ...]:
    found = {}
    if count := monster.legendary_actions:
        found[LEGENDARY_ACTIONS] = Feature(LEGENDARY_ACTIONS, count, count, "turn")
    for action in monster.actions:
        if action.recharge:
            found[action.name] = Feature(action.name, 1, 1, "recharge", action.recharge)
        elif action.uses:
            found[action.name] = Feature(action.name, action.uses, action.uses, action.back)
    if count := monster.legendary_resistances:
        found[LEGENDARY_RESISTANCE] = Feature(LEGENDARY_RESISTANCE, count, count, "dawn")
    return tuple(found.values())


def named(creature: Creature, name: str) -> Feature | None:
    return next((one for one in creature.features if one.name.casefold() == name.casefold()), None)


def resistances_left(creature: Creature) -> int:
    feature = named(creature, LEGENDARY_RESISTANCE)
    return feature.left if feature else 0


def define(draft: Draft, id: int, feature: Feature) -> None:
    """Add an ability, change the one of that name, or with a maximum of 0 take it away."""
    old, held = named(draft[id], feature.name), draft[id].features
    changed = [feature if one is old else one for one in held] if old else [*held, feature]
    draft.change(id, features=tuple(one for one in changed if one.max))


def use(draft: Draft, id: int, feature: Feature, count: int = 1) -> None:
    """Spend uses, or with a negative count get them back."""
    creature = draft[id]
    if count > feature.left:
        draft.refuse(f"{creature.name} has {counted(feature.left, 'use')} of {feature.name} left.")
    left = max(0, min(feature.max, feature.left - count))
    define(draft, id, replace(feature, left=left))
    verb = "uses" if count > 0 else "regains"
    draft.tell_of(creature, f"{verb} {feature.name}, {left} of {feature.max} left.")


def restore(draft: Draft, id: int, when: Collection[str]) -> None:
    spent = [one for one in draft[id].features if one.back in when and one.left < one.max]
    for feature in spent:
        define(draft, id, replace(feature, left=feature.max))
    if spent:
        draft.tell_of(draft[id], f"regains {listed(one.name for one in spent)}.")


def waits_for_dawn(creature: Creature) -> bool:
    return any(one.back == "dawn" and one.left < one.max for one in creature.features)


def turn_starts(draft: Draft, id: int) -> None:
    restore(draft, id, ["turn"])
    # Breath weapons of one creature that were spent together come back on one roll.
    spent = [one for one in draft[id].features if one.back == "recharge" and one.left < one.max]
    for needed in sorted({one.recharge for one in spent}):
        group = [one for one in spent if one.recharge == needed]
        face = draft.roller.face(6)
        for feature in group if face >= needed else ():
            define(draft, id, replace(feature, left=feature.max))
        outcome = "recharged" if face >= needed else "not recharged"
        draft.tell_of(draft[id], f"{listed(one.name for one in group)} {outcome} (d6: {face}).")
