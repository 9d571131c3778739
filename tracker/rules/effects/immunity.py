"""Who cannot be given a condition."""

from tracker.model.creature import Creature
from tracker.model.refusals import Immune
from tracker.model.ruleset import RuleSet
from tracker.rules.creatures import held
from tracker.rules.draft import Draft


def is_immune(rules: RuleSet, creature: Creature, name: str, by_spell: bool = False) -> bool:
    immune_to = held.defences(rules, creature).conditions
    for each in held.of(rules, creature) if by_spell else ():
        immune_to += each.definition.immune_to_spells
    return (held.defined_as(rules, name) or name.lower()) in immune_to


def check(draft: Draft, creatures: list[Creature], name: str) -> bool:
    """Refuse if all are immune. Gives whether the GM has overruled their immunity."""
    immune = tuple(target for target in creatures if is_immune(draft.rules, target, name))
    if immune and (draft.force or len(immune) == len(creatures)):
        draft.refuse(Immune(immune, name))
        return True
    return False
