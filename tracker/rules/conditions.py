"""Giving conditions, and the moments at which each kind of duration runs out."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.rules import endings, pools, status
from tracker.rules.campaign import Campaign
from tracker.rules.creature import CONCENTRATING, Condition, Creature, Point
from tracker.rules.draft import Draft
from tracker.rules.durations import MINUTE, time_left
from tracker.rules.text import counted
from tracker.rules.values import REST_KINDS, RestKind

SURPRISED = "surprised"


def point_of(state: Campaign, creature: Creature) -> Point:
    # Where sides reroll each round, a score says nothing about next round's order.
    return Point(None if state.rules.game.by_side else creature.initiative, creature.id)


def give(draft: Draft, id: int, condition: Condition, length: int | None = None) -> None:
    state, before = draft.state, draft[id]
    condition = replace(condition, began=state.now)
    if length is not None:
        point = point_of(state, state.active) if state.active else None
        condition = replace(condition, ends=state.now + length, point=point, counted=state.now)
    if condition.name == CONCENTRATING and (held := before.condition(CONCENTRATING)):
        if not held.implied or not condition.implied:
            endings.lose_concentration(draft, id)
        before = draft[id]
    kept = (held for held in before.conditions if not _renews(condition, held))
    after = replace(before, conditions=(*kept, condition))
    detail = describe(state, condition)
    text = f"{condition.name} ({detail})." if detail else f"{condition.name}."
    if condition.drain:
        after = replace(after, pools=pools.resized(draft.rules, after))
        text += f" Now {pools.summary(after)}."

    def say(news: str) -> None:
        draft.tell_of(after, text + news, not condition.secret and f"{condition.name}.{news}")

    status.settle(draft, before, after, say)
    if condition.by:
        _concentrate(draft, condition.by, hushed=condition.secret or after.hidden)
    concentration = draft.rules.game.concentration
    if concentration and condition.name in concentration.ended_by:
        endings.lose_concentration(draft, id)


def _concentrate(draft: Draft, id: int, hushed: bool) -> None:
    held = draft[id].condition(CONCENTRATING)
    if not held or (held.implied and held.secret and not hushed):
        give(draft, id, Condition(CONCENTRATING, implied=True, secret=hushed))


def _renews(new: Condition, old: Condition) -> bool:
    """The same condition again takes the old one's place, but losses add up."""
    same = new.name.casefold() == old.name.casefold() and new.by == old.by
    hides = new.secret and not old.secret
    return same and not (old.drain or old.losses or hides)


def until_own_turn(draft: Draft, id: int, name: str) -> None:
    give(draft, id, Condition(name, until="start", who=id))


def surprise(draft: Draft, id: int) -> None:
    begun = bool(draft.state.combat and id in draft.state.combat.begun)
    give(draft, id, Condition(SURPRISED, until="end", who=id, armed=begun))


def remaining(state: Campaign, condition: Condition) -> str:
    """The countdown alone: `3r`, `50m`."""
    if condition.ends is None:
        return ""
    # In a fight it drops at its own point in the order, and not at the top of the round.
    left = condition.ends - (condition.counted if condition.point else state.now)
    if left <= MINUTE and (state.combat or left < MINUTE):
        return f"{-(-left // state.round_length)}r"
    return time_left(left)


def describe(state: Campaign, condition: Condition) -> str:
    def name(id: int | None) -> str:
        return state.creatures[id].name if id in state.creatures else "its"

    parts = [remaining(state, condition)]
    if condition.until in ("start", "end"):
        parts.append(f"to the {condition.until} of {name(condition.who)}'s next turn")
    elif condition.until == "save":
        save = condition.save
        parts.append(
            f"{save.ability.title()} save DC {save.dc} ends it" if save else "save ends it"
        )
    elif condition.until in REST_KINDS:
        rule = state.rules.rests.kinds.get(condition.until)
        title = rule.title if rule else f"{condition.until} rest"
        parts.append(f"for {counted(condition.rests, 'more ' + title)}")
    if condition.damage:
        parts.append(f"{condition.damage.dice} {condition.damage.type or 'damage'} a round")
    parts += [f"heals {condition.healing} a round"] if condition.healing else []
    parts += [f"maximum HP -{condition.drain}"] if condition.drain else []
    parts += [f"{ability.title()} -{lost}" for ability, lost in condition.losses.items()]
    parts += [f"while {name(condition.by)} concentrates"] if condition.by else []
    return ", ".join(filter(None, parts))


def clock_end(state: Campaign, condition: Condition) -> int | None:
    """When the clock alone ends it. In a fight, the turn order has the last word."""
    if state.combat:
        return None if condition.point else condition.ends
    if condition.until in ("start", "end"):
        return condition.began + state.round_length
    return condition.ends


def expire(draft: Draft, creatures: Iterable[Creature]) -> None:
    state = draft.state

    def due(held: Condition) -> bool:
        ends = clock_end(state, held)
        return ends is not None and ends <= state.now

    endings.end(draft, creatures, due)


def turn_starts(draft: Draft, passed: set[int], starting: Creature | None) -> None:
    """The order has gone past the dead, to a creature's turn or else to the end of the round."""
    now = draft.state.now
    reached = passed | {starting.id} if starting else passed

    def behind(point: Point | None) -> bool:
        if point is None:
            return False
        if starting is None or point.who in reached:
            return True
        return point.score is not None and (starting.initiative or 0) < point.score

    def due(held: Condition) -> bool:
        if held.who in (reached if held.until == "start" else passed):
            return True
        return held.ends is not None and held.ends <= now and behind(held.point)

    def run_on(held: Condition) -> Condition:
        held = replace(held, armed=True) if held.who in reached else held
        return replace(held, counted=now) if behind(held.point) else held

    endings.end(draft, endings.bearers(draft), due)
    endings.amend(draft, run_on)


def turn_ends(draft: Draft, id: int) -> None:
    endings.end(draft, endings.bearers(draft), lambda held: held.who == id and held.armed)


def rest_ends(draft: Draft, id: int, kinds: tuple[RestKind, ...]) -> None:
    def counts(held: Condition) -> bool:
        return held.until in kinds or bool(held.drain and not held.until and "extended" in kinds)

    held = draft[id].conditions
    creature = draft.change(
        id, conditions=tuple(replace(c, rests=c.rests - 1) if counts(c) else c for c in held)
    )
    for condition in creature.conditions:
        if counts(condition) and condition.rests:
            seen = creature.pc and not condition.secret
            draft.tell_of(creature, f"{condition.name} ({describe(draft.state, condition)}).", seen)
    endings.end(draft, [creature], lambda held: not held.rests)
