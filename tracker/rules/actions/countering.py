"""Stopping a spell or a blow whose outcome is still waiting."""

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.events.fights import Countered, Deflected, OutcomeWaits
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


def deflect(draft: Draft, id: int, amount: int) -> None:
    """Take this much off the worst of the attacks that have hit it."""
    outcome = draft.first_pending(Outcome)
    blows = [hit for hit in outcome.hits if hit.target == id and hit.roll] if outcome else []
    if not (outcome and blows):
        draft.emit(Deflected(draft[id], None))
        return
    worst, parts, left = max(blows, key=lambda hit: sum(n for n, _ in hit.parts)), [], amount
    for rolled, kind in worst.parts:
        parts.append((max(0, rolled - left), kind))
        left = max(0, left - rolled)
    draft.amend_pending(outcome.with_hit(worst, replace(worst, parts=tuple(parts))))
    draft.emit(Deflected(draft[id], amount - left))
    draft.emit(OutcomeWaits())


def never_takes_hold(draft: Draft, outcome: Outcome) -> None:
    if outcome.caster:
        casters = draft.present([outcome.caster])
        ending.end(draft, casters, lambda effect: effect.spell == outcome.action)
