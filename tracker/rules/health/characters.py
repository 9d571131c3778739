"""Working out a creature's hit points: when it is made, on a new level, and from a sheet."""

from msgspec.structs import replace

from tracker.model.creature import Creature, HitDice
from tracker.model.events.roster import LevelledUp
from tracker.model.intents.roster import LevelUp
from tracker.model.monster import Sheet
from tracker.model.refusals import Cannot, Refused
from tracker.model.ruleset import RuleSet
from tracker.notation.defences import NO_DEFENCES
from tracker.notation.hit_dice import Counts
from tracker.rules.creatures import figures, pools, sizes
from tracker.rules.draft import Draft, handles

STAND_IN_HP = 10


def _hit_die(draft: Draft, creature: Creature, sides: int, full: bool = False) -> int:
    face = sides if full else draft.roller.face(sides)
    return max(1, face + figures.modifier(draft.rules, creature, "con"))


def made(draft: Draft, creature: Creature, class_hp: int | None) -> Creature:
    """A new creature at full health. Body is rolled first, and then any class HP."""
    rule = pools.rule_for(draft.rules, creature)
    creature = sizes.with_sizes(draft.rules, draft.roller, creature)
    settled = sizes.settled_total(draft.rules, creature)
    if class_hp is None and rule.class_hp != "ignored":
        dice = [size.sides for size in creature.hit_dice for _ in range(size.max)]
        class_hp = sum(
            _hit_die(draft, creature, sides, rule.first_die_full and not level)
            for level, sides in enumerate(dice)
        )
    class_hp = class_hp or 0
    total = {
        "includes": class_hp or settled,
        "raised": max(class_hp, settled),
        "on-top": class_hp + settled,
        "ignored": settled,
    }[rule.class_hp]
    return with_maximum(draft.rules, creature, total or STAND_IN_HP)


def with_maximum(rules: RuleSet, creature: Creature, total: int, hp: int | None = None) -> Creature:
    """The creature with this finished maximum, and unhurt unless `hp` is given."""
    creature = creature.with_health(replace(creature.health, base_max=total))
    return creature.with_pools(
        pools.full(rules, creature) if hp is None else pools.at(rules, creature, hp)
    )


def with_hit_dice(creature: Creature, counts: Counts) -> Creature:
    """The creature with these Hit Dice in all. Those already spent stay spent."""
    spent = {size.sides: size.max - size.left for size in creature.hit_dice}
    largest_first = sorted(counts.items(), reverse=True)
    held = (HitDice(die, max(0, n - spent.get(die, 0)), n) for die, n in largest_first)
    return replace(creature, hit_dice=tuple(held))


@handles
def level_up(draft: Draft, intent: LevelUp) -> None:
    for id in intent.targets:
        _level_up(draft, draft[id], intent.gain, intent.sides)


def _level_up(draft: Draft, before: Creature, gain: int | None, sides: int | None) -> None:
    rules, counts = draft.rules, {size.sides: size.max for size in before.hit_dice}
    sides = sides or (next(iter(counts)) if len(counts) == 1 else None)
    rule = pools.rule_for(rules, before)
    if rule.class_hp == "ignored":
        gain = 0
    elif gain is None and sides:
        gain = _hit_die(draft, before, sides)
    elif gain is None:
        raise Refused(Cannot(before, "gain unknown"))
    if sides:
        counts[sides] = counts.get(sides, 0) + 1
    after = replace(
        with_hit_dice(before, counts),
        stats=replace(before.stats, level=before.stats.level + 1),
        health=replace(before.health, base_max=before.health.base_max + gain),
    )
    after = after.with_pools(pools.resized(rules, after))
    if rule.new_maximum_keeps == "hp" and before.status == "up":
        after = after.with_pools(pools.fill(rules, after, after.max_hp - before.max_hp))
    draft.update_with(after, LevelledUp, gain)


def from_sheet(draft: Draft, creature: Creature, sheet: Sheet) -> Creature:
    """A character brought in line with a file. One already on the table keeps their current HP."""
    rules, old = draft.rules, creature.stats
    stats = replace(
        old,
        ac=old.ac if sheet.ac is None else sheet.ac,
        level=sheet.level or sum(sheet.hit_dice.values()) or old.level,
        scores=old.scores | sheet.scores,
        saves=old.saves | sheet.saves,
        defences=old.defences if sheet.defences == NO_DEFENCES else sheet.defences,
    )
    if sheet.initiative_bonus is not None:
        stats = replace(stats, initiative_bonus=sheet.initiative_bonus)
    after = with_hit_dice(creature, sheet.hit_dice) if sheet.hit_dice else creature
    after = replace(after, stats=stats, note=creature.note or sheet.note)
    if creature.id:
        after = sizes.refitted(rules, draft.roller, creature, after)
        if sheet.max_hp in (None, after.health.base_max):
            return after
        return with_maximum(rules, after, sheet.max_hp or 1, creature.hp)
    total = sheet.max_hp or sheet.hp
    if not total or total < 1:
        return made(draft, after, None)
    return with_maximum(rules, sizes.with_sizes(rules, draft.roller, after), total, sheet.hp)
