"""Ending effects, and whatever hung on them."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.effect import CONCENTRATING, Duration, Effect
from tracker.model.events.health import EffectsEnded
from tracker.model.pending import Outcome
from tracker.model.ruleset import RuleSet
from tracker.rules.creatures import held
from tracker.rules.draft import Draft


def bearers(state: State) -> list[Creature]:
    return [creature for creature in state.creatures.values() if creature.effects]


def amend_durations(
    draft: Draft, change: Callable[[Duration], Duration], creatures: list[Creature] | None = None
) -> None:
    """Put the duration of every effect, on these or else on everyone, through `change`."""
    for creature in bearers(draft) if creatures is None else creatures:
        durations = [change(effect.duration) for effect in creature.effects]
        pairs = list(zip(creature.effects, durations, strict=True))
        if any(effect.duration is not duration for effect, duration in pairs):
            effects = tuple(replace(effect, duration=duration) for effect, duration in pairs)
            draft.update(replace(creature, effects=effects))


def end(
    draft: Draft,
    creatures: Iterable[Creature],
    is_due: Callable[[Effect], bool],
    with_concentration: bool = False,
) -> None:
    """End each effect on these creatures that is due."""
    lapsed: set[int] = set()
    casters: set[int] = set()
    for id in [creature.id for creature in creatures]:
        creature = draft[id]
        if going := tuple(filter(is_due, creature.effects)):
            # A counter has no source of its own.
            wholes = {(effect.name, by) for effect in going for by in (effect.source, None)}
            going += tuple(
                e for e in creature.effects if (e.part_of, e.source) in wholes and not is_due(e)
            )
            kept = tuple(effect for effect in creature.effects if effect not in going)
            draft.update_with(
                replace(creature, effects=kept), EffectsEnded, going, with_concentration
            )
            _end_parts_on_others(draft, id, {effect.name for effect in going})
            _end_grips_on(draft, id, going)
            casters.update(effect.by for effect in going if effect.by)
            if any(effect.name == CONCENTRATING for effect in going):
                lapsed.add(id)
    if lapsed:
        end(draft, bearers(draft), lambda effect: effect.by in lapsed, with_concentration=True)
    release(draft, casters)


def _end_parts_on_others(draft: Draft, id: int, wholes: set[str]) -> None:
    for other in bearers(draft):
        parts = [e for e in other.effects if e.source == id and e.part_of in wholes]
        if parts := [part for part in parts if not other.effect(part.part_of)]:
            end(draft, [other], parts.__contains__)


def _end_grips_on(draft: Draft, id: int, gone: tuple[Effect, ...]) -> None:
    """A holder is free again once its catch is."""
    for holder in draft.present(sorted({effect.source for effect in gone if effect.source})):
        grips = [e for e in holder.effects if e.is_grip and e.source == id]
        was_held = grips and _has_a_hold(draft.rules, gone, holder.id)
        if was_held and not _has_a_hold(draft.rules, draft[id].effects, holder.id):
            end(draft, [holder], grips.__contains__)


def is_a_hold(rules: RuleSet, effect: Effect) -> bool:
    definition = held.definition_for(rules, effect)
    return bool(effect.escape or (definition and definition.ends_with_source))


def _has_a_hold(rules: RuleSet, effects: Iterable[Effect], holder: int) -> bool:
    return any(e.source == holder and is_a_hold(rules, e) for e in effects)


def release(draft: Draft, casters: set[int]) -> None:
    """End the concentration that these casters had only for effects that are gone."""
    if casters:
        busy = {effect.by for creature in bearers(draft) for effect in creature.effects}
        busy |= {item.caster for item in draft.pending if isinstance(item, Outcome)}
        end(draft, draft.present(sorted(casters - busy)), lambda effect: effect.implied)


def lose_concentration(draft: Draft, id: int) -> None:
    end(draft, [draft[id]], lambda effect: effect.name == CONCENTRATING)


def end_holds_of(draft: Draft, sources: set[int], are_leaving: bool = False) -> None:
    """End what lasts only while these creatures can act. A grip on one lasts while it lives."""

    def is_due(bearer: Creature, effect: Effect) -> bool:
        if effect.source is None or effect.source not in sources:
            return False
        source = draft[effect.source]
        if effect.is_grip and not (are_leaving or source.dead):
            return not _has_a_hold(draft.rules, source.effects, bearer.id)
        return is_a_hold(draft.rules, effect)

    everyone = bearers(draft)
    if due := [e for bearer in everyone for e in bearer.effects if is_due(bearer, e)]:
        end(draft, everyone, due.__contains__)


def end_overruled(draft: Draft, id: int) -> None:
    """End its effects that another of them has put a stop to."""
    names = {each.name for each in held.of(draft.rules, draft[id])}

    def is_due(effect: Effect) -> bool:
        definition = held.definition_for(draft.rules, effect)
        return definition is not None and not names.isdisjoint(definition.ended_by)

    end(draft, [draft[id]], is_due)
