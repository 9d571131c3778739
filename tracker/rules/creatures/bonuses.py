"""What a creature brings to a roll before any effect's modifier. Entered figures go first."""

from msgspec import Struct

from tracker.model.action import TWO_HANDED, Action
from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.mechanics import CharacterClass
from tracker.model.ruleset import DESCENDING_FROM, RuleSet
from tracker.notation import dice
from tracker.notation.values import ABILITIES, Ability
from tracker.rules.creatures import figures, modifiers
from tracker.rules.creatures.figures import at_level, classes_of
from tracker.rules.creatures.modifiers import Circumstances


class SaveBasis(Struct, frozen=True):
    bonus: int = 0
    target: int | None = None  # The number to reach, where saves are those.
    guessed: bool = False
    untrained: bool = False  # It is neither entered nor proficient.


def save_names(rules: RuleSet) -> tuple[str, ...]:
    return (*rules.game.saves, *ABILITIES)


def save_spellings(rules: RuleSet, save: str) -> list[str]:
    """Each name of this save, the one that tables use first."""
    same = rules.mechanics.same_saves
    main = same.get(save, save)
    return [main, *(name for name in same if same[name] == main)]


def _tables_of(rules: RuleSet, creature: Creature) -> list[tuple[CharacterClass, int]]:
    """The classes that its saves and its attack go by."""
    if not creature.stats.level and (untrained := rules.mechanics.level_zero_class):
        return [(rules.classes[untrained], 1)]
    return classes_of(rules, creature)


def save_basis(rules: RuleSet, creature: Creature, save: str) -> SaveBasis:
    stats, names = creature.stats, save_spellings(rules, save)
    entered = next((stats.saves[name] for name in names if name in stats.saves), None)
    classes = _tables_of(rules, creature)
    if rules.mechanics.saves_are_targets and save in rules.game.saves:
        if entered is not None:
            return SaveBasis(target=entered)
        stand_in = rules.classes.get(rules.mechanics.monster_class)
        tables = classes or ([(stand_in, stats.level)] if stand_in else [])
        targets = [at_level(c.saves[names[0]], level) for c, level in tables if names[0] in c.saves]
        return SaveBasis(target=min(targets, default=None), guessed=creature.pc and not classes)
    ability = rules.game.saves.get(save, save)
    if entered is not None:
        return SaveBasis(entered + figures.shift(rules, creature, ability))
    bonus = figures.modifier(rules, creature, ability) if ability in ABILITIES else 0
    bonus += sum(at_level(c.saves[save], level) for c, level in classes if save in c.saves)
    is_proficient = bool(classes) and save in classes[0][0].proficient_saves
    if is_proficient:
        bonus += figures.figure(rules, creature, "proficiency")
    # A stat block lists each save that is more than the modifier, where saves go by ability.
    is_complete = bool(creature.monster) and save in stats.scores
    return SaveBasis(bonus, guessed=not classes and not is_complete, untrained=not is_proficient)


def ability_for(rules: RuleSet, skill: str) -> Ability:
    return skill if skill in ABILITIES else rules.mechanics.skills[skill]


def check_selectors(rules: RuleSet, skill: str) -> tuple[str, ...]:
    selectors = ("check", f"check.{ability_for(rules, skill)}")
    return selectors if skill in ABILITIES else (*selectors, "skill", f"skill.{skill}")


def check_tags(creature: Creature, skill: str) -> set[str]:
    is_entered = skill in creature.stats.skills or skill in creature.stats.figures
    return set() if is_entered else {"untrained"}


def check_bonus(rules: RuleSet, creature: Creature, skill: str) -> int:
    ability = ability_for(rules, skill)
    if skill in creature.stats.skills:
        return creature.stats.skills[skill] + figures.shift(rules, creature, ability)
    if skill in creature.stats.figures:  # Its passive score is all that was entered.
        return creature.stats.figures[skill] - 10 + figures.shift(rules, creature, ability)
    return figures.modifier(rules, creature, ability)


def passive(state: State, creature: Creature, skill: str) -> int:
    rules = state.rules
    if skill in creature.stats.figures:
        base = creature.stats.figures[skill] + figures.shift(
            rules, creature, ability_for(rules, skill)
        )
    else:
        base = 10 + check_bonus(rules, creature, skill)
    selectors = (*check_selectors(rules, skill), "passive", f"passive.{skill}")
    applied = modifiers.to_roll(
        state, creature, selectors, Circumstances(frozenset(check_tags(creature, skill)))
    )
    edge = bool(modifiers.named(applied, "advantage")) - bool(
        modifiers.named(applied, "disadvantage")
    )
    steady = [each for each in applied if not dice.is_rolled(each.modifier.value)]
    return figures.modified(rules, base, steady) + edge * rules.mechanics.passive_advantage


def spell_dc(rules: RuleSet, creature: Creature) -> int | None:
    dc = creature.stats.figures.get("dc")
    abilities = [c.casts_with for c, _ in classes_of(rules, creature) if c.casts_with]
    if dc is None and abilities and rules.mechanics.spell_dc:
        casting = max(figures.modifier(rules, creature, ability) for ability in abilities)
        dc = figures.figure(rules, creature, rules.mechanics.spell_dc, casting=casting)
    return None if dc is None else dc + spell_dc_bonus(rules, creature)


def spell_dc_bonus(rules: RuleSet, creature: Creature) -> int:
    return figures.modified(rules, 0, modifiers.to_figure(rules, creature, "spell-dc"))


def base_attack(rules: RuleSet, creature: Creature) -> int:
    """Its bonus to hit, before any ability."""
    if "thac0" in creature.stats.figures:
        return DESCENDING_FROM - creature.stats.figures["thac0"]
    if "bab" in creature.stats.figures:
        return creature.stats.figures["bab"]
    return attack_by_level(rules, creature)


def attack_by_level(rules: RuleSet, creature: Creature) -> int:
    if not any(known.attack for known in rules.classes.values()):
        return figures.figure(rules, creature, "proficiency")
    return sum(at_level(c.attack, level) for c, level in _tables_of(rules, creature) if c.attack)


def manoeuvre_bonus(rules: RuleSet, creature: Creature) -> int:
    strength = figures.entered_modifier(rules, creature, "str")
    return creature.stats.figures.get("cmb", base_attack(rules, creature) + strength)


def to_damage(rules: RuleSet, action: Action, modifier: int) -> int:
    """What Str or Dex of this modifier adds to a weapon's damage."""
    if action.ranged:
        return modifier if rules.mechanics.dex_adds_to_damage else 0
    has_both_hands = rules.mechanics.two_hands_add_half and TWO_HANDED in action.qualities
    return modifier + max(0, modifier // 2) if has_both_hands else modifier
