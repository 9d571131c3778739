"""Which of a creature's natural recoveries are counting."""

from msgspec import Struct

from tracker.rules import pools
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.ruleset import Recovery, RuleSet

NONLETHAL = "nonlethal"


class Mending(Struct, frozen=True):
    key: str
    rule: Recovery
    pool: str | None = None  # None heals every pool, in order.


def mendings(rules: RuleSet, creature: Creature) -> list[Mending]:
    """The recoveries that have something to bring back."""
    found = []
    if creature.nonlethal and rules.game.nonlethal and not creature.dead:
        found.append(Mending(NONLETHAL, rules.game.nonlethal))
    hp = creature.hp
    if creature.dead or not (creature.pc or creature.split) or hp >= creature.max_hp:
        return found
    for pool in creature.pools:
        if pool.hp < pools.ceiling(rules.health, creature.pools, pool):
            for label, rule in rules.health.pools[pool.name].recovery.items():
                found.append(Mending(f"{pool.name}.{label}", rule, pool.name))
    found += [Mending(f".{label}", rule) for label, rule in rules.rests.recovery.items()]
    return [one for one in found if one.rule.applies_at(hp)]


def drop_idle(draft: Draft, creature: Creature, damaged: bool = False) -> Creature:
    """Forget the counts that have nothing to bring back, and any that damage restarts."""
    if not creature.counts:
        return creature
    counts = {
        one.key: creature.counts[one.key]
        for one in mendings(draft.rules, creature)
        if one.key in creature.counts and not (damaged and one.rule.restarts_on_damage)
    }
    return creature if counts == creature.counts else draft.change(creature.id, counts=counts)
