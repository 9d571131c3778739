"""Figures that follow from a creature's stats, its effects and the game."""

from collections.abc import Iterator, Mapping

from tracker.model.creature import Creature
from tracker.model.ruleset import RuleSet
from tracker.notation import dice
from tracker.notation.values import ABILITIES, Ability

DESCENDING_FROM = 19

_SCORES = {f"{ability}_score": ability for ability in ABILITIES}
_NAMES = ("level", "proficiency", "max", "hit_dice", "bonus", *ABILITIES, *_SCORES)


def score(creature: Creature, ability: Ability) -> int:
    lost = sum(effect.losses.get(ability, 0) for effect in creature.effects)
    return max(0, creature.stats.scores.get(ability, 10) - lost)


def drain(creature: Creature) -> int:
    return sum(effect.drain for effect in creature.effects)


def modifier(rules: RuleSet, creature: Creature, ability: Ability) -> int:
    table = rules.game.modifiers
    return table[min(score(creature, ability), len(table) - 1)]


def initiative_bonus(rules: RuleSet, creature: Creature) -> int:
    bonus = creature.stats.initiative_bonus
    return modifier(rules, creature, "dex") if bonus is None else bonus


def save_names(rules: RuleSet) -> tuple[str, ...]:
    return (*rules.game.saves, *ABILITIES)


def save_bonus(rules: RuleSet, creature: Creature, save: str) -> int:
    if save in creature.stats.saves:
        return creature.stats.saves[save]
    ability = rules.game.saves.get(save, save)
    return modifier(rules, creature, ability) if ability in ABILITIES else 0


def ascending_ac(rules: RuleSet, creature: Creature) -> int | None:
    """What an attack has to reach, where a low AC is read as the old descending kind."""
    ac = creature.stats.ac
    if ac is not None and ac < 10 and rules.game.low_ac_descends:
        return DESCENDING_FROM - ac
    return ac


def bloodied(rules: RuleSet, creature: Creature) -> bool:
    return rules.rests.bloodied and not creature.dead and 2 * creature.hp < creature.max_hp


class _Variables(Mapping[str, int]):
    """Worked out on demand, since a formula uses one or two of them."""

    def __init__(self, rules: RuleSet, creature: Creature) -> None:
        self.rules = rules
        self.creature = creature

    def __getitem__(self, name: str) -> int:
        rules, creature = self.rules, self.creature
        if name in ABILITIES:
            return modifier(rules, creature, name)
        match name:
            case "level":
                return creature.stats.level
            case "proficiency":
                return dice.average(rules.game.proficiency, self)
            case "max":
                return creature.max_hp
            case "hit_dice":
                return sum(size.max for size in creature.hit_dice)
            case "bonus":
                return initiative_bonus(rules, creature)
        return score(creature, _SCORES[name])

    def __contains__(self, name: object) -> bool:
        return name in _NAMES

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


def variables(rules: RuleSet, creature: Creature | None) -> dice.Variables:
    return _Variables(rules, creature) if creature else dice.NO_VARIABLES


def figure(rules: RuleSet, creature: Creature, formula: str) -> int:
    """A formula without dice, for this creature."""
    return dice.average(formula, _Variables(rules, creature))
