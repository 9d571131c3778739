"""The pools whose size is settled once, such as Body, and how they follow other changes."""

import re

from msgspec.structs import replace

from tracker.model.creature import Creature, blank_creature
from tracker.model.ruleset import RuleSet
from tracker.notation import dice
from tracker.rules.creatures import figures, pools
from tracker.rules.rolls.roller import Roller


def size_formula(creature: Creature, formula: str) -> str:
    die = creature.health.body_die
    return re.sub(r"d[0-9]+", f"d{die}", formula, count=1) if die else formula


def lasting_variables(rules: RuleSet, creature: Creature) -> dice.Variables:
    """A score that is lost for a while does not change the size of a pool."""
    return figures.variables(rules, replace(creature, effects=()))


def with_sizes(rules: RuleSet, roller: Roller, creature: Creature) -> Creature:
    """The creature with each pool worked out or rolled whose size is not settled yet."""
    sizes = dict(creature.health.sizes)
    for name, formula in pools.settled_sizes(pools.rule_for(rules, creature)).items():
        if name not in sizes:
            roll = roller.roll(size_formula(creature, formula), lasting_variables(rules, creature))
            sizes[name] = max(1, roll.total)
    return creature.with_health(replace(creature.health, sizes=sizes))


def settled_total(rules: RuleSet, creature: Creature) -> int:
    names = pools.settled_sizes(pools.rule_for(rules, creature))
    return sum(creature.health.sizes[name] for name in names)


def needs_refitting(rules: RuleSet, before: Creature, after: Creature) -> bool:
    """Whether anything has changed on which the size of a pool can depend."""
    was, now = before.health, after.health
    return (
        (was.base_max, was.exhaustion, was.split) != (now.base_max, now.exhaustion, now.split)
        or was.sizes != now.sizes
        or before.side != after.side
        or before.stats is not after.stats
        or (
            before.effects is not after.effects
            and _from_effects(rules, before) != _from_effects(rules, after)
        )
    )


def _from_effects(rules: RuleSet, creature: Creature) -> tuple[int, ...]:
    con, other = figures.hp_from_con(rules, creature), figures.hp_from_effects(rules, creature)
    return figures.drain(creature), con, other


def refitted(rules: RuleSet, roller: Roller, before: Creature, after: Creature) -> Creature:
    """After a change of scores, sizes or the maximum, the pools follow and the damage stays."""
    rule, old_sizes, sizes = (
        pools.rule_for(rules, after),
        before.health.sizes,
        dict(after.health.sizes),
    )
    for name, formula in pools.settled_sizes(rule).items():
        if not dice.is_rolled(formula) and sizes.get(name) == old_sizes.get(name):
            old, new = (
                max(1, dice.average(formula, lasting_variables(rules, creature)))
                for creature in (before, after)
            )
            if sizes.get(name) == old:  # Otherwise the GM has chosen a figure of their own.
                sizes[name] = new
    after = with_sizes(rules, roller, after.with_health(replace(after.health, sizes=sizes)))
    maximum, sizes = after.health.base_max, after.health.sizes
    if maximum == before.health.base_max:
        grown = sum(size - old_sizes.get(name, size) for name, size in sizes.items())
        if grown and rule.class_hp in ("on-top", "ignored"):
            maximum = max(1, maximum + grown)
        elif grown and rule.class_hp == "raised":
            maximum = max(maximum, settled_total(rules, after))
    after = after.with_health(replace(after.health, base_max=maximum))
    resized = after.with_pools(pools.resized(rules, after))
    (_, old_con, old_other), (_, con, other) = (_from_effects(rules, c) for c in (before, after))
    moved = con - old_con + max(0, max(0, other) - max(0, old_other))
    if rules.mechanics.con_changes_hp:
        # There, a penalty to the maximum moves hit points as Con does.
        moved += min(0, other) - min(0, old_other)
    if not moved or after.dead:
        return resized
    if rule.new_maximum_keeps == "damage":
        # What an empty pool cannot lose comes off the next, so that the sum is as in the game.
        too_many = resized.hp - (after.hp + moved) if moved < 0 else 0
        return resized.with_pools(pools.take(rules, resized, max(0, too_many))[0])
    return resized.with_pools(pools.at(rules, resized, min(after.hp + moved, resized.max_hp)))


def build(rules: RuleSet, creature: Creature) -> str:
    """The rule set's word for the physique that the finished Body suggests."""
    rule = pools.rule_for(rules, creature)
    for name, formula in pools.settled_sizes(rule).items():
        if words := rule.pools[name].builds:
            # Against an ordinary person's roll, whatever this one's die and Con.
            low, high = dice.bounds(formula, figures.variables(rules, blank_creature("")))
            size = creature.health.sizes[name]
            share = (2 * (size - low) + 1) * len(words) // (2 * (high - low + 1))
            return words[max(0, min(share, len(words) - 1))]
    return ""
