"""Giving back the points that ability scores have lost."""

from collections import Counter

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.definition import Restore
from tracker.model.effect import Effect
from tracker.model.events.health import ScoresRegained
from tracker.notation.values import ABILITIES, Ability
from tracker.rules.creatures import held
from tracker.rules.draft import Draft
from tracker.rules.effects import ending


def restore(draft: Draft, id: int, how: Restore, points: int | None) -> None:
    lost: Counter[Ability] = Counter()
    for effect in draft[id].effects:
        if _can_mend(effect, how.lost_to):
            lost.update(effect.losses)
    chosen = lost.most_common(None if how.every_score else 1)
    regain_scores(
        draft, id, {a: whole if points is None else points for a, whole in chosen}, how.lost_to
    )


def _can_mend(effect: Effect, lost_to: str) -> bool:
    return effect.name == lost_to if lost_to else effect.heals


def regain_scores(draft: Draft, id: int, points: dict[Ability, int], lost_to: str = "") -> None:
    """Of what they lost to that effect, or else to anything with no duration of its own."""
    creature, effects, left = draft[id], [], Counter(points)
    for effect in creature.effects:
        if effect.losses and _can_mend(effect, lost_to):
            back = Counter(effect.losses) & left
            left -= back
            effect = replace(effect, losses=dict(Counter(effect.losses) - back))
        effects.append(effect)
    if regained := tuple(a for a in ABILITIES if left[a] < points.get(a, 0)):
        healed = {
            new.id
            for old, new in zip(creature.effects, effects, strict=True)
            if old.losses and not new.losses
        }
        draft.update_with(replace(creature, effects=tuple(effects)), ScoresRegained, regained)
        ending.end(
            draft, [creature], lambda effect: effect.id in healed and _does_nothing(draft, effect)
        )


def _does_nothing(state: State, effect: Effect) -> bool:
    has_workings = effect.losses or effect.drain or effect.damage or effect.modifiers
    return not has_workings and not held.definition_for(state.rules, effect)
