"""What a class and level give that is kept on the creature: Hit Dice, slots and uses."""

from collections import Counter
from math import ceil, floor, inf

from msgspec import json
from msgspec.structs import replace

from tracker.model.action import Action
from tracker.model.creature import Creature, Feature, HitDice
from tracker.model.mechanics import CharacterClass
from tracker.model.ruleset import RuleSet
from tracker.notation import blanks
from tracker.notation.hit_dice import Counts
from tracker.notation.values import by_identity
from tracker.rules.creatures import figures, held
from tracker.rules.creatures.figures import at_level, classes_of

SLOT = "Slot"  # A spell slot is the ability `Slot 1`, `Slot 2` and so on.


def with_hit_dice(creature: Creature, counts: Counts) -> Creature:
    """The creature with these Hit Dice in all. Those already spent stay spent."""
    spent = {size.sides: size.max - size.left for size in creature.hit_dice}
    largest_first = sorted(counts.items(), reverse=True)
    sizes = (HitDice(die, max(0, n - spent.get(die, 0)), n) for die, n in largest_first if n)
    return replace(creature, hit_dice=tuple(sizes))


def followed(rules: RuleSet, before: Creature, after: Creature) -> Creature:
    """The creature after a change of class, level or scores. What the GM had entered stays."""
    if not (before.stats.classes or after.stats.classes):
        return after
    if {size.sides: size.max for size in after.hit_dice} in ({}, _hit_dice(rules, before)):
        after = with_hit_dice(after, _hit_dice(rules, after))
    old, new = _features(rules, before), _features(rules, after)
    features = {feature.name: feature for feature in after.features}
    for name in {**new, **old}:
        had = after.feature(name)
        if (had.max if had else 0) != (old[name].max if name in old else 0):
            continue
        if name in new:
            spent = had.max - had.left if had else 0
            features[had.name if had else name] = replace(
                new[name], left=max(0, new[name].max - spent)
            )
        elif had:
            del features[had.name]
    return replace(after, features=tuple(features.values()))


def _hit_dice(rules: RuleSet, creature: Creature) -> Counts:
    counts: Counter[int] = Counter()
    for known, level in classes_of(rules, creature):
        counts[known.hit_die] += min(level, known.most_hit_dice or level)
    return dict(+counts)


def _features(rules: RuleSet, creature: Creature) -> dict[str, Feature]:
    lasting = replace(creature, effects=())
    found: dict[str, Feature] = {}
    for known, level in classes_of(rules, creature):
        for name, feature in known.features.items():
            if feature.level <= level:
                uses = feature.uses
                if isinstance(uses, str):
                    count = max(int(uses != "0"), figures.figure(rules, lasting, uses, count=level))
                else:
                    count = at_level(uses, level)
                back = "short" if level >= (feature.short_from or inf) else feature.back
                if count > (found[name].max if name in found else 0):
                    found[name] = Feature(name, count, count, back, short_gives=feature.short_gives)
    for known, slots in _slots(rules, lasting):
        for spell_level, count in enumerate(slots, 1):
            name = f"{SLOT} {spell_level}"
            if name in found and found[name].back != known.slots_back:
                name = f"{name} ({known.slots_back} rest)"
            count += found[name].max if name in found else 0
            if count:
                found[name] = Feature(name, count, count, known.slots_back)
    return found


def _slots(rules: RuleSet, creature: Creature) -> list[tuple[CharacterClass, list[int]]]:
    casters = [
        (known, level)
        for known, level in classes_of(rules, creature)
        if known.slots and level and at_level(known.slots, level)
    ]
    sharing = [(known, level) for known, level in casters if known.caster_share]
    if len(sharing) > 1 and (table := rules.classes.get(rules.mechanics.multiclass_slots)):
        rounded = ceil if rules.mechanics.casters_round_up else floor
        together = sum(rounded(level / known.caster_share) for known, level in sharing)
        casters = [(table, together), *(pair for pair in casters if pair not in sharing)]
    found = []
    for known, level in sorted(casters, key=lambda caster: caster[0].slots_back != "long"):
        slots = list(at_level(known.slots, level))
        if known.bonus_slots and known.casts_with:
            casting = figures.modifier(rules, creature, known.casts_with)
            slots = [n + max(0, (casting - place + 3) // 4) for place, n in enumerate(slots)]
        found.append((known, slots))
    return found


def actions(rules: RuleSet, creature: Creature) -> list[Action]:
    """A later feature's action takes the place of an earlier one of the same name."""
    found = {
        feature.action.name: _at_class_level(feature.action, level)
        for known, level in classes_of(rules, creature)
        for feature in sorted(known.features.values(), key=lambda feature: feature.level)
        if feature.action and feature.level <= level
    }
    return list(found.values())


@by_identity
def _at_class_level(action: Action, level: int) -> Action:
    text = blanks.partly_filled(json.encode(action).decode(), {"count": level})
    return json.decode(text, type=Action)


def conditions_on_use(rules: RuleSet, creature: Creature) -> list[str]:
    """Its features that bring a condition, whether or not they have uses."""
    return [
        name
        for known, level in classes_of(rules, creature)
        for name, feature in known.features.items()
        if feature.level <= level
        and (definition := held.definition_of(rules, name))
        and definition.kind == "condition"
    ]


def level_for(rules: RuleSet, creature: Creature, feature: str) -> int:
    """The level of the class that gives this feature or action, or else the creature's own."""
    for known, level in classes_of(rules, creature):
        taken = (each.action.name for each in known.features.values() if each.action)
        if feature.casefold() in map(str.casefold, (*known.features, *taken)):
            return level
    return creature.stats.level


def at_total_level(classes: dict[str, int], level: int) -> dict[str, int]:
    """The same classes, with the last taken up or down so that the levels come to this."""
    result, spare = dict(classes), level - sum(classes.values())
    for name in reversed(classes):
        result[name], spare = max(0, result[name] + spare), min(0, result[name] + spare)
    first = next(iter(result), None)
    return {name: count for name, count in result.items() if count or name == first}
