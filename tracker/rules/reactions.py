"""What the rules do of themselves when a creature has changed, whatever changed it."""

from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.effect import Duration, Effect
from tracker.model.events.base import Changed
from tracker.model.events.health import (
    Cured,
    Damaged,
    EffectGiven,
    EffectsEnded,
    Healed,
    HealedByEffect,
)
from tracker.notation.dice import Roll
from tracker.rules import retracting
from tracker.rules.actions import triggers
from tracker.rules.combat import cues
from tracker.rules.creatures import held
from tracker.rules.creatures.modifiers import Circumstances
from tracker.rules.draft import Draft, Reactions
from tracker.rules.effects import concentration, ending, giving
from tracker.rules.health import dying, forms, healing, wards
from tracker.rules.rests import resting


def react(draft: Draft, event: Changed) -> None:
    creature, id = event.after, event.after.id
    is_down = creature.down
    if (isinstance(event, Damaged) and not event.source) or isinstance(event, Cured):
        retracting.remember(draft, event)
    if is_down:
        _is_down(draft, event)
    elif event.before.down and draft.combat and draft.combat.active != id:
        for name in draft.rules.mechanics.wakes_with:
            giving.inflict(draft, id, Effect(name, Duration(until="start", who=id)))
    if isinstance(event, Damaged):
        _was_damaged(draft, event)
    elif isinstance(event, Healed):
        tags = frozenset(["magic"] if isinstance(event, Cured) else [])
        draft.trigger(id, "healed", Circumstances(tags), {"healing": creature.hp - event.before.hp})
    elif isinstance(event, EffectGiven):
        if held.incapacity(draft.rules, creature):
            draft.lapsed_sources.add(id)
        ending.end_overruled(draft, id)
        triggers.fire_own(draft, id, "given", [event.effect])
    elif isinstance(event, EffectsEnded):
        _effects_ended(draft, event)
    if is_down and not event.before.down and draft[id].down:
        draft.trigger(id, "fell")
        cues.at_fall(draft, draft[id])


def _is_down(draft: Draft, event: Changed) -> None:
    creature = event.after
    draft.lapsed_sources.add(creature.id)
    dying.set_waking(draft, creature)
    if creature.effects:
        ending.lose_concentration(draft, creature.id)
        forms.end(draft, creature.id)
        ending.end_overruled(draft, creature.id)
    if not event.before.down and _strikes_back(draft, creature) and draft.combat:
        draft.combat = replace(
            draft.combat, striking_back=(*draft.combat.striking_back, creature.id)
        )


def _strikes_back(draft: Draft, creature: Creature) -> bool:
    """Whether it has still to act, at the same moment as the side that felled it."""
    active, combat = draft.active, draft.combat
    if not (combat and active and draft.rules.mechanics.ties_strike_together):
        return False
    is_tied = active.foe != creature.foe and active.initiative.score == creature.initiative.score
    return is_tied and creature.id not in combat.ticked


def _was_damaged(draft: Draft, event: Damaged) -> None:
    id, dealt = event.after.id, sum([part.dealt for part in event.taken])
    if kinds := held.derived(draft.rules, draft[id]).profile.absorbs:
        _absorb(draft, event, kinds)
    if event.after.effects:
        wards.wear(draft, id, event.taken)
    if not dealt:
        return
    if event.after.effects:
        if forms.lives_on_temp_hp(draft.rules, draft[id]) and not draft[id].health.temp:
            forms.end(draft, id)
        ending.end(draft, [draft[id]], lambda effect: effect.fragile)
        concentration.call_for_save(draft, draft[id], dealt)
    resting.disturb_one(draft, id)
    if not event.before.dead:
        draft.trigger(
            id, "damaged", Circumstances(event.tags), {"damage": dealt, "overflow": event.overflow}
        )


def _absorb(draft: Draft, event: Damaged, kinds: set[str]) -> None:
    rules, creature = draft.rules, draft[event.after.id]
    amount = sum(part.after_save for part in event.taken if part.type in kinds)
    if amount and not creature.dead:
        draft.update_with(
            healing.healed(rules, creature, amount), HealedByEffect, Roll(str(amount), amount)
        )


def _effects_ended(draft: Draft, event: EffectsEnded) -> None:
    id, holds = event.after.id, {effect.holds for effect in event.effects}
    if "form" in holds:
        forms.revert(draft, draft[id])
    if "presence" in holds:
        draft.dismissed.add(id)
    source = draft[id].health.temp_from
    if draft[id].health.temp and event.before.effect(source) and not draft[id].effect(source):
        healing.end_temporary(draft, id)
    if not event.after.dead:
        triggers.fire_own(draft, id, "ended", event.effects)


# The lambda leaves the triggers unloaded until one fires.
ALL = Reactions(react, lambda *details: triggers.fire(*details))
