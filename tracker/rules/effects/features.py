"""Named abilities with uses: spending them, and when they come back."""

from collections.abc import Collection

from msgspec.structs import replace

from tracker.model.creature import Creature, Feature
from tracker.model.events.health import (
    FeatureDefined,
    FeaturesRestored,
    FeatureUsed,
    RechargeRolled,
)
from tracker.model.intents.health import DefineFeatures, RegainFeature, UseFeature
from tracker.model.monster import Monster
from tracker.model.refusals import NoSuchFeature, NotNow, Refused, UsesLeft
from tracker.notation.values import Back
from tracker.rules.creatures import spells
from tracker.rules.draft import Draft, handles

LEGENDARY_ACTIONS = "Legendary actions"
LEGENDARY_RESISTANCE = "Legendary Resistance"


def of_monster(monster: Monster) -> tuple[Feature, ...]:
    found = {}
    if count := monster.legendary_actions:
        found[LEGENDARY_ACTIONS] = Feature(LEGENDARY_ACTIONS, count, count, "turn")
    for action in monster.actions:
        if action.spends:
            continue
        if action.recharge:
            found[action.name] = Feature(action.name, 1, 1, "recharge", action.recharge)
        elif action.uses:
            found[action.name] = Feature(action.name, action.uses, action.uses, action.back)
    found |= {feature.name: feature for feature in spells.features_of(monster)}
    if count := monster.legendary_resistances:
        found[LEGENDARY_RESISTANCE] = Feature(LEGENDARY_RESISTANCE, count, count, "dawn")
    return tuple(found.values())


def resistances_left(creature: Creature) -> int:
    feature = creature.feature(LEGENDARY_RESISTANCE)
    return feature.left if feature else 0


def put(draft: Draft, id: int, feature: Feature) -> None:
    """Add an ability, change the one of that name, or with a maximum of 0 take it away."""
    creature = draft[id]
    old = creature.feature(feature.name)
    changed = [feature if held is old else held for held in creature.features]
    if not old:
        changed.append(feature)
    draft.update(replace(creature, features=tuple(held for held in changed if held.max)))


@handles
def define(draft: Draft, intent: DefineFeatures) -> None:
    for id in intent.targets:
        for name, uses in intent.uses.items():
            old = draft[id].feature(name)
            if old or uses or len(intent.uses) == 1:
                back = intent.back or (old.back if old and old.back != "recharge" else "long")
                feature = Feature(
                    name, max(0, uses - (old.max - old.left if old else 0)), uses, back
                )
                put(draft, id, feature)
                draft.emit(FeatureDefined(draft[id], feature))


def named(creature: Creature, name: str) -> Feature:
    feature = creature.feature(name)
    if not feature:
        raise Refused(NoSuchFeature(creature, name))
    return feature


def spend(draft: Draft, id: int, feature: Feature, count: int = 1) -> None:
    """Spend uses, or with a negative count get them back."""
    if count > feature.left:
        draft.refuse(UsesLeft(draft[id], feature))
    feature = replace(feature, left=max(0, min(feature.max, feature.left - count)))
    put(draft, id, feature)
    draft.emit(FeatureUsed(draft[id], feature, count))


@handles
def regain(draft: Draft, intent: RegainFeature) -> None:
    feature = named(draft[intent.who], intent.name)
    if feature.left == feature.max:
        raise Refused(UsesLeft(draft[intent.who], feature, regaining=True))
    spend(draft, intent.who, feature, -intent.count)


def trade(draft: Draft, intent: UseFeature) -> None:
    if draft.combat:
        draft.refuse(NotNow("not in a fight"))
    spend(draft, intent.who, named(draft[intent.who], intent.name))
    for name in intent.regains:
        regain(draft, RegainFeature(intent.who, name))


def spent(creature: Creature, when: Collection[Back]) -> list[Feature]:
    return [held for held in creature.features if held.back in when and held.left < held.max]


def _refill(draft: Draft, id: int, features: list[Feature]) -> None:
    for feature in features:
        put(draft, id, replace(feature, left=feature.max))


def restore(draft: Draft, id: int, when: Collection[Back]) -> None:
    if due := spent(draft[id], when):
        _refill(draft, id, due)
        draft.emit(FeaturesRestored(draft[id], tuple(feature.name for feature in due)))
    for feature in draft[id].features if "short" in when else ():
        if regained := min(feature.short_gives, feature.max - feature.left):
            spend(draft, id, feature, -regained)


def turn_starts(draft: Draft, id: int) -> None:
    restore(draft, id, ["turn"])
    # Breath weapons of one creature that were spent together come back on one roll.
    waiting = spent(draft[id], ["recharge"])
    for needed in sorted({feature.recharge for feature in waiting}):
        group = [feature for feature in waiting if feature.recharge == needed]
        face = draft.roller.face(6)
        if face >= needed:
            _refill(draft, id, group)
        names = tuple(feature.name for feature in group)
        draft.emit(RechargeRolled(draft[id], names, face, face >= needed))
