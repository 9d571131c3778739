"""Ending conditions, and whatever hung on them."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from tracker.rules import pools, standing
from tracker.rules.creature import CONCENTRATING, Condition, Creature
from tracker.rules.draft import Draft


def bearers(draft: Draft) -> list[Creature]:
    return [one for one in draft.state.creatures.values() if one.conditions]


def amend(draft: Draft, change: Callable[[Condition], Condition]) -> None:
    """Put every condition on the table through `change`."""
    for one in bearers(draft):
        if (changed := tuple(map(change, one.conditions))) != one.conditions:
            draft.change(one.id, conditions=changed)


def end(
    draft: Draft, creatures: Iterable[Creature], due: Callable[[Condition], bool], why: str = ""
) -> int:
    """End each condition on these creatures that is due, and say how many there were."""
    ended: list[tuple[int, Condition]] = []
    for id in [one.id for one in creatures]:
        going = [held for held in draft[id].conditions if due(held)]
        if going:
            _take_off(draft, id, going, why)
            ended += [(id, held) for held in going]
    lapsed = {id for id, held in ended if held.name == CONCENTRATING}
    if lapsed:
        end(draft, bearers(draft), lambda held: held.by in lapsed, "with the concentration")
    release(draft, {held.by for _, held in ended if held.by})
    return len(ended)


def release(draft: Draft, casters: set[int]) -> None:
    """End the concentration that these casters had only for conditions that are gone."""
    if casters:
        busy = {held.by for one in bearers(draft) for held in one.conditions}
        end(draft, draft.state.present(tuple(sorted(casters - busy))), lambda held: held.implied)


def lose_concentration(draft: Draft, id: int) -> None:
    end(draft, [draft[id]], lambda held: held.name == CONCENTRATING)


def _take_off(draft: Draft, id: int, going: list[Condition], why: str) -> None:
    creature = draft.change(id, conditions=tuple(c for c in draft[id].conditions if c not in going))
    for held in going:
        if not creature.dead:
            seen = not held.secret and f"{held.name} ends."
            draft.tell_of(creature, f"{held.name} ends{' ' + why if why else ''}.", seen)
    if any(held.drain for held in going):
        restored = replace(creature, pools=pools.resized(draft.rules, creature))
        creature = draft.put(standing.judged(draft.state, creature, restored))
        draft.tell_of(creature, f"now {pools.summary(creature)}.")
