"""Rolling initiative, and keeping the turn order sorted."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.rules import endings, stats
from tracker.rules.creature import Condition, Creature, Point
from tracker.rules.draft import Draft
from tracker.rules.text import listed


def _roller(draft: Draft, creature: Creature) -> object:
    """Creatures for which this is equal share a roll."""
    game = draft.rules.game
    if game.by_side:
        return creature.foe
    if creature.pc or not game.groups:
        return creature.id
    return creature.kind, creature.foe, stats.initiative_bonus(draft.rules, creature)


def roll(draft: Draft, creatures: Iterable[Creature]) -> None:
    """Roll for those of these creatures who have no score."""
    game = draft.rules.game
    groups: dict[object, list[Creature]] = {}
    for creature in creatures:
        if creature.initiative is None and not creature.benched and not creature.dead:
            groups.setdefault(_roller(draft, creature), []).append(creature)
    known: dict[object, int] = {}
    if game.by_side:
        groups = dict(sorted(groups.items(), key=lambda group: bool(group[0])))
        scored = (one for one in draft.state.table if not one.fixed and not one.dead)
        known = {one.foe: one.initiative for one in scored if one.initiative is not None}
    results = []
    for key, group in groups.items():
        score = known[key] if key in known else draft.roll(game.initiative, group[0]).total
        for creature in group:
            draft.change(creature.id, initiative=score)
        side = "foes" if group[0].foe else "party"
        name = group[0].name if len(group) == 1 else f"{group[0].kind} ×{len(group)}"
        results.append((score, side if game.by_side else name))
    if results:
        results.sort(key=lambda result: -result[0])
        tied = game.by_side and len(results) == 2 and results[0][0] == results[1][0]
        scores = listed((f"{name} {score}" for score, name in results), most=12)
        draft.tell(f"Initiative: {scores}{', at the same time' if tied else ''}.")


def reroll(draft: Draft) -> None:
    for creature in draft.state.table:
        if not creature.fixed and not creature.dead:
            draft.change(creature.id, initiative=None)
    roll(draft, draft.state.table)
    if draft.rules.game.by_side:
        draft.set(order=tuple(sorted(draft.state.order, key=lambda id: draft[id].foe)))
    sort(draft)


def sort(draft: Draft) -> None:
    # Only a lair loses ties, so others stay in the order that the GM chose.
    def rank(id: int) -> tuple[bool, int, bool]:
        one = draft[id]
        return one.initiative is None, -(one.initiative or 0), one.lair

    draft.set(order=tuple(sorted(draft.state.order, key=rank)))


def leave_places(draft: Draft, leaving: set[int], gone: bool = False) -> None:
    """Before creatures move or go: durations stay at the point in the order where they began."""
    state = draft.state
    if not state.combat:
        return
    heirs: dict[int, Point] = {}
    follower: Creature | None = None
    for one in reversed(state.table):
        if one.id in leaving:
            tied = follower and follower.initiative == one.initiative
            score = None if state.rules.game.by_side else one.initiative
            heirs[one.id] = Point(score, follower.id if follower and tied else None)
            if (
                one.id == (state.combat.resume_at or state.combat.active)
                and state.combat.resume_at != 0
            ):
                draft.set(combat=replace(state.combat, resume_at=follower.id if follower else 0))
        else:
            follower = one
    here = state.order.index(state.combat.active) if state.combat.active else 0
    still_to_act = set(state.order[here + 1 :])

    def moved(held: Condition) -> Condition:
        if held.point and held.point.who in heirs:
            held = replace(held, point=heirs[held.point.who])
        if gone and held.who in heirs:
            soon = held.armed or held.who in still_to_act
            ends = state.now + (0 if soon else state.round_length)
            held = replace(held, until=None, who=None, ends=ends, point=heirs[held.who])
            held = replace(held, counted=ends - state.round_length)
        return held

    endings.amend(draft, moved)
