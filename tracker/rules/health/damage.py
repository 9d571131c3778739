"""Taking damage: saves, defences, temporary HP, and falling."""

from typing import Literal

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.events.health import Damaged, DamageRolled, DamageTaken, Unhurtable
from tracker.model.intents.health import DealDamage
from tracker.model.pending import Hit
from tracker.model.ruleset import RuleSet
from tracker.notation import dice
from tracker.notation.defences import PHYSICAL, Defence
from tracker.rules.creatures import held, pools, recoveries, status
from tracker.rules.creatures.modifiers import Circumstances
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending
from tracker.rules.health import wards

Aftermath = Literal["knocked out", "massive", "failed save"] | None


_HALVES = {"all": 2, "half": 1, "none": 0}


@handles
def deal(draft: Draft, intent: DealDamage) -> None:
    damage, parts = intent.damage, []
    for part in damage.parts:
        roll = draft.roll(part.dice)
        parts.append((max(0, roll.total), part.type))
        if roll.faces:
            draft.emit(DamageRolled(roll))
    saved = set(intent.saved)
    for id in intent.targets:
        hurt(draft, Hit(id, tuple(parts), damage.qualities, damage.crit, id in saved))


def _applying(defences: tuple[Defence, ...], kind: str, qualities: set[str]) -> list[Defence]:
    """Damage with no type is the GM's final figure, which only a defence against all affects.

    A weapon's hit with no type is at least physical.
    """
    if not defences:
        return []
    is_physical = kind in PHYSICAL or (not kind and "weapon" in qualities)
    names, qualities = {kind, "all", "physical" if is_physical else kind}, qualities | {kind}
    return [
        defence
        for defence in defences
        if defence.type in names
        and qualities.issuperset(word.replace(" ", "-") for word in defence.only)
        and qualities.isdisjoint(word.replace(" ", "-") for word in defence.unless)
    ]


def after_defences(rules: RuleSet, creature: Creature, hit: Hit) -> tuple[DamageTaken, ...]:
    """What gets through of each type of damage."""
    if creature.effects and (wearing := wards.of(rules, creature)):
        return wards.limited(creature, wearing, lambda bearer: _through(rules, bearer, hit))
    return _through(rules, creature, hit)


def _through(rules: RuleSet, creature: Creature, hit: Hit) -> tuple[DamageTaken, ...]:
    rolled: dict[str, int] = {}
    kept: dict[str, int] = {}
    for index, (amount, kind) in enumerate(hit.parts):
        on_save = hit.on_save[index] if hit.on_save else "half"
        if not hit.saved:
            on_save = "half" if hit.half_on_failure and on_save != "all" else "all"
        rolled[kind] = rolled.get(kind, 0) + amount
        kept[kind] = kept.get(kind, 0) + amount * _HALVES[on_save] // 2
    if hit.halved:
        kept = {kind: amount // 2 for kind, amount in kept.items()}
    game, defences, taken = rules.game, held.defences(rules, creature), []
    if not (defences.immune or defences.resist or defences.vuln):
        for kind, amount in kept.items():
            taken.append(DamageTaken(kind, rolled[kind], amount, amount, amount, by_save=hit.saved))
        return tuple(taken)
    qualities = {*hit.qualities, *(["magic"] if "spell" in hit.qualities else [])}
    if hit.roll:
        qualities |= {"ranged", "weapon"}.intersection(hit.roll.tags)
    for kind, after_save in kept.items():
        immune = bool(_applying(defences.immune, kind, qualities))
        resists = [] if immune else _applying(defences.resist, kind, qualities)
        if resists and kind in PHYSICAL:  # A bite is of three types, and the best of them counts.
            others = (
                _applying(defences.resist, other, qualities)
                for other in PHYSICAL
                if other in qualities
            )
            resists = resists if all(others) else []
        if rules.mechanics.spells_ignore_reduction and "spell" in qualities and kind in PHYSICAL:
            resists = [defence for defence in resists if not defence.amount]
        amount = 0 if immune else after_save
        if resists:
            amount = max(0, amount - max(defence.amount for defence in resists))
            if not all(defence.amount for defence in resists):
                amount //= 2
        vulnerable = bool(amount and _applying(defences.vuln, kind, qualities))
        dealt = (
            max(0, dice.average(game.vulnerability, {"damage": amount})) if vulnerable else amount
        )
        taken.append(
            DamageTaken(
                kind,
                rolled[kind],
                after_save,
                amount,
                dealt,
                immune,
                bool(resists),
                vulnerable,
                hit.saved,
            )
        )
    return tuple(taken)


def hurt(draft: Draft, hit: Hit, source: Effect | None = None) -> int:
    """Gives the damage that got through its defences."""
    creature, rules = draft[hit.target], draft.rules
    if creature.dead or creature.lair:
        draft.emit(Unhurtable(creature))
        return 0
    taken = after_defences(rules, creature, hit)
    total, words = 0, [*hit.qualities, "crit"] if hit.crit else [*hit.qualities]
    for part in taken:
        if part.dealt:
            total += part.dealt
            words.append(part.type)
    tags = frozenset(words)
    soaked = min(total, creature.health.temp)
    nonlethal = "nonlethal" in hit.qualities and rules.game.nonlethal is not None
    bruising = _nonlethal_share(draft, creature, total - soaked) if nonlethal else 0
    lethal = total - soaked - bruising
    if lethal >= creature.hp > 0:
        if creature.true_form and rules.mechanics.form == "own-hp":
            _lose_form(draft, creature, taken, hit, source, lethal - creature.hp)
            return total
        known = {"damage": total, "overflow": lethal - creature.hp}
        left_by_triggers = draft.trigger(creature.id, "falling", Circumstances(tags), known)
        if stay_at := left_by_triggers.get("stay_at"):
            lethal = max(0, creature.hp - stay_at)
        creature = draft[hit.target]

    after, health = creature, creature.health
    if soaked or bruising:
        temp = max(0, health.temp - soaked)
        after = after.with_health(replace(health, temp=temp, nonlethal=health.nonlethal + bruising))
    regrowth = status.regeneration(draft, creature)
    if regrowth and total and not tags.isdisjoint(regrowth.stopped_by):
        after = after.with_health(replace(after.health, regeneration_off=True))
    aftermath: Aftermath = None
    if total and (lethal or not nonlethal):
        after, aftermath = _wounded(rules, after, hit, lethal)
    after = recoveries.without_needless_waits(rules, after, damaged=total > 0)
    overflow = max(0, lethal - max(0, creature.hp))
    draft.update_with(after, Damaged, taken, hit.crit, nonlethal, aftermath, source, overflow, tags)
    return total


def _nonlethal_share(state: State, creature: Creature, amount: int) -> int:
    """Once nonlethal damage equals the maximum, the rest is lethal."""
    if status.outlasts_death(state, creature):
        return amount
    return max(0, min(amount, creature.max_hp - creature.health.nonlethal))


def _lose_form(
    draft: Draft,
    creature: Creature,
    taken: tuple[DamageTaken, ...],
    hit: Hit,
    source: Effect | None,
    left_over: int,
) -> None:
    """The borrowed shape has no HP left, and the rest of the damage comes off its own."""
    draft.update(creature.with_health(replace(creature.health, temp=0)))
    ending.end(draft, [creature], lambda effect: effect.holds == "form")
    own = draft[creature.id]
    after, aftermath = _wounded(draft.rules, own, hit, left_over) if left_over else (own, None)
    draft.update_with(after, Damaged, taken, hit.crit, False, aftermath, source)


def _wounded(
    rules: RuleSet, creature: Creature, hit: Hit, amount: int
) -> tuple[Creature, Aftermath]:
    has_own_rule = status.rule_at_zero(rules, creature)
    saves = rules.game.death_saves if creature.pc and not has_own_rule else None
    left, over = pools.take(rules, creature, amount, hit.crit)
    after = creature.with_pools(left)
    if creature.down and (saves or amount):
        after = after.with_status("dying")
    if (
        "nonlethal" in hit.qualities
        and not (creature.down or rules.game.nonlethal)
        and pools.emptied(rules, after)
    ):
        return after.with_status("stable"), "knocked out"
    if saves and saves.massive_damage and over >= after.max_hp:
        return after.with_status("dead"), "massive"
    if saves and creature.down:
        failures = min(saves.failures, after.health.failures + (2 if hit.crit else 1))
        return after.with_health(replace(after.health, failures=failures)), "failed save"
    return after, None
