"""What happens to a creature every round: ongoing damage, regeneration, dying, saves."""

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.effect import Edge
from tracker.model.events.fights import FellDue
from tracker.model.events.health import HealedByEffect, Regenerated, RegenerationStopped
from tracker.model.monster import Regeneration
from tracker.model.pending import AnyPending, DeathSaveDue, Hit, SaveDue
from tracker.rules.creatures import held, status
from tracker.rules.draft import Draft
from tracker.rules.effects import features
from tracker.rules.health import damage, dying, healing


def needs_rounds(state: State, creature: Creature) -> bool:
    """Whether rounds have to be counted for it outside a fight."""
    if creature.dead:
        return False
    if creature.status == "dying" or any(e.damage or e.healing for e in creature.effects):
        return True
    for each in held.of(state.rules, creature) if creature.effects else ():
        if each.given and any(t.on in ("turn-start", "turn-end") for t in each.definition.triggers):
            return True
    return creature.hp < creature.max_hp and _regrowth(state, creature) is not None


def _regrowth(state: State, creature: Creature) -> Regeneration | None:
    regrowth = status.regeneration(state, creature)
    heals_when_down = regrowth and (regrowth.from_zero or state.rules.game.bleeding)
    return regrowth if heals_when_down or not creature.down else None


def round_passes(draft: Draft, id: int) -> None:
    """Outside a fight, where only a dying character stops the clock."""
    waits = draft[id].pc and dying.is_by_own_rule(draft, draft[id])
    _tick(draft, id, with_triggers=not waits)
    if not (waits or draft[id].dead):
        draft.trigger(id, "turn-end")
    if waits or (draft[id].pc and dying.has_a_roll(draft, draft[id])):
        draft.ask(DeathSaveDue(owner=id))


def has_a_start_of_turn(state: State, creature: Creature) -> bool:
    """Most creatures, on most turns, have nothing to roll or regain."""
    if creature.effects or creature.health.status != "up" or status.regeneration(state, creature):
        return True
    if "turn-start" in held.derived(state.rules, creature).profile.moments:
        return True
    return bool(creature.features and features.spent(creature, ("turn", "recharge")))


def turn_starts(draft: Draft, id: int) -> None:
    features.turn_starts(draft, id)
    _tick(draft, id)
    if draft[id].pc and dying.has_a_roll(draft, draft[id]):
        draft.drop_pending(lambda item: isinstance(item, DeathSaveDue) and item.owner == id)
        draft.emit(FellDue(draft.add_pending(DeathSaveDue(owner=id)), draft[id]))
        if draft.roller.typed:  # The player has rolled already.
            dying.roll(draft, id)
    call_for_saves(draft, id, "start")


def call_for_saves(draft: Draft, id: int, edge: Edge) -> None:
    creature = draft[id]
    due = {
        (effect.name, effect.id): SaveDue(
            effect.name, effect.duration.save, instance=effect.id, owner=id
        )
        for effect in creature.effects
        if effect.duration.until == "save" and effect.duration.edge == edge
    }
    if creature.dead or not due:
        return

    def is_renewed(item: AnyPending) -> bool:
        if not isinstance(item, SaveDue) or item.owner != id or item.keeps:
            return False
        return (item.effect, item.instance) in due

    draft.drop_pending(is_renewed)
    for item in due.values():
        draft.emit(FellDue(draft.add_pending(item), creature))


def _tick(draft: Draft, id: int, with_triggers: bool = True) -> None:
    _regenerate(draft, draft[id])
    for effect in draft[id].effects:
        if effect.damage and not draft[id].dead:
            amount = max(0, draft.roll(effect.damage.dice).total)
            damage.hurt(draft, Hit(id, ((amount, effect.damage.type),)), effect)
        if effect.healing and not draft[id].dead and draft[id].hp < draft[id].max_hp:
            roll = draft.roll(effect.healing)
            draft.update_with(
                healing.healed(draft.rules, draft[id], roll.total), HealedByEffect, roll
            )
    if with_triggers and not draft[id].dead:
        draft.trigger(id, "turn-start")
    if not draft[id].pc and dying.has_a_roll(draft, draft[id]):
        dying.roll(draft, id)


def _regenerate(draft: Draft, creature: Creature) -> None:
    regrowth = _regrowth(draft, creature)
    if not regrowth:
        return
    if creature.health.regeneration_off:
        dies = creature.down and not draft.rules.game.bleeding
        health = replace(
            creature.health, regeneration_off=False, status="dead" if dies else creature.status
        )
        draft.update_with(creature.with_health(health), RegenerationStopped)
    elif creature.hp < creature.max_hp:
        after = healing.healed(draft.rules, creature, regrowth.amount)
        draft.update_with(after, Regenerated, regrowth.amount)
