"""Changing the figures of creatures, and whether players see them."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from tracker.model.creature import Creature, HitDice, Stats
from tracker.model.effect import DRAINED, Duration, Effect
from tracker.model.events.roster import Edited, HiddenSet, PoolsSplit
from tracker.model.intents.roster import EditCreatures, Edits, SetHidden, SplitPools
from tracker.model.refusals import (
    Cannot,
    NameTaken,
    NoFigureToShift,
    NotNow,
    OutOfRange,
    Reason,
    Refused,
    ResistanceNeedsAmount,
    UnknownDamageType,
)
from tracker.model.ruleset import DESCENDING_FROM, Game, RuleSet
from tracker.notation.damage import QUALITIES
from tracker.notation.defences import DAMAGE_TYPES, Defences
from tracker.notation.dice import MAX_NUMBER
from tracker.notation.hit_dice import Counts, for_level
from tracker.notation.names import nearest
from tracker.notation.values import ABILITIES
from tracker.rules.creatures import armour, bonuses, classes, figures, labels, pools, sizes, status
from tracker.rules.draft import Draft, handles
from tracker.rules.rests import hit_dice

T = TypeVar("T")


def _or(given: T | None, old: T) -> T:
    return old if given is None else given


@handles
def edit(draft: Draft, intent: EditCreatures) -> None:
    for id in intent.targets:
        before = draft[id]
        edits = shifted(draft.rules, before, intent.edits)
        after = _with_counts(draft, with_stats(draft, before, edits), edits)
        after = _with_hit_points(draft, before, after, edits)
        after = after.with_score(_or(edits.initiative, before.initiative.score))
        if edits.name is not None:
            names = (other.name.casefold() for other in draft.in_order if other.id != id)
            if len(intent.targets) > 1 or edits.name.casefold() in names:
                raise Refused(NameTaken(edits.name))
            after = replace(after, name=edits.name)
        draft.update_with(after, Edited, edits)


def shifted(rules: RuleSet, creature: Creature, edits: Edits) -> Edits:
    """The edits with each signed change turned into the figure that it leads to."""
    stats, health = creature.stats, creature.health

    def moved(key: str, figure: int, low: int = 0, high: int = MAX_NUMBER) -> int:
        return max(low, min(figure + edits.shifts[key], high))

    for key in edits.shifts:
        if key in ABILITIES:
            edits = replace(
                edits,
                scores=edits.scores
                | {key: moved(key, figures.entered_score(creature, key), 0, 99)},
            )
        elif (
            key == "ac"
            and stats.ac is None
            and rules.game.low_ac_descends
            and edits.shifts[key] < 0
        ):
            edits = replace(edits, descending_ac=edits.shifts[key])  # There is nothing to change.
        elif key == "ac":
            ac = moved(key, 10 if stats.ac is None else stats.ac, -20, 1000)
            edits = replace(edits, descending_ac=DESCENDING_FROM - ac)
        elif key == "max":
            edits = replace(edits, max_hp=moved(key, health.base_max, 1))
        elif key == "hp":
            edits = replace(
                edits,
                hp=moved(key, creature.hp, 0, creature.max_hp + max(0, edits.shifts.get("max", 0))),
            )
        elif key == "xp":
            edits = replace(edits, xp=moved(key, stats.xp))
        elif key == "level":
            edits = replace(edits, level=moved(key, stats.level, 0, 100))
        elif key == "morale":
            edits = replace(edits, morale=moved(key, stats.morale or rules.game.usual_morale))
        elif key == "temp":
            edits = replace(edits, temp=moved(key, health.temp))
        elif key == "nonlethal":
            edits = replace(edits, nonlethal=moved(key, health.nonlethal))
        elif key == "exhaustion":
            most = rules.game.exhaustion.kills if rules.game.exhaustion else 100
            edits = replace(edits, exhaustion=moved(key, health.exhaustion, 0, most))
        elif key in stats.figures:
            edits = replace(edits, figures=edits.figures | {key: moved(key, stats.figures[key])})
        else:
            raise Refused(NoFigureToShift(creature, key))
    return edits


def with_stats(draft: Draft, creature: Creature, edits: Edits) -> Creature:
    """The creature with every edit made that does not move its hit points."""
    before, old, level, health = creature, creature.stats, edits.level, creature.health
    if edits.hit_dice is not None:
        counts = for_level(edits.hit_dice, _or(level, old.level))
        follows_dice = old.level == max(1, sum(size.max for size in creature.hit_dice))
        if counts and follows_dice:
            level = _or(level, sum(counts.values()))
        creature = classes.with_hit_dice(creature, counts)
    levels = _or(edits.classes, old.classes)
    if edits.classes and all(levels.values()):
        level = _or(edits.level, sum(levels.values()))
    ac = armour.ascending(draft.rules, edits.ac)
    if edits.descending_ac is not None:
        ac = DESCENDING_FROM - edits.descending_ac
    # Two names for one save must not keep two figures.
    replaced = {name for save in edits.saves for name in bonuses.save_spellings(draft.rules, save)}
    stats = Stats(
        _or(ac, old.ac),
        _or(edits.initiative_bonus, old.initiative_bonus),
        _or(level, old.level),
        _or(edits.xp, old.xp),
        _or(edits.morale, old.morale),
        old.scores | edits.scores,
        {name: n for name, n in old.saves.items() if name not in replaced} | edits.saves,
        with_defences(draft, old.defences, edits),
        classes.at_total_level(levels, _or(level, old.level)),
        _or(edits.traits, old.traits),
        old.figures | edits.figures,
        old.skills | edits.skills,
        old.own_traits,
    )
    after = replace(
        creature,
        stats=stats,
        player=_or(edits.player, creature.player),
        retainer=_or(edits.retainer, creature.retainer),
        note=_or(edits.note, creature.note),
        side=_or(edits.side, creature.side),
        appearance=replace(creature.appearance, alias=_or(edits.alias, creature.appearance.alias)),
        health=replace(
            health, sizes=health.sizes | edits.sizes, body_die=_or(edits.body_die, health.body_die)
        ),
    )
    return classes.followed(draft.rules, before, after)


def with_defences(draft: Draft, old: Defences, edits: Edits) -> Defences:
    for reason in doubts_about_defences(draft.rules.game, edits):
        draft.refuse(reason)
    return edited_defences(old, edits)


def edited_defences(old: Defences, edits: Edits) -> Defences:
    return Defences(
        _or(edits.resist, old.resist),
        _or(edits.immune, old.immune),
        _or(edits.vuln, old.vuln),
        _or(edits.immune_to_conditions, old.conditions),
    )


def doubts_about_defences(game: Game, edits: Edits) -> Iterator[Reason]:
    for defences in (edits.resist, edits.immune, edits.vuln):
        yield from doubts_about_types(game, (defence.type for defence in defences or ()))
    for defence in edits.resist or ():
        if not defence.amount and not game.resistance_halves:
            yield ResistanceNeedsAmount(defence.type)


def doubts_about_types(game: Game, types: Iterable[str]) -> Iterator[Reason]:
    """A type of the GM's own is fine, unless it looks like a slip for a known one."""
    known = (*game.damage_types, *DAMAGE_TYPES, *QUALITIES, "physical", "all")
    for kind in types:
        if kind and kind not in known and (near := nearest(kind, known)):
            yield UnknownDamageType(kind, near)


def _with_counts(draft: Draft, creature: Creature, edits: Edits) -> Creature:
    old = creature.health
    health = replace(
        old,
        temp=_or(edits.temp, old.temp),
        temp_from=old.temp_from if edits.temp is None else "",
        nonlethal=_or(edits.nonlethal, old.nonlethal),
        exhaustion=_or(edits.exhaustion, old.exhaustion),
        successes=_or(edits.successes, old.successes),
        failures=_or(edits.failures, old.failures),
        base_max=_or(edits.max_hp, old.base_max),
    )
    creature = creature.with_health(health)
    if edits.hit_dice_left is not None:
        creature = replace(creature, hit_dice=_hit_dice_left(creature, edits.hit_dice_left))
    if edits.drain is not None:
        effects = [effect for effect in creature.effects if not effect.drain]
        if edits.drain:
            effects.append(Effect(DRAINED, Duration(draft.now), drain=edits.drain))
        creature = replace(creature, effects=tuple(effects))
    return creature


def _hit_dice_left(creature: Creature, left: Counts | int) -> tuple[HitDice, ...]:
    held = tuple(replace(size, left=0) for size in creature.hit_dice)
    if isinstance(left, int):
        if left > (total := sum(size.max for size in held)):
            raise Refused(OutOfRange("hd-left", left, total))
        return hit_dice.topped_up(held, left)
    counts = for_level(left, None)
    held = tuple(replace(size, left=min(size.max, counts.get(size.sides, 0))) for size in held)
    if sum(size.left for size in held) < sum(counts.values()):
        raise Refused(Cannot(creature, "too few hit dice"))
    return held


def _with_hit_points(draft: Draft, before: Creature, after: Creature, edits: Edits) -> Creature:
    """Current figures are measured against the maximum that the other edits have given."""
    rules, after = draft.rules, sizes.refitted(draft.rules, draft.roller, before, after)
    if (hp := edits.hp) is not None:
        if hp > after.max_hp:
            raise Refused(Cannot(after, "above maximum"))
        if hp > 0 or (rules.game.bleeding and hp > before.hp):
            after = status.revived(rules, after)
        after = after.with_pools(pools.at(rules, after, hp))
    for name, left in edits.pools_left.items():
        if left > (most := next((pool.max for pool in after.pools if pool.name == name), 0)):
            raise Refused(OutOfRange(f"{name}-left", left, most))
    if edits.pools_left and len(after.pools) > 1:
        chosen = (
            replace(pool, hp=edits.pools_left.get(pool.name, pool.hp)) for pool in after.pools
        )
        after = after.with_pools(pools.capped(rules.health, chosen))
    return after


@handles
def split(draft: Draft, intent: SplitPools) -> None:
    if not draft.rules.health.split_monsters:
        raise Refused(NotNow("no split pools"))
    for id in intent.targets:
        draft.update_with(draft[id].with_health(replace(draft[id].health, split=True)), PoolsSplit)


@handles
def set_hidden(draft: Draft, intent: SetHidden) -> None:
    creatures = [
        replace(creature, appearance=replace(creature.appearance, hidden=intent.hidden))
        for creature in draft.each(intent.targets)
    ]
    # Those who appear together are numbered together.
    for creature in creatures if intent.hidden else labels.labelled(draft, creatures):
        draft.update_with(creature, HiddenSet)
