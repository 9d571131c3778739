"""Ending spells and afflictions by their strength, as a dispelling or a cure does."""

from collections.abc import Iterator

from tracker.model.creature import Creature
from tracker.model.definition import Lift, every_step
from tracker.model.effect import Effect, Origin
from tracker.model.events.fights import Lingering, NotLifted
from tracker.model.ruleset import RuleSet
from tracker.rules.creatures import held
from tracker.rules.draft import Draft
from tracker.rules.effects import ending


def lift(draft: Draft, id: int, how: Lift, up_to: int | None) -> None:
    def is_reached(each: Lingering) -> bool:
        return up_to is None or (each.strength is not None and each.strength <= up_to)

    creature = draft[id]
    found = sorted(
        _spells(creature, how) if how.kind == "spell" else _afflictions(draft.rules, creature, how),
        key=lambda each: -(each.strength or 0),
    )
    going = [each for each in found if is_reached(each)][: 1 if how.only_one else None]
    ids = {effect.id for each in going for effect in each.effects}
    ending.end(draft, [creature], lambda effect: effect.id in ids)
    left = tuple(each for each in found if each not in going)
    if left or (not found and up_to is not None):
        draft.emit(NotLifted(draft[id], how, left))


def _spells(creature: Creature, how: Lift) -> Iterator[Lingering]:
    castings: dict[Origin, list[Effect]] = {}
    for effect in creature.effects:
        if effect.origin:
            castings.setdefault(effect.origin, []).append(effect)
    for origin, effects in castings.items():
        strength = origin.level if how.by == "level" else origin.caster_level
        yield Lingering(origin.name, tuple(effects), strength)


def _afflictions(rules: RuleSet, creature: Creature, how: Lift) -> Iterator[Lingering]:
    """Those that call for a save against this, as a poison does each round."""
    for effect in creature.effects:
        definition = held.definition_for(rules, effect)
        triggers = definition.triggers if definition else ()
        for step in every_step(step for trigger in triggers for step in trigger.do):
            if step.save and any(later.type == how.kind for later in every_step(step.failed)):
                dc = int(step.dc) if step.dc.isdecimal() else 0
                yield Lingering(effect.name, (effect,), dc or None)
                break
