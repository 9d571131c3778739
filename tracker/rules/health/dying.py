"""The rolls of a dying creature, and stabilising it."""

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature, Status
from tracker.model.events.health import (
    CameRound,
    DeathSaveRolled,
    FailedSavesCleared,
    StabiliseRolled,
    Tended,
    WakingSet,
)
from tracker.model.intents.base import Ids
from tracker.model.intents.health import ClearFailedSaves, RollDeathSave, Stabilize
from tracker.model.pending import DeathSaveDue
from tracker.model.refusals import Cannot, Refused
from tracker.model.ruleset import Bleeding, DeathSaves
from tracker.notation.durations import HOUR
from tracker.rules import d20
from tracker.rules.creatures import figures, modifiers, pools, status
from tracker.rules.creatures.modifiers import Applied
from tracker.rules.draft import Draft, handles
from tracker.rules.health import healing


def has_a_roll(state: State, creature: Creature) -> bool:
    """Whether it rolls each round: a death save, or a check to stabilise."""
    game = state.rules.game
    if creature.status != "dying" or status.rule_at_zero(state.rules, creature):
        return False
    if game.bleeding:
        return not status.outlasts_death(state, creature)
    return bool(game.death_saves and creature.pc)


def is_by_own_rule(state: State, creature: Creature) -> bool:
    """Whether it is dying, with a house rule's triggers in place of the game's roll."""
    return creature.status == "dying" and status.rule_at_zero(state.rules, creature) is not None


def _modifiers(draft: Draft, creature: Creature) -> list[Applied]:
    selectors = ("death-save", *draft.rules.mechanics.death_save_counts_as)
    return modifiers.to_roll(draft, creature, selectors)


@handles
def roll_for_each(draft: Draft, intent: RollDeathSave) -> None:
    for id in _dying_among(draft, intent.targets):
        roll(draft, id)


def _dying_among(draft: Draft, ids: Ids) -> Ids:
    """Of several, only those who are dying are meant."""
    return tuple(id for id in ids if draft[id].status == "dying") or ids


def roll(draft: Draft, id: int) -> None:
    creature, game = draft[id], draft.rules.game
    by_own_rule = not draft.combat and is_by_own_rule(draft, creature)
    if not (by_own_rule or has_a_roll(draft, creature)):
        raise Refused(Cannot(creature, "no death save"))
    draft.drop_pending(lambda item: isinstance(item, DeathSaveDue) and item.owner == id)
    if by_own_rule:
        draft.trigger(id, "turn-start")
        draft.trigger(id, "turn-end")
    elif game.bleeding:
        _bleed(draft, creature, game.bleeding)
    elif game.death_saves:
        _death_save(draft, creature, game.death_saves)


def _death_save(draft: Draft, creature: Creature, rule: DeathSaves) -> None:
    roll, health = d20.roll(draft, 0, _modifiers(draft, creature)), creature.health
    succeeded = roll.face > 1 and roll.total >= rule.dc
    if roll.face == 20:
        draft.update_with(healing.healed(draft.rules, creature, 1), CameRound, natural_20=True)
        return
    if succeeded:
        count = health.successes + 1
        state: Status = "stable" if count >= rule.successes else "dying"
        health = replace(health, successes=count, status=state)
    else:
        count = min(rule.failures, health.failures + (2 if roll.face == 1 else 1))
        health = replace(health, failures=count)
    draft.update_with(creature.with_health(health), DeathSaveRolled, roll, succeeded, count)


def _bleed(draft: Draft, creature: Creature, rule: Bleeding) -> None:
    applied = _modifiers(draft, creature)
    failed_by = modifiers.named(applied, "fail")
    base = figures.modifier(draft.rules, creature, "con") + creature.hp
    check = None if failed_by else d20.roll(draft, base, applied)
    if check and (check.face == 20 or check.total >= rule.dc):
        after = creature.with_status("stable")
    else:
        after = creature.with_pools(pools.take(draft.rules, creature, rule.loses)[0])
    draft.update_with(after, StabiliseRolled, check, failed_by, rule.dc)


def set_waking(draft: Draft, creature: Creature) -> None:
    """A creature that has become stable will have 1 HP in a few hours."""
    rule = draft.rules.game.death_saves
    if rule and creature.status == "stable" and creature.health.wakes is None:
        hours = max(1, draft.roll(rule.wakes_after_hours, creature).total)
        health = replace(creature.health, wakes=draft.now + hours * HOUR)
        draft.emit(WakingSet(draft.update(creature.with_health(health))))


@handles
def stabilize(draft: Draft, intent: Stabilize) -> None:
    for id in _dying_among(draft, intent.targets):
        if draft[id].status != "dying":
            raise Refused(Cannot(draft[id], "not dying"))
        draft.update_with(draft[id].with_status("stable"), Tended)


@handles
def restore(draft: Draft, intent: ClearFailedSaves) -> None:
    for id in intent.targets:
        clear_failures(draft, draft[id], by_rest=False)


def clear_failures(draft: Draft, creature: Creature, by_rest: bool) -> None:
    after = creature.with_health(replace(creature.health, failures=0))
    draft.update_with(after, FailedSavesCleared, by_rest)
