"""A creature's figures as they are now: what was entered, with its class and its effects."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.mechanics import CharacterClass
from tracker.model.ruleset import RuleSet
from tracker.notation import dice
from tracker.notation.values import ABILITIES, Ability
from tracker.rules.creatures import held, modifiers
from tracker.rules.creatures.modifiers import Applied

T = TypeVar("T")
_SCORES = {f"{ability}_score": ability for ability in ABILITIES}
_NAMES = ("level", "proficiency", "max", "hp", "hit_dice", "bonus", *ABILITIES, *_SCORES)


def entered_score(creature: Creature, ability: Ability) -> int:
    return creature.stats.scores.get(ability, 10)


def score(rules: RuleSet, creature: Creature, ability: Ability) -> int:
    total = entered_score(creature, ability)
    for effect in creature.effects:
        if effect.losses:
            total -= effect.losses.get(ability, 0)
    applied = modifiers.to_figure(rules, creature, ability)
    return max(0, modified(rules, total, applied))


def _from_table(rules: RuleSet, score: int) -> int:
    return rules.game.modifiers[min(score, len(rules.game.modifiers) - 1)]


def entered_modifier(rules: RuleSet, creature: Creature, ability: Ability) -> int:
    return _from_table(rules, entered_score(creature, ability))


def modifier(rules: RuleSet, creature: Creature, ability: Ability) -> int:
    now = score(rules, creature, ability)
    if rules.mechanics.scores_by_twos and now:
        lost = sum(effect.losses.get(ability, 0) for effect in creature.effects)
        change = now + lost - entered_score(creature, ability)  # Damage is counted by itself.
        return entered_modifier(rules, creature, ability) + int(change / 2) - lost // 2
    return _from_table(rules, now)


def shift(rules: RuleSet, creature: Creature, ability: str) -> int:
    """How far effects have moved this modifier, and with it every figure that includes it."""
    if ability not in ABILITIES:
        return 0
    if not creature.effects and ability not in held.derived(rules, creature).profile.selectors:
        return 0
    return modifier(rules, creature, ability) - entered_modifier(rules, creature, ability)


def variables_for(rules: RuleSet, applied: Applied) -> dice.Variables:
    # A change to a score is worked out from the entered scores, or it would depend on itself.
    as_entered = any(selector in ABILITIES for selector in applied.modifier.to)
    return _Variables(rules, applied.bearer, {"count": applied.count}, as_entered)


def worth(rules: RuleSet, applied: Applied) -> int:
    """Its value, or for dice their average."""
    value = dice.average(applied.modifier.value, variables_for(rules, applied))
    return value if applied.modifier.least is None else max(value, applied.modifier.least)


def stacked(rules: RuleSet, applied: Iterable[Applied]) -> list[Applied]:
    """The additions that count: all without a type, and of each type the best and the worst."""
    counted: list[Applied] = []
    extremes: dict[tuple[str, bool], Applied] = {}
    for each in applied:
        kind = each.modifier.type
        if each.modifier.mode != "add":
            continue
        if not kind or kind in rules.mechanics.types_that_stack:
            counted.append(each)
            continue
        value = worth(rules, each)
        rival = extremes.get((kind, value < 0))
        if not rival or abs(value) > abs(worth(rules, rival)):
            extremes[kind, value < 0] = each
    return [*counted, *extremes.values()]


def modified(rules: RuleSet, figure: int, applied: Sequence[Applied]) -> int:
    if not applied:
        return figure
    if fixed := [worth(rules, each) for each in applied if each.modifier.mode == "set"]:
        return min(fixed)
    figure = max([figure, *(worth(rules, e) for e in applied if e.modifier.mode == "base")])
    figure += sum(worth(rules, each) for each in stacked(rules, applied))
    return max([figure, *(worth(rules, e) for e in applied if e.modifier.mode == "at-least")])


def drain(creature: Creature) -> int:
    return sum(effect.drain for effect in creature.effects)


def hp_from_con(rules: RuleSet, creature: Creature) -> int:
    """What a change of Con has added to both its hit points and their maximum."""
    if not (rules.mechanics.con_changes_hp and creature.effects):
        return 0
    return shift(rules, creature, "con") * max(1, creature.stats.level)


def hp_from_effects(rules: RuleSet, creature: Creature) -> int:
    return modified(rules, 0, modifiers.to_figure(rules, creature, "max-hp"))


def initiative_bonus(rules: RuleSet, creature: Creature) -> int:
    bonus = creature.stats.initiative_bonus
    return (
        modifier(rules, creature, "dex") if bonus is None else bonus + shift(rules, creature, "dex")
    )


def bloodied(rules: RuleSet, creature: Creature) -> bool:
    if creature.dead:
        return False
    if rules.mechanics.bloodied_at_half:
        return 2 * creature.hp <= creature.max_hp
    return rules.rests.bloodied and 2 * creature.hp < creature.max_hp


def classes_of(rules: RuleSet, creature: Creature) -> list[tuple[CharacterClass, int]]:
    """Each class that these rules know, and its level. The first is the one that it began with."""
    levels = creature.stats.classes.items()
    return [(rules.classes[name], level) for name, level in levels if name in rules.classes]


def at_level(table: Sequence[T], level: int) -> T:
    return table[max(1, min(level, len(table))) - 1]


class _Variables(Mapping[str, int]):
    """Worked out on demand, since a formula uses one or two of them."""

    def __init__(
        self, rules: RuleSet, creature: Creature, more: dice.Variables, as_entered: bool = False
    ) -> None:
        self.more = more
        self.rules = rules
        self.creature = creature
        self.as_entered = as_entered

    def __getitem__(self, name: str) -> int:
        if name in self.more:
            return self.more[name]
        rules, creature = self.rules, self.creature
        if name in ABILITIES:
            return (entered_modifier if self.as_entered else modifier)(rules, creature, name)
        match name:
            case "level":
                return creature.stats.level
            case "proficiency":
                return dice.average(rules.game.proficiency, {"level": max(1, creature.stats.level)})
            case "max":
                return creature.max_hp
            case "hp":
                return creature.hp
            case "hit_dice":
                return sum(size.max for size in creature.hit_dice)
            case "bonus":
                return 0 if self.as_entered else initiative_bonus(rules, creature)
        ability = _SCORES[name]
        return (
            entered_score(creature, ability) if self.as_entered else score(rules, creature, ability)
        )

    def __contains__(self, name: object) -> bool:
        return name in _NAMES or name in self.more

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys((*_NAMES, *self.more)))

    def __len__(self) -> int:
        return len({*_NAMES, *self.more})


def variables(rules: RuleSet, creature: Creature | None, **more: int) -> dice.Variables:
    """Its figures, and `more`, which go before any of the same name."""
    return _Variables(rules, creature, more) if creature else more


def figure(rules: RuleSet, creature: Creature, formula: str, **more: int) -> int:
    """A formula without dice, for this creature."""
    return dice.average(formula, _Variables(rules, creature, more))


def without_secrets(creature: Creature) -> Creature:
    """As its player knows it."""
    if not any(effect.secret for effect in creature.effects):
        return creature
    return replace(creature, effects=tuple(e for e in creature.effects if not e.secret))


def scored(rules: RuleSet, creature: Creature) -> list[Ability]:
    """The abilities whose scores were entered, or have been changed."""
    changed = (
        ability
        for ability in ABILITIES
        if ability not in creature.stats.scores
        and creature.effects
        and score(rules, creature, ability) != 10
    )
    return list(dict.fromkeys([*creature.stats.scores, *changed]))
