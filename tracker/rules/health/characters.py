"""Working out a creature's hit points: when it is made, on a new level, and from a sheet."""

from math import inf

from msgspec.structs import replace

from tracker.model.creature import Creature, Stats, blank_creature
from tracker.model.events.health import LevelsLost
from tracker.model.events.roster import LevelledUp
from tracker.model.intents.roster import LevelUp
from tracker.model.monster import Sheet
from tracker.model.refusals import Cannot, Refused
from tracker.model.ruleset import RuleSet
from tracker.notation.classes import read_classes
from tracker.notation.defences import NO_DEFENCES
from tracker.rules.creatures import armour, bonuses, classes, figures, pools, sizes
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
    if class_hp is None and rule.class_hp != "ignored" and creature.stats.level:
        dice = [size.sides for size in creature.hit_dice for _ in range(size.max)]
        rolls = [
            _hit_die(draft, creature, sides, rule.first_die_full and not level)
            for level, sides in enumerate(dice)
        ]
        # Only the first level is raised to Body. Later ones add to that.
        raised = max(0, settled - rolls[0]) if rolls and rule.class_hp == "raised" else 0
        class_hp = sum(rolls) + raised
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


@handles
def level_up(draft: Draft, intent: LevelUp) -> None:
    for id in intent.targets:
        _level_up(draft, draft[id], intent.gain, intent.sides)


def _level_up(draft: Draft, before: Creature, gain: int | None, sides: int | None) -> None:
    rules, counts = draft.rules, {size.sides: size.max for size in before.hit_dice}
    known = figures.classes_of(rules, before)
    sides = sides or (known[-1][0].hit_die if known else None)
    sides = sides or (next(iter(counts)) if len(counts) == 1 else None)
    rule = pools.rule_for(rules, before)
    if known and known[-1][1] >= (known[-1][0].most_hit_dice or inf):
        sides, gain = None, known[-1][0].later_hp if gain is None else gain
    if rule.class_hp == "ignored":
        gain = 0
    elif gain is None and sides:
        gain = _hit_die(draft, before, sides, rule.first_die_full and not before.stats.level)
    elif gain is None:
        raise Refused(Cannot(before, "gain unknown"))
    if sides and (before.stats.level or not counts):
        counts[sides] = counts.get(sides, 0) + 1
    after = replace(
        classes.with_hit_dice(before, counts),
        stats=at_level(before.stats, before.stats.level + 1),
        health=replace(before.health, base_max=before.health.base_max + gain),
    )
    after = _with_entered_figures_moved(rules, before, classes.followed(rules, before, after))
    after = after.with_pools(pools.resized(rules, after))
    if rule.new_maximum_keeps == "hp" and before.status == "up":
        after = after.with_pools(pools.fill(rules, after, after.max_hp - before.max_hp))
    draft.update_with(after, LevelledUp, gain)


def at_level(stats: Stats, level: int) -> Stats:
    return replace(stats, level=level, classes=classes.at_total_level(stats.classes, level))


def lose_levels(draft: Draft, id: int, count: int, leaves_half: bool) -> None:
    """With their share of its HP, its saves, its attacks and its XP. With none left, it is dead."""
    before, rules = draft[id], draft.rules
    level, health = max(0, before.stats.level - count), before.health
    if not level:
        draft.update_with(before.with_status("dead"), LevelsLost)
        return
    stats = at_level(before.stats, level)
    class_hp = health.base_max - sizes.settled_total(rules, before)
    lost = class_hp * count // before.stats.level
    xp, known = stats.xp, figures.classes_of(rules, before)
    if before.pc and known and known[0][0].xp:
        steps = known[0][0].xp
        least, next_level = (figures.at_level(steps, n) for n in (level, level + 1))
        xp = min(xp, (least + next_level) // 2 if leaves_half else least)
    after = replace(
        before,
        stats=replace(stats, xp=xp),
        health=replace(health, base_max=max(1, health.base_max - lost)),
    )
    after = _with_entered_figures_moved(rules, before, classes.followed(rules, before, after))
    after = sizes.refitted(rules, draft.roller, before, after)
    # Its wounds stay, but only the loss of its last level kills.
    if (owed := after.hp - max(1, before.hp - lost)) > 0:
        after = after.with_pools(pools.take(rules, after, owed, False)[0])
    draft.update_with(after, LevelsLost)


def _with_entered_figures_moved(rules: RuleSet, before: Creature, after: Creature) -> Creature:
    """Its saves and attacks move as far as the tables do between the two levels."""
    stats = after.stats
    saves = {
        name: number + _table_save(rules, stats, name) - _table_save(rules, before.stats, name)
        for name, number in stats.saves.items()
    }
    gain = bonuses.attack_by_level(rules, after) - bonuses.attack_by_level(rules, before)
    moves = {"thac0": -gain, "bab": gain, "cmb": gain, "cmd": gain}
    moved = {name: figure + moves.get(name, 0) for name, figure in stats.figures.items()}
    actions = tuple(
        action
        if action.to_hit is None
        else replace(
            action,
            to_hit=action.to_hit + gain,
            further=tuple(bonus + gain for bonus in action.further),
        )
        for action in after.actions
    )
    return replace(after, stats=replace(stats, saves=saves, figures=moved), actions=actions)


def _table_save(rules: RuleSet, stats: Stats, name: str) -> int:
    basis = bonuses.save_basis(
        rules, replace(blank_creature(""), stats=replace(stats, saves={})), name
    )
    return basis.target or basis.bonus


def from_sheet(draft: Draft, creature: Creature, sheet: Sheet) -> Creature:
    """A character brought in line with a file. One already on the table keeps their current HP."""
    rules, old = draft.rules, creature.stats
    stats = replace(
        old,
        ac=old.ac if sheet.ac is None else armour.ascending(rules, sheet.ac),
        figures=old.figures | {str(name): figure for name, figure in sheet.figures.items()},
        level=sheet.level or sum(sheet.hit_dice.values()) or old.level,
        xp=max(old.xp, sheet.xp),  # An old sheet must not take back what has been earned.
        scores=old.scores | sheet.scores,
        saves=old.saves | sheet.saves,
        defences=old.defences if sheet.defences == NO_DEFENCES else sheet.defences,
    )
    if sheet.initiative_bonus is not None:
        stats = replace(stats, initiative_bonus=sheet.initiative_bonus)
    after = classes.with_hit_dice(creature, sheet.hit_dice) if sheet.hit_dice else creature
    # A sheet may name a class that these rules lack, and the rest of it is still good.
    levels = read_classes(sheet.classes, rules.classes)
    if not rules.classes.keys().isdisjoint(levels):
        total = sheet.level or (sum(levels.values()) if all(levels.values()) else stats.level)
        stats = at_level(replace(stats, classes=levels), total)
    after = replace(
        after, stats=stats, note=creature.note or sheet.note, player=sheet.player or creature.player
    )
    after = classes.followed(rules, creature, after)
    if creature.id:
        after = sizes.refitted(rules, draft.roller, creature, after)
        if sheet.max_hp in (None, after.health.base_max):
            return after
        return with_maximum(rules, after, sheet.max_hp or 1, creature.hp)
    maximum = sheet.max_hp or sheet.hp
    if not maximum or maximum < 1:
        return made(draft, after, None)
    return with_maximum(rules, sizes.with_sizes(rules, draft.roller, after), maximum, sheet.hp)
