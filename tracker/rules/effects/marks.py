"""The effects that have commands of their own: surprise, a spent reaction and care."""

from tracker.model.effect import (
    CARE,
    REACTED,
    SURPRISED,
    Duration,
    Effect,
)
from tracker.model.events.health import EffectResisted
from tracker.model.intents.fights import Surprise, UseReaction
from tracker.model.intents.health import GiveCare
from tracker.model.refusals import Cannot, NotNow, Refused
from tracker.rules.creatures import held
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import giving, immunity


def until_own_turn(draft: Draft, id: int, name: str) -> None:
    giving.give(draft, id, Effect(name, Duration(until="start", who=id)))


@handles
def surprise(draft: Draft, intent: Surprise) -> None:
    for id in intent.targets:
        if immunity.is_immune(draft.rules, draft[id], SURPRISED):
            draft.emit(EffectResisted(draft[id], SURPRISED))
            continue
        begun = bool(draft.combat and id in draft.combat.begun)
        giving.give(draft, id, Effect(SURPRISED, Duration(until="end", who=id, armed=begun)))
        # Where surprise bears on initiative, a roll that was made a moment ago is made again.
        definition, turn = held.definition_of(draft.rules, SURPRISED), draft[id].initiative
        changes_it = definition and any("initiative" in m.to for m in definition.modifiers)
        if changes_it and draft.combat and draft.combat.fresh and not (turn.called or turn.fixed):
            draft.update(draft[id].with_score(None))


@handles
def use_reaction(draft: Draft, intent: UseReaction) -> None:
    for id in intent.targets:
        if draft[id].effect(REACTED):
            draft.refuse(Cannot(draft[id], "reacted"))
        until_own_turn(draft, id, REACTED)


@handles
def give_care(draft: Draft, intent: GiveCare) -> None:
    if draft.rules.rests.care_multiplies == 1:
        raise Refused(NotNow("no care"))
    for id in intent.targets:
        giving.give(draft, id, Effect(CARE, Duration(until="rest")))
