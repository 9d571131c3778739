"""Working out a character's hit points: when made, on a new level, and under new rules."""

import re

from msgspec.structs import replace

from tracker.rules import dice, pools, stats, status
from tracker.rules.creature import Creature, HitDice
from tracker.rules.draft import Draft
from tracker.rules.errors import TrackerError
from tracker.rules.monster import Sheet
from tracker.rules.ruleset import RuleSet

STAND_IN_HP = 10


def _size_formula(creature: Creature, formula: str) -> str:
    if not creature.body_die:
        return formula
    return re.sub(r"d[0-9]+", f"d{creature.body_die}", formula, count=1)


def _unharmed(creature: Creature) -> Creature:
    """A score that is lost for a while does not change the size of a pool."""
    return replace(creature, conditions=())


def _figured(rules: RuleSet, creature: Creature, formula: str) -> int:
    return max(1, stats.figure(rules, _unharmed(creature), formula))


def _is_rolled(formula: str) -> bool:
    return bool(dice.throws(dice.parse(formula)))


def with_sizes(draft: Draft, creature: Creature) -> Creature:
    """Work out or roll each pool, such as Body, whose size is not settled yet."""
    sizes = dict(creature.sizes)
    for name, formula in pools.settled_sizes(pools.model(draft.rules, creature)).items():
        if name not in sizes:
            roll = draft.roll(_size_formula(creature, formula), _unharmed(creature))
            sizes[name] = max(1, roll.total)
    return replace(creature, sizes=sizes)


def _settled_total(rules: RuleSet, creature: Creature) -> int:
    return sum(creature.sizes[name] for name in pools.settled_sizes(pools.model(rules, creature)))


def _hit_die(draft: Draft, creature: Creature, sides: int, full: bool = False) -> int:
    face = sides if full else draft.roller.face(sides)
    return max(1, face + stats.modifier(draft.rules, creature, "con"))


def made(draft: Draft, creature: Creature, class_hp: int | None) -> Creature:
    """A new creature at full health. Body is rolled first, and then any class HP."""
    health = pools.model(draft.rules, creature)
    creature = with_sizes(draft, creature)
    settled = _settled_total(draft.rules, creature)
    if class_hp is None:
        sides = [size.sides for size in creature.hit_dice for _ in range(size.max)]
        rolled = [] if health.class_hp == "ignored" else enumerate(sides)
        class_hp = sum(
            _hit_die(draft, creature, die, health.first_die_full and not n) for n, die in rolled
        )
    total = {
        "includes": class_hp or settled,
        "raised": max(class_hp, settled),
        "on-top": class_hp + settled,
        "ignored": settled,
    }[health.class_hp]
    return _whole(draft.rules, creature, total or STAND_IN_HP)


def _whole(rules: RuleSet, creature: Creature, total: int) -> Creature:
    creature = replace(creature, base_max=total)
    return replace(creature, pools=pools.full(rules, creature))


def refitted(draft: Draft, before: Creature, after: Creature) -> Creature:
    """After a change of scores, sizes or rules: the pools follow, and the damage stays."""
    rules, health = draft.rules, pools.model(draft.rules, after)
    sizes = dict(after.sizes)
    for name, formula in pools.settled_sizes(health).items():
        if not _is_rolled(formula) and sizes.get(name) == before.sizes.get(name):
            old, new = (_figured(rules, one, formula) for one in (before, after))
            if sizes.get(name) == old:  # Otherwise the GM has chosen a figure of their own.
                sizes[name] = new
    after = with_sizes(draft, replace(after, sizes=sizes))
    if after.base_max == before.base_max and after.sizes != before.sizes:
        grown = sum(size - before.sizes.get(name, size) for name, size in after.sizes.items())
        if health.class_hp in ("on-top", "ignored"):
            after = replace(after, base_max=max(1, after.base_max + grown))
        elif health.class_hp == "raised" and grown:
            after = replace(after, base_max=max(after.base_max, _settled_total(rules, after)))
    return replace(after, pools=pools.resized(rules, after))


def with_hit_dice(creature: Creature, counts: dict[int, int]) -> Creature:
    """With these Hit Dice in all; those already spent stay spent."""
    spent = {size.sides: size.max - size.left for size in creature.hit_dice}
    sizes = (HitDice(die, max(0, n - spent.get(die, 0)), n) for die, n in sorted(counts.items()))
    return replace(creature, hit_dice=tuple(sizes)[::-1])


def level_up(draft: Draft, id: int, gain: int | None, sides: int | None) -> None:
    before = draft[id]
    counts = {size.sides: size.max for size in before.hit_dice}
    sides = sides or (next(iter(counts)) if len(counts) == 1 else None)
    health = pools.model(draft.rules, before)
    if health.class_hp == "ignored":
        gain = 0
    elif gain is None and sides:
        gain = _hit_die(draft, before, sides)
    elif gain is None:
        raise TrackerError(f"Say what {before.name} gains: a hit die, such as d8, or hp=5.")
    after = with_hit_dice(before, counts | ({sides: counts.get(sides, 0) + 1} if sides else {}))
    after = replace(after, level=before.level + 1, base_max=before.base_max + gain)
    after = replace(after, pools=pools.resized(draft.rules, after))
    if health.new_maximum_keeps == "hp" and before.status == "up":
        after = replace(after, pools=pools.fill(draft.rules, after, after.max_hp - before.max_hp))
    text = f"level {after.level}, {gain} more HP. Now {pools.summary(after)}."
    status.settle_saying(draft, before, after, text)


def from_sheet(draft: Draft, creature: Creature, sheet: Sheet) -> Creature:
    """A character brought in line with a file. One already on the table keeps their current HP."""
    after = replace(
        with_hit_dice(creature, sheet.hit_dice) if sheet.hit_dice else creature,
        ac=creature.ac if sheet.ac is None else sheet.ac,
        bonus=creature.bonus if sheet.bonus is None else sheet.bonus,
        level=sheet.level or sum(sheet.hit_dice.values()) or creature.level,
        scores=creature.scores | sheet.scores,
        saves=creature.saves | sheet.saves,
        defences=sheet.defences if sheet.defences != type(sheet.defences)() else creature.defences,
        note=creature.note or sheet.note,
    )
    if creature.id:
        after = replace(after, base_max=sheet.max_hp or after.base_max)
        if after.base_max == creature.base_max:
            return after
        return replace(after, pools=pools.at(draft.rules, after, creature.hp))
    total = sheet.max_hp or sheet.hp
    if not total or total < 1:
        return made(draft, after, None)
    after = _whole(draft.rules, with_sizes(draft, after), total)
    return (
        after if sheet.hp is None else replace(after, pools=pools.at(draft.rules, after, sheet.hp))
    )


def build(rules: RuleSet, creature: Creature) -> str:
    """A word for the physique that the Body roll suggests."""
    health = pools.model(rules, creature)
    for name, formula in pools.settled_sizes(health).items():
        if words := health.pools[name].builds:
            variables = stats.variables(rules, _unharmed(creature))
            low, high = dice.bounds(_size_formula(creature, formula), variables)
            share = (2 * (creature.sizes[name] - low) + 1) * len(words) // (2 * (high - low + 1))
            return words[max(0, min(share, len(words) - 1))]
    return ""


def switch_rules(draft: Draft, rules: RuleSet) -> None:
    state, kinds = draft.state, rules.rests.kinds
    draft.set(
        rules=rules,
        supplies=rules.rests.supplies | state.supplies,
        spending=state.spending if state.spending and state.spending.kind in kinds else None,
        broken=state.broken if state.broken and state.broken.kind in kinds else None,
    )
    for before in state.table:
        after = _with_new_pools(draft, state.rules, before, _with_known_marks(rules, before))
        changed = pools.summary(after) != pools.summary(before)
        status.settle_saying(draft, before, after, f"now {pools.summary(after)}." * changed)


def _with_known_marks(rules: RuleSet, creature: Creature) -> Creature:
    """Without the marks that these rules have no way of clearing."""
    saving = rules.game.death_saves is not None
    failing = saving and (rules.rests.lingering_failures or creature.status in ("dying", "dead"))
    return replace(
        creature,
        split=creature.split and rules.health.split_monsters,
        nonlethal=creature.nonlethal if rules.game.nonlethal else 0,
        successes=creature.successes if saving else 0,
        failures=creature.failures if failing else 0,
    )


def _with_new_pools(draft: Draft, old: RuleSet, before: Creature, after: Creature) -> Creature:
    rules, health = draft.rules, pools.model(draft.rules, after)
    formulas, sizes = pools.settled_sizes(pools.model(old, before)), dict(after.sizes)
    for name, formula in pools.settled_sizes(health).items():
        was = formulas.get(name)
        # A roll that has been made stands for any other roll.
        if formula != was and not (_is_rolled(formula) and _is_rolled(was or formula)):
            sizes.pop(name, None)
    resettled = sizes != after.sizes or not sizes.keys() >= pools.settled_sizes(health).keys()
    after = with_sizes(draft, replace(after, sizes=sizes))
    if health.class_hp == "ignored" and resettled:
        shelved = after.shelved_max or after.base_max
        after = replace(after, base_max=_settled_total(rules, after), shelved_max=shelved)
    elif health.class_hp != "ignored" and after.shelved_max:
        after = replace(after, base_max=after.shelved_max, shelved_max=0)
    whole = pools.full(rules, after)
    alike = [(p.name, p.max) for p in whole] == [(p.name, p.max) for p in before.pools]
    if alike and before.hp > 0:
        return replace(after, pools=pools.capped(health, before.pools))
    hp = sum(pool.max for pool in whole) - (before.max_hp - before.hp)
    # A new maximum alone takes nobody across 0 HP.
    return replace(after, pools=pools.at(rules, after, max(1, hp) if before.hp > 0 else before.hp))
