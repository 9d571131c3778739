"""Taking damage: saves, defences, temporary HP, and falling."""

from typing import Literal

from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.events.health import Damaged, DamageRolled, DamageTaken, Unhurtable
from tracker.model.intents.health import DealDamage
from tracker.model.pending import Hit
from tracker.model.ruleset import Game, RuleSet
from tracker.notation import dice
from tracker.notation.defences import PHYSICAL, Defence
from tracker.rules.creatures import pools, recoveries, status
from tracker.rules.draft import Draft, handles

Aftermath = Literal["knocked out", "massive", "failed save"] | None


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
    """Damage with no type is the GM's final figure, which only a defence against all affects."""
    if not defences:
        return []
    names, qualities = {kind, "all", "physical" if kind in PHYSICAL else kind}, qualities | {kind}
    return [
        defence
        for defence in defences
        if defence.type in names
        and qualities.issuperset(defence.only)
        and qualities.isdisjoint(defence.unless)
    ]


def after_defences(game: Game, creature: Creature, hit: Hit) -> tuple[DamageTaken, ...]:
    """What gets through of each type of damage."""
    rolled: dict[str, int] = {}
    kept: dict[str, int] = {}
    for index, (amount, kind) in enumerate(hit.parts):
        on_save = (hit.on_save[index] if hit.on_save else "half") if hit.saved else "all"
        rolled[kind] = rolled.get(kind, 0) + amount
        kept[kind] = kept.get(kind, 0) + {"all": amount, "half": amount // 2, "none": 0}[on_save]
    defences, taken = creature.stats.defences, []
    qualities = {*hit.qualities, *(["magic"] if "spell" in hit.qualities else [])}
    for kind, after_save in kept.items():
        immune = bool(_applying(defences.immune, kind, qualities))
        resists = [] if immune else _applying(defences.resist, kind, qualities)
        amount = 0 if immune else after_save
        if resists:
            amount = max(0, amount - max(defence.amount for defence in resists))
            amount //= 1 if all(defence.amount for defence in resists) else 2
        vulnerable = bool(amount and _applying(defences.vuln, kind, qualities))
        dealt = (
            max(0, dice.average(game.vulnerability, {"damage": amount})) if vulnerable else amount
        )
        taken.append(
            DamageTaken(
                kind, rolled[kind], after_save, amount, dealt, immune, bool(resists), vulnerable
            )
        )
    return tuple(taken)


def hurt(draft: Draft, hit: Hit, source: Effect | None = None) -> None:
    creature, game = draft[hit.target], draft.rules.game
    if creature.dead or creature.lair:
        draft.emit(Unhurtable(creature))
        return
    taken = after_defences(game, creature, hit)
    total, health = sum(part.dealt for part in taken), creature.health
    soaked = min(total, health.temp)
    nonlethal = "nonlethal" in hit.qualities and game.nonlethal is not None
    health = replace(
        health,
        temp=health.temp - soaked,
        nonlethal=health.nonlethal + (total - soaked if nonlethal else 0),
    )
    regrowth = status.regeneration(draft, creature)
    if regrowth and any(part.dealt and part.type in regrowth.stopped_by for part in taken):
        health = replace(health, regeneration_off=True)
    after = creature.with_health(health)
    aftermath: Aftermath = None
    if total and not nonlethal:
        after, aftermath = _wounded(draft.rules, after, hit, total - soaked)
    after = recoveries.without_needless_waits(draft.rules, after, damaged=total > 0)
    draft.update_with(after, Damaged, taken, hit.crit, nonlethal, aftermath, source)


def _wounded(
    rules: RuleSet, creature: Creature, hit: Hit, amount: int
) -> tuple[Creature, Aftermath]:
    saves = rules.game.death_saves if creature.pc else None
    left, over = pools.take(rules, creature, amount, hit.crit)
    after = creature.with_pools(left)
    if creature.down and (saves or amount):
        after = after.with_status("dying")
    if "nonlethal" in hit.qualities and not creature.down and pools.emptied(rules, after):
        return after.with_status("stable"), "knocked out"
    if saves and saves.massive_damage and over >= after.max_hp:
        return after.with_status("dead"), "massive"
    if saves and creature.down:
        failures = min(saves.failures, after.health.failures + (2 if hit.crit else 1))
        return after.with_health(replace(after.health, failures=failures)), "failed save"
    return after, None
