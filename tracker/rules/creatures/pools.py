"""The arithmetic of hit point pools: their sizes, and the order of losing and regaining them."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.model.creature import Creature, Pool
from tracker.model.ruleset import HealthRule, PoolRule, RuleSet
from tracker.notation import dice
from tracker.rules.creatures import figures

Pools = tuple[Pool, ...]

_ONE_POOL = HealthRule({"hp": PoolRule()}, ("hp",), ("hp",))


def rule_for(rules: RuleSet, creature: Creature) -> HealthRule:
    return rules.health if creature.pc or creature.health.split else _ONE_POOL


def settled_sizes(health: HealthRule) -> dict[str, str]:
    """The formula of each pool whose size is settled once, not a share of the maximum."""
    return {
        name: pool.size
        for name, pool in health.pools.items()
        if pool.size and "max" not in dice.names(dice.parse(pool.size))
    }


def full(rules: RuleSet, creature: Creature) -> Pools:
    """The creature's pools with no damage."""
    health, exhaustion = rule_for(rules, creature), rules.game.exhaustion
    total = creature.health.base_max + figures.hp_from_effects(rules, creature)
    total = max(min(total, 1), total + figures.hp_from_con(rules, creature))
    total = max(0, total - figures.drain(creature))
    halves_at = exhaustion and exhaustion.halves_maximum
    if halves_at and creature.health.exhaustion >= halves_at:
        total = max(total // 2, min(total, 1))
    variables = figures.variables(rules, creature, max=total)
    sizes, spare, left = {}, health.damage_order[0], total
    settled = settled_sizes(health)
    for name in health.heal_order:
        formula = health.pools[name].size
        if formula is None:
            size, spare = 0, name
        else:
            size = (
                creature.health.sizes[name] if name in settled else dice.average(formula, variables)
            )
        sizes[name] = max(0, min(size, left))
        left -= sizes[name]
    sizes[spare] += left
    return capped(health, (Pool(name, sizes[name], sizes[name]) for name in health.damage_order))


def ceiling(health: HealthRule, pools: Pools, pool: Pool) -> int:
    """As high as this pool can be while the others stay as they are."""
    limit = health.pools[pool.name].never_above
    if limit is None:
        return pool.max
    return min(pool.max, max(0, next(other.hp for other in pools if other.name == limit)))


def capped(health: HealthRule, pools: Iterable[Pool]) -> Pools:
    whole, found = tuple(pools), []
    for pool in whole:
        highest = ceiling(health, whole, pool)
        found.append(pool if pool.hp <= highest else replace(pool, hp=highest))
    return tuple(found)


def take(rules: RuleSet, creature: Creature, amount: int, crit: bool = False) -> tuple[Pools, int]:
    """The pools after damage, and the damage left over once the creature is down."""
    health, pools = rule_for(rules, creature), list(creature.health.pools)
    order: Iterable[tuple[int, Pool]] = enumerate(creature.health.pools)
    if crit:
        order = sorted(order, key=lambda placed: not health.pools[placed[1].name].takes_crits)
    for place, pool in order:
        lost = min(amount, max(0, pool.hp))
        pools[place] = Pool(pool.name, pool.hp - lost, pool.max)
        amount -= lost
        if health.pools[pool.name].vital:
            break
    if rules.game.bleeding:
        pools[-1] = replace(pools[-1], hp=pools[-1].hp - amount)
    return capped(health, pools), amount


def fill(rules: RuleSet, creature: Creature, amount: int, only: str | None = None) -> Pools:
    """The pools after healing: all of them in order, or `only` one."""
    health = rule_for(rules, creature)
    pools = {pool.name: pool for pool in creature.pools}
    owed = [pool.name for pool in creature.pools if pool.hp < 0]
    for name in [only] if only else dict.fromkeys([*owed, *health.heal_order]):
        pool = pools[name]
        gained = max(0, min(amount, ceiling(health, tuple(pools.values()), pool) - pool.hp))
        pools[name] = replace(pool, hp=pool.hp + gained)
        amount -= gained
    return tuple(pools.values())


def at(rules: RuleSet, creature: Creature, hp: int) -> Pools:
    """The pools with this many HP in all, as if the rest had been lost in one hit."""
    whole = creature.with_pools(full(rules, creature))
    return take(rules, whole, max(0, whole.hp - hp))[0]


def resized(rules: RuleSet, creature: Creature) -> Pools:
    """The pools after a change to the maximum, or to how it is divided."""
    health, new = rule_for(rules, creature), full(rules, creature)
    if [pool.name for pool in new] != [pool.name for pool in creature.pools]:
        return at(rules, creature, sum(pool.max for pool in new) - creature.max_hp + creature.hp)
    pools = []
    for old, pool in zip(creature.pools, new, strict=True):
        hp = old.hp + pool.max - old.max if health.new_maximum_keeps == "damage" else old.hp
        if creature.dead:
            hp = min(hp, old.hp)
        may_owe = rules.game.bleeding and pool is new[-1]
        pools.append(replace(pool, hp=hp if may_owe else max(0, hp)))
    return capped(health, pools)


def emptied(rules: RuleSet, creature: Creature) -> bool:
    for pool in creature.health.pools:
        if pool.hp <= 0 and rule_for(rules, creature).pools[pool.name].vital:
            return True
    return creature.hp <= 0
