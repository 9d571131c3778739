"""Firing the triggers of a creature's effects."""

from collections.abc import Iterable, Mapping

from tracker.model.definition import Moment, Trigger
from tracker.model.effect import Effect
from tracker.model.refusals import Refused, TriggersLoop
from tracker.rules.actions import steps
from tracker.rules.actions.steps import Scene
from tracker.rules.creatures import held, modifiers
from tracker.rules.creatures.held import Held
from tracker.rules.creatures.modifiers import Circumstances
from tracker.rules.draft import Draft
from tracker.rules.effects import expiry

MAX_DEPTH = 12


def fire(
    draft: Draft, id: int, moment: Moment, now: Circumstances, variables: Mapping[str, int]
) -> dict[str, int]:
    """Gives the variables as the triggers' steps have left them."""
    known = dict(variables)
    for each in held.of(draft.rules, draft[id]):
        for trigger in each.definition.triggers:
            is_due = moment != "time" or expiry.is_time_for(draft, each, trigger)
            if trigger.on == moment and is_due and _still_has(draft, id, each):
                _run(draft, id, each, trigger, now, known)
    return known


def fire_own(draft: Draft, id: int, moment: Moment, effects: Iterable[Effect]) -> None:
    """For effects that have just been given, or have just ended."""
    for effect in effects:
        if definition := held.definition_for(draft.rules, effect):
            each = Held(effect.name, definition, effect.count, (effect,))
            for trigger in definition.triggers:
                if trigger.on == moment:
                    _run(draft, id, each, trigger, modifiers.PLAIN, {})


def _still_has(draft: Draft, id: int, each: Held) -> bool:
    """An earlier trigger may have ended it."""
    return any(other.name == each.name for other in held.of(draft.rules, draft[id]))


def _run(
    draft: Draft, id: int, each: Held, trigger: Trigger, now: Circumstances, known: dict[str, int]
) -> None:
    if not modifiers.is_on(each, now):
        return
    if not modifiers.all_hold(draft.rules, trigger.when, draft[id], each, now):
        return
    if draft.trigger_depth >= MAX_DEPTH:
        raise Refused(TriggersLoop(each.name, MAX_DEPTH))
    source = next((effect.source or effect.by for effect in each.given), None)
    known["count"] = each.count
    draft.trigger_depth += 1
    other = now.other.id if now.other else source
    tags = {"spell"} if any(effect.is_spell for effect in each.given) else set()
    steps.run(draft, trigger.do, Scene(each.name, id, other, known, tags, each.secret))
    draft.trigger_depth -= 1
