"""Levels of exhaustion."""

from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.effect import (
    EXHAUSTION,
)
from tracker.model.events.health import EffectResisted, ExhaustionChanged
from tracker.model.intents.health import Exhaust
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import immunity


@handles
def exhaust(draft: Draft, intent: Exhaust) -> None:
    creatures = draft.each(intent.targets)
    levels = [c.health.exhaustion + 1 if intent.level is None else intent.level for c in creatures]
    worse = [c for c, level in zip(creatures, levels, strict=True) if level > c.health.exhaustion]
    overrules = immunity.check(draft, worse, EXHAUSTION)
    for creature, level in zip(creatures, levels, strict=True):
        if (
            level > creature.health.exhaustion
            and not overrules
            and immunity.is_immune(draft.rules, creature, EXHAUSTION)
        ):
            draft.emit(EffectResisted(creature, EXHAUSTION))
        else:
            set_level(draft, draft[creature.id], level)


def set_level(draft: Draft, creature: Creature, level: int) -> None:
    rule = draft.rules.game.exhaustion
    health = replace(creature.health, exhaustion=max(0, min(level, rule.kills) if rule else level))
    draft.update_with(creature.with_health(health), ExhaustionChanged)
