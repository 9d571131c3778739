"""Regaining hit points, and temporary ones."""

from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.effect import CARE
from tracker.model.events.health import Cured, TemporaryHpEnded, TemporaryHpGiven
from tracker.model.intents.base import Ids
from tracker.model.intents.health import GiveTemporaryHp, Heal
from tracker.model.refusals import Cannot
from tracker.model.ruleset import RuleSet
from tracker.notation import dice
from tracker.notation.damage import check_amount
from tracker.notation.dice import Roll
from tracker.rules.creatures import figures, held, pools, status
from tracker.rules.draft import Draft, handles


def barred_by(rules: RuleSet, creature: Creature) -> held.Held | None:
    return next((each for each in held.of(rules, creature) if each.definition.no_healing), None)


def healed(rules: RuleSet, creature: Creature, amount: int, only: str | None = None) -> Creature:
    """The creature after healing of any kind: of all its pools in order, or of `only` one."""
    if barred_by(rules, creature):
        return creature
    after = creature.with_pools(pools.fill(rules, creature, max(0, amount), only))
    stops_bleeding = amount > 0 and after.status == "dying" and rules.game.bleeding
    return after.with_status("stable") if stops_bleeding else after


def with_care(rules: RuleSet, creature: Creature, amount: int) -> int:
    return amount * rules.rests.care_multiplies if creature.effect(CARE) else amount


def _roll_for_all(draft: Draft, formula: str, targets: Ids) -> Roll:
    """Where there is one target, the formula may use its figures."""
    sole_target = draft[targets[0]] if len(targets) == 1 else None
    return draft.roll(
        check_amount(formula, figures.variables(draft.rules, sole_target)), sole_target
    )


@handles
def heal(draft: Draft, intent: Heal) -> None:
    """Healing by spell or potion. Forced on the dead, it brings them back."""
    for creature in draft.each(intent.targets):
        if creature.dead:
            draft.refuse(Cannot(creature, "down"))
    roll = None if intent.amount is None else _roll_for_all(draft, intent.amount, intent.targets)
    for id in intent.targets:
        creature = draft[id]
        owed = max(creature.max_hp - creature.hp, creature.health.nonlethal)
        cure(draft, creature, roll or Roll(str(owed), owed))


def cure(draft: Draft, creature: Creature, roll: Roll) -> None:
    rules, amount, when_injured = draft.rules, max(0, roll.total), None
    limit = pools.rule_for(rules, creature).injured_below
    at_most = None
    if roll.faces and any(each.definition.most_healing for each in held.of(rules, creature)):
        amount = at_most = dice.bounds(roll.formula, figures.variables(rules, creature))[1]
    elif roll.faces and limit and creature.hp < min(limit, creature.max_hp):
        lowest = dice.bounds(roll.formula, figures.variables(rules, creature))[0]
        amount = when_injured = max(0, lowest)
    after = status.revived(rules, creature)
    nonlethal = max(0, after.health.nonlethal - amount)
    after = after.with_health(replace(after.health, nonlethal=nonlethal))
    draft.update_with(healed(rules, after, amount), Cured, roll, when_injured, at_most)


@handles
def give_temporary(draft: Draft, intent: GiveTemporaryHp) -> None:
    roll = _roll_for_all(draft, intent.amount, intent.targets)
    for creature in draft.each(intent.targets):
        offer_temporary(draft, creature, roll)


def offer_temporary(draft: Draft, creature: Creature, roll: Roll, ends_with: str = "") -> None:
    amount = max(0, roll.total)
    keeps = amount < creature.health.temp and not draft.force
    if not keeps:
        health = replace(creature.health, temp=amount, temp_from=ends_with)
        draft.update(creature.with_health(health))
    draft.emit(TemporaryHpGiven(creature, roll, keeps))


def end_temporary(draft: Draft, id: int) -> None:
    health = replace(draft[id].health, temp=0, temp_from="")
    draft.update_with(draft[id].with_health(health), TemporaryHpEnded)
