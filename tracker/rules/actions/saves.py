"""Saving throws, and the damage that waits on them."""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.events.fights import (
    Dropped,
    OutcomeApplied,
    OutcomeWaits,
    SaveRolled,
    SavesOverruled,
)
from tracker.model.events.health import EffectStays
from tracker.model.intents.fights import Advantage, AnswerSaves, ApplyOutcome, Dismiss, RollSaves
from tracker.model.monster import Action
from tracker.model.pending import Hit, Outcome, SaveDue
from tracker.model.refusals import NotNow, Refused
from tracker.notation.damage import Damage
from tracker.notation.saves import Save
from tracker.rules.creatures import figures
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending, features
from tracker.rules.health import damage


def roll(
    draft: Draft, creature: Creature, save: Save, advantage: Advantage = None, inflicts: str = ""
) -> bool:
    d20 = draft.roller.d20(figures.save_bonus(draft.rules, creature, save.ability), advantage)
    draft.emit(SaveRolled(creature, save, d20, d20.total >= save.dc, inflicts))
    return d20.total >= save.dc


def on_save(part: Damage, save: Save | None) -> Literal["all", "half", "none"]:
    against = part.save or save
    return "all" if not against else "half" if against.half else "none"


def area(draft: Draft, action: Action, targets: list[Creature], advantage: Advantage) -> list[Hit]:
    """Damage is rolled once for all, and then each target saves."""
    parts = tuple((max(0, draft.roll(part.dice).total), part.type) for part in action.damage)
    shares = tuple(on_save(part, action.save) for part in action.damage)
    save = action.save or next((part.save for part in action.damage if part.save), None)
    hits = []
    for target in targets:
        saved = save is not None and roll(draft, target, save, advantage, action.inflicts)
        if parts:
            hits.append(Hit(target.id, parts, action.qualities, False, saved, shares))
    return hits


@handles
def call_for(draft: Draft, intent: RollSaves) -> None:
    action = Action(
        "", damage=intent.damage.parts, save=intent.save, qualities=intent.damage.qualities
    )
    hits = area(draft, action, draft.each(intent.targets), intent.advantage)
    if any(features.resistances_left(draft[hit.target]) for hit in hits if not hit.saved):
        hold(draft, Outcome(tuple(hits)))
    else:
        for hit in hits:
            damage.hurt(draft, hit)


@handles
def answer(draft: Draft, intent: AnswerSaves) -> None:
    for item in [draft.pending_item(id) for id in intent.items]:
        if not isinstance(item, SaveDue) or item.owner is None:
            raise Refused(NotNow("dealt with"))
        creature, saved = draft[item.owner], intent.passed
        if saved is None:
            if not item.save:
                raise Refused(NotNow("needs verdict"))
            saved = roll(draft, creature, item.save, intent.advantage)
        draft.resolve(item)
        if saved == item.keeps:
            draft.emit(EffectStays(creature, item.effect))
        else:
            _end_named(draft, creature, item.effect)


def _end_named(draft: Draft, creature: Creature, name: str) -> None:
    ending.end(draft, [creature], lambda effect: effect.name == name)


def hold(draft: Draft, outcome: Outcome) -> None:
    """Let damage wait for the GM, in place of any that was waiting."""
    draft.drop_outcome()
    if outcome.hits:
        draft.add_pending(outcome)
        draft.emit(OutcomeWaits())


def count_as_saved(outcome: Outcome, saved: Collection[int], others_fail: bool = False) -> Outcome:
    hits = (
        replace(hit, saved=hit.target in saved or (hit.saved and not others_fail))
        for hit in outcome.hits
    )
    return replace(outcome, hits=tuple(hits))


@handles
def apply(draft: Draft, intent: ApplyOutcome) -> None:
    outcome = draft.first_pending(Outcome)
    if not outcome:
        raise Refused(NotNow("no outcome"))
    if intent.saved is not None:
        outcome = count_as_saved(outcome, set(intent.saved), others_fail=True)
        draft.emit(SavesOverruled(tuple(draft.each(sorted(intent.saved)))))
    draft.resolve(outcome)
    draft.emit(OutcomeApplied(outcome))
    for hit in outcome.hits:
        damage.hurt(draft, hit)


@handles
def dismiss(draft: Draft, intent: Dismiss) -> None:
    item = draft.pending_item(intent.item)
    draft.resolve(item)
    draft.emit(Dropped(item))
