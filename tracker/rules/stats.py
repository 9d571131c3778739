"""Figures that follow from a creature's scores and the game."""

from collections.abc import Iterator, Mapping

from tracker.rules import dice
from tracker.rules.creature import Creature
from tracker.rules.ruleset import RuleSet
from tracker.rules.values import ABILITIES, Ability

DESCENDING_FROM = 19

_SCORES = {f"{ability}_score": ability for ability in ABILITIES}
_NAMES = ("level", "proficiency", "max", "hit_dice", "bonus", *ABILITIES, *_SCORES)


def modifier(rules: RuleSet, creature: Creature, ability: Ability) -> int:
    table = rules.game.modifiers
    return table[min(creature.score(ability), len(table) - 1)]


def initiative_bonus(rules: RuleSet, creature: Creature) -> int:
    return modifier(rules, creature, "dex") if creature.bonus is None else creature.bonus


def save_names(rules: RuleSet) -> tuple[str, ...]:
    return (*rules.game.saves, *ABILITIES)


def save_bonus(rules: RuleSet, creature: Creature, save: str) -> int:
    if save in creature.saves:
        return creature.saves[save]
    ability = rules.game.saves.get(save, save)
    return modifier(rules, creature, ability) if ability in ABILITIES else 0


def ascending_ac(rules: RuleSet, creature: Creature) -> int | None:
    """What an attack has to reach, where a low AC is read as the old descending kind."""
    descending = rules.game.low_ac_descends and creature.ac is not None and creature.ac < 10
    return DESCENDING_FROM - (creature.ac or 0) if descending else creature.ac


def bloodied(rules: RuleSet, creature: Creature) -> bool:
    return rules.rests.bloodied and not creature.dead and 2 * creature.hp < creature.max_hp


def knocked(creature: Creature) -> str:
    """What nonlethal damage has done to it."""
    if not creature.nonlethal or creature.down or creature.nonlethal < creature.hp:
        return ""
    return "staggered" if creature.nonlethal == creature.hp else "unconscious"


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
                return creature.level
            case "proficiency":
                return dice.average(rules.game.proficiency, self)
            case "max":
                return creature.max_hp
            case "hit_dice":
                return sum(size.max for size in creature.hit_dice)
            case "bonus":
                return initiative_bonus(rules, creature)
        return creature.score(_SCORES[name])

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
