"""Which of a creature's natural recoveries are counting."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.ruleset import Recovery, RuleSet
from tracker.rules.creatures import pools

NONLETHAL = "nonlethal"


class DueRecovery(Struct, frozen=True):
    key: str  # Under which the creature keeps the seconds that it has waited.
    rule: Recovery
    pool: str | None = None  # None heals every pool, in order.


def mends(creature: Creature) -> bool:
    """Whether time heals it. Foes are left as the GM last saw them."""
    return creature.side != "foe" or creature.health.split


def due_for(rules: RuleSet, creature: Creature) -> list[DueRecovery]:
    """The recoveries that have something to bring back."""
    found: list[DueRecovery] = []
    health = creature.health
    if health.status == "dead":
        return found
    if health.nonlethal and rules.game.nonlethal:
        found.append(DueRecovery(NONLETHAL, rules.game.nonlethal))
    hp = creature.hp
    if not mends(creature) or hp >= creature.max_hp:
        return found
    own_rule = pools.rule_for(rules, creature)
    for pool in health.pools:
        if pool.hp < pools.ceiling(own_rule, health.pools, pool):
            for label, rule in own_rule.pools[pool.name].recovery.items():
                found.append(DueRecovery(f"{pool.name}.{label}", rule, pool.name))
    found += [DueRecovery(f".{label}", rule) for label, rule in rules.rests.recovery.items()]
    return [due for due in found if due.rule.applies_at(hp)]


def without_needless_waits(rules: RuleSet, creature: Creature, damaged: bool = False) -> Creature:
    """Drop the time counted toward recoveries that are not needed, or that damage restarts."""
    waited = creature.health.waited
    if not waited:
        return creature
    kept = {
        due.key: waited[due.key]
        for due in due_for(rules, creature)
        if due.key in waited and not (damaged and due.rule.restarts_on_damage)
    }
    return (
        creature if kept == waited else creature.with_health(replace(creature.health, waited=kept))
    )
