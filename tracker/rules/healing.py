"""Regaining hit points, and temporary ones."""

from msgspec.structs import replace

from tracker.rules import dice, pools, stats, status
from tracker.rules.creature import CARE, Creature
from tracker.rules.draft import Draft
from tracker.rules.rolling import Roll
from tracker.rules.ruleset import RuleSet


def heal(draft: Draft, id: int, amount: int, why: str, only: str | None = None) -> None:
    """Healing of any kind. `why` opens the line in the log."""
    _heal(draft, draft[id], draft[id], amount, why, only)


def _heal(
    draft: Draft, before: Creature, after: Creature, amount: int, why: str, only: str | None = None
) -> None:
    after = replace(after, pools=pools.fill(draft.rules, after, max(0, amount), only))
    if amount > 0 and after.status == "dying" and draft.rules.game.bleeding:
        after = replace(after, status="stable")
    change = pools.changes(before, after)
    text = f"{why}. {change[0].upper()}{change[1:]}."
    if after.nonlethal != before.nonlethal:
        text += f" Nonlethal {before.nonlethal} → {after.nonlethal}."
    status.settle_saying(draft, before, after, text)


def injured(rules: RuleSet, creature: Creature) -> bool:
    limit = pools.model(rules, creature).injured_below
    return limit > 0 and creature.hp < min(limit, creature.max_hp)


def cure(draft: Draft, id: int, roll: Roll, caster: Creature | None = None) -> None:
    """Healing by spell or potion. On the dead, it brings them back."""
    before = draft[id]
    amount, why = max(0, roll.total), f"healed {roll}"
    if roll.faces and injured(draft.rules, before):
        amount = max(0, dice.bounds(roll.formula, stats.variables(draft.rules, caster))[0])
        why = f"healed {roll.formula}, injured, so each die counts 1: {amount}"
    after = replace(revived(draft.rules, before), nonlethal=max(0, before.nonlethal - amount))
    _heal(draft, before, after, amount, why)


def revived(rules: RuleSet, creature: Creature) -> Creature:
    """The creature without the marks that would keep it dead."""
    if not creature.dead:
        return creature
    exhaustion = rules.game.exhaustion
    level = min(creature.exhaustion, exhaustion.kills - 1) if exhaustion else creature.exhaustion
    return replace(creature, status="dying", failures=0, successes=0, exhaustion=level)


def with_care(rules: RuleSet, creature: Creature, amount: int) -> int:
    return amount * rules.rests.care_multiplies if creature.condition(CARE) else amount


def give_temporary(draft: Draft, id: int, roll: Roll) -> None:
    creature, amount = draft[id], max(0, roll.total)
    if amount < creature.temp_hp and not draft.force:
        draft.tell_of(creature, f"keeps {creature.temp_hp} temporary HP, the higher, not {roll}.")
    else:
        draft.change(id, temp_hp=amount)
        draft.tell_of(creature, f"{roll} temporary HP.")
