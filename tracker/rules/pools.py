"""The arithmetic of hit point pools: their sizes, and the order of losing and regaining them."""

from collections import ChainMap
from collections.abc import Iterable

from msgspec.structs import replace

from tracker.rules import dice, stats
from tracker.rules.creature import Creature, Pool
from tracker.rules.ruleset import Health, PoolRule, RuleSet

Pools = tuple[Pool, ...]

_ONE_POOL = Health({"hp": PoolRule()}, ("hp",), ("hp",))


def model(rules: RuleSet, creature: Creature) -> Health:
    return rules.health if creature.pc or creature.split else _ONE_POOL


def settled_sizes(health: Health) -> dict[str, str]:
    """The formula of each pool whose size is settled once, not a share of the maximum."""
    return {
        name: pool.size
        for name, pool in health.pools.items()
        if pool.size and "max" not in dice.names(dice.parse(pool.size))
    }


def full(rules: RuleSet, creature: Creature) -> Pools:
    """The creature's pools with no damage."""
    health, exhaustion = model(rules, creature), rules.game.exhaustion
    total = max(0, creature.base_max - creature.drain)
    if exhaustion and creature.exhaustion >= exhaustion.halves_maximum:
        total = max(total // 2, min(total, 1))
    variables = ChainMap({"max": total}, stats.variables(rules, creature))  # type: ignore[arg-type]
    sizes, spare, left = {}, health.damage_order[0], total
    settled = settled_sizes(health)
    for name in health.heal_order:
        formula = health.pools[name].size
        if formula is None:
            size, spare = 0, name
        else:
            size = creature.sizes[name] if name in settled else dice.average(formula, variables)
        sizes[name] = max(0, min(size, left))
        left -= sizes[name]
    sizes[spare] += left
    return capped(health, (Pool(name, sizes[name], sizes[name]) for name in health.damage_order))


def ceiling(health: Health, pools: Pools, pool: Pool) -> int:
    """As high as this pool can be while the others stay as they are."""
    limit = health.pools[pool.name].never_above
    if limit is None:
        return pool.max
    return min(pool.max, max(0, next(other.hp for other in pools if other.name == limit)))


def capped(health: Health, pools: Iterable[Pool]) -> Pools:
    whole = tuple(pools)
    return tuple(replace(pool, hp=min(pool.hp, ceiling(health, whole, pool))) for pool in whole)


def take(rules: RuleSet, creature: Creature, amount: int, crit: bool = False) -> tuple[Pools, int]:
    """The pools after damage, and the damage left over once the creature is down."""
    health = model(rules, creature)
    pools = {pool.name: pool for pool in creature.pools}
    first = [name for name in pools if crit and health.pools[name].takes_crits]
    for name in [*first, *(name for name in pools if name not in first)]:
        lost = min(amount, max(0, pools[name].hp))
        pools[name] = replace(pools[name], hp=pools[name].hp - lost)
        amount -= lost
        if health.pools[name].vital:
            break
    if rules.game.bleeding:
        last = pools[health.damage_order[-1]]
        pools[last.name] = replace(last, hp=last.hp - amount)
    return capped(health, pools.values()), amount


def fill(rules: RuleSet, creature: Creature, amount: int, only: str | None = None) -> Pools:
    """The pools after healing: all of them in order, or `only` one."""
    health = model(rules, creature)
    pools = {pool.name: pool for pool in creature.pools}
    owed = [pool.name for pool in creature.pools if pool.hp < 0]
    for name in [only] if only else dict.fromkeys([*owed, *health.heal_order]):
        pool = pools[name]
        gained = max(0, min(amount, ceiling(health, tuple(pools.values()), pool) - pool.hp))
        pools[name] = replace(pool, hp=pool.hp + gained)
        amount -= gained
    return tuple(pools.values())


def at(rules: RuleSet, creature: Creature, hp: int) -> Pools:
    """The pools with this many HP in all, as if the rest had been lost in one blow."""
    whole = replace(creature, pools=full(rules, creature))
    return take(rules, whole, max(0, whole.hp - hp))[0]


def resized(rules: RuleSet, creature: Creature) -> Pools:
    """The pools after a change to the maximum, or to how it is divided."""
    health, new = model(rules, creature), full(rules, creature)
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
    rule = model(rules, creature).pools
    return creature.hp <= 0 or any(pool.hp <= 0 for pool in creature.pools if rule[pool.name].vital)


def changes(before: Creature, after: Creature) -> str:
    """`12 → 5`, or `Bruises 15 → 0, Wounds 26 → 11`."""
    if len(before.pools) != len(after.pools) or len(after.pools) == 1 or before.hp == after.hp:
        return f"{before.hp} → {after.hp}" if before.hp != after.hp else f"stays at {after.hp}"
    pairs = zip(before.pools, after.pools, strict=True)
    return ", ".join(f"{b.name.title()} {a.hp} → {b.hp}" for a, b in pairs if a.hp != b.hp)


def summary(creature: Creature) -> str:
    """`41/51 HP`, with each pool where there are several."""
    whole = f"{creature.hp}/{creature.max_hp} HP"
    if len(creature.pools) == 1:
        return whole
    return f"{whole} ({', '.join(f'{p.name.title()} {p.hp}/{p.max}' for p in creature.pools)})"
