"""Ending effects, and whatever hung on them."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.effect import CONCENTRATING, Duration, Effect
from tracker.model.events.health import EffectsEnded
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
            kept = tuple(effect for effect in creature.effects if not is_due(effect))
            draft.update_with(
                replace(creature, effects=kept), EffectsEnded, going, with_concentration
            )
            casters.update(effect.by for effect in going if effect.by)
            if any(effect.name == CONCENTRATING for effect in going):
                lapsed.add(id)
    if lapsed:
        end(draft, bearers(draft), lambda effect: effect.by in lapsed, with_concentration=True)
    release(draft, casters)


def release(draft: Draft, casters: set[int]) -> None:
    """End the concentration that these casters had only for effects that are gone."""
    if casters:
        busy = {effect.by for creature in bearers(draft) for effect in creature.effects}
        end(draft, draft.present(sorted(casters - busy)), lambda effect: effect.implied)


def lose_concentration(draft: Draft, id: int) -> None:
    end(draft, [draft[id]], lambda effect: effect.name == CONCENTRATING)


def end_holds_of(draft: Draft, sources: set[int]) -> None:
    """End what lasts only while these creatures can act."""

    def is_due(effect: Effect) -> bool:
        if effect.source not in sources:
            return False
        definition = held.definition_of(draft.rules, effect.name)
        return bool(effect.escape or (definition and definition.ends_with_source))

    end(draft, bearers(draft), is_due)
