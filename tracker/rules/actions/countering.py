"""Stopping a spell whose outcome is still waiting."""

from tracker.model.campaign import State
from tracker.model.events.fights import Countered
from tracker.model.pending import Outcome
from tracker.rules.draft import Draft
from tracker.rules.effects import ending, features


def waiting(state: State) -> Outcome | None:
    return next((item for item in state.pending if isinstance(item, Outcome) and item.spell), None)


def level_of_waiting(state: State) -> int:
    outcome = waiting(state)
    return outcome.spell.level if outcome and outcome.spell else 0


def counter(draft: Draft, keeps_slot: bool) -> None:
    outcome = waiting(draft)
    draft.emit(Countered(outcome))
    if not (outcome and outcome.spell):
        return
    draft.resolve(outcome)
    never_takes_hold(draft, outcome)
    for caster in draft.present([outcome.spell.who]) if keeps_slot else ():
        if slot := caster.feature(outcome.spell.slot):
            features.spend(draft, caster.id, slot, -1)


def never_takes_hold(draft: Draft, outcome: Outcome) -> None:
    if outcome.caster:
        casters = draft.present([outcome.caster])
        ending.end(draft, casters, lambda effect: effect.spell == outcome.action)
