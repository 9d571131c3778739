"""Reminding the GM of what may happen just now: legendary actions, auras, a dying burst."""

from tracker.model.action import Action
from tracker.model.creature import Creature
from tracker.model.effect import Edge
from tracker.model.events.fights import ActionCued, LegendaryActionsLeft
from tracker.model.monster import Monster
from tracker.notation.values import by_identity
from tracker.rules.creatures import held, repertoire
from tracker.rules.draft import Draft
from tracker.rules.effects import features, turn_bound


def at_turn(draft: Draft, active: Creature, edge: Edge) -> None:
    bearers = _bearers(draft)
    if not bearers:
        return
    cued: dict[tuple[str, str], tuple[Creature, Action]] = {}
    for bearer in bearers:
        is_own = bearer.id == active.id
        if bearer.takes_turns and (is_own or (bearer.foe != active.foe and not active.lair)):
            cue = f"{'own' if is_own else 'other'}-{edge}"
            for action in repertoire.all_actions(draft, bearer):
                if action.cue == cue:
                    cued.setdefault((bearer.kind, action.name), (bearer, action))
    for bearer, action in cued.values() if not active.dead else ():
        draft.emit(ActionCued(bearer, action, None if bearer.id == active.id else active))
    for other in bearers if edge == "end" else ():
        pool = other.feature(features.LEGENDARY_ACTIONS)
        is_able = other.id != active.id and other.takes_turns
        if pool and pool.left and is_able and not held.incapacity(draft.rules, other):
            draft.emit(LegendaryActionsLeft(other, pool.left))


def at_fall(draft: Draft, creature: Creature) -> None:
    if creature.monster in _with_cues(draft.monsters):
        for action in repertoire.all_actions(draft, creature):
            if action.cue == "falls":
                draft.emit(ActionCued(creature, action, None))


def _bearers(draft: Draft) -> list[Creature]:
    ids, kinds = turn_bound.with_cues(draft), _with_cues(draft.monsters)
    if not (ids or kinds):
        return []
    return [c for c in draft.creatures.values() if c.monster in kinds or c.id in ids]


@by_identity
def _with_cues(monsters: dict[str, Monster]) -> set[str]:
    return {
        id
        for id, monster in monsters.items()
        if monster.legendary_actions or any(action.cue for action in monster.actions)
    }
