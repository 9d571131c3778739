"""Passing the turn, and changing the order in the middle of a round."""

from typing import Any

from msgspec.structs import replace

from tracker.rules import clock, conditions, endings, initiative, ongoing
from tracker.rules.campaign import Combat, Shown, Step
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.errors import TrackerError

DELAYING, READY, REACTED = "delaying", "ready", "reacted"


def combat_of(draft: Draft) -> Combat:
    if not draft.state.combat:
        raise TrackerError("There is no fight. Begin one with fight.")
    return draft.state.combat


def _update(draft: Draft, **changes: Any) -> None:
    draft.set(combat=replace(combat_of(draft), **changes))


def next_turn(draft: Draft, ending: bool = True) -> None:
    """Pass the turn. Without `ending`, the active creature's own turn stays open, as in a delay."""
    combat, active = combat_of(draft), draft.state.active
    draft.drop_offer()
    if active and ending:
        conditions.turn_ends(draft, active.id)
        ongoing.offer_saves(draft, active.id, "end")
        _update(draft, begun=tuple(id for id in combat.begun if id != active.id))
    _update(draft, fresh=False)
    order = draft.state.order
    if combat.resume_at is not None:
        seek(draft, order.index(combat.resume_at) if combat.resume_at else len(order))
    else:
        seek(draft, order.index(active.id) + 1 if active else len(order))


def seek(draft: Draft, index: int) -> None:
    """Give the turn to the first creature from `index` on who can have it, this round or next."""
    for last_try in (False, True):
        passed: set[int] = set()
        for id in draft.state.order[index:]:
            if draft[id].dead or draft[id].benched:
                passed.add(id)
            else:
                _begin_turn(draft, draft[id], passed)
                return
        index = 0
        if not last_try and not combat_of(draft).fresh:
            end_round(draft, draft.state.round_length, passed)
            _update(draft, round=combat_of(draft).round + 1)
            if draft.rules.game.by_side:
                initiative.reroll(draft)
    _update(draft, active=None, resume_at=None)
    draft.tell(f"Round {combat_of(draft).round}: nobody is left to act.", kind="turn")


def end_round(draft: Draft, length: int, passed: set[int] | None = None) -> None:
    """`passed` holds the dead at the foot of the order."""
    state = draft.state
    conditions.turn_starts(draft, passed or set(), None)
    _update(draft, begun=(), ticked=())
    draft.drop_reminders(state.now)
    draft.set(questions=())  # A round that has ended has taken its time, whatever is waiting.
    clock.advance(draft, Step(state.now + length, "strenuous", everyone=True))
    draft.set(questions=state.questions)


def _begin_turn(draft: Draft, creature: Creature, passed: set[int]) -> None:
    combat = combat_of(draft)
    _update(draft, active=creature.id, resume_at=None)
    note_shown(draft)
    draft.tell(f"Round {combat.round}: {creature.name} is up.", kind="turn")
    if creature.id not in combat.begun:
        _update(draft, begun=(*combat.begun, creature.id))
        conditions.turn_starts(draft, passed, creature)
    if creature.id not in combat.ticked:
        _update(draft, ticked=(*combat.ticked, creature.id))
        ongoing.turn_starts(draft, creature.id)


def note_shown(draft: Draft) -> None:
    """A creature revealed in its own turn is from then on the last that players saw."""
    combat, active = draft.state.combat, draft.state.active
    if combat and active and not active.hidden:
        _update(draft, shown=Shown(combat.round, draft.state.now, active.id))


def rescore(draft: Draft, id: int, score: int | None) -> None:
    """Follow it with `reordered`."""
    rescore_all(draft, [id], score)


def rescore_all(draft: Draft, ids: list[int], score: int | None) -> None:
    if moving := [id for id in ids if draft[id].initiative != score]:
        _vacate(draft, set(moving))
    for id in moving:
        draft.change(id, initiative=score)


def _vacate(draft: Draft, ids: set[int]) -> None:
    if draft.state.combat and draft.state.combat.fresh:
        _update(draft, active=None, begun=())  # `reordered` finds who starts now.
    else:
        initiative.leave_places(draft, ids)


def reordered(draft: Draft) -> None:
    """After scores change or creatures arrive. The turn moves only if nobody has it."""
    combat = draft.state.combat
    if not combat:
        return
    initiative.roll(draft, draft.state.table)
    initiative.sort(draft)
    first = next((one for one in draft.state.table if not one.dead and not one.benched), None)
    if not first or combat.active is not None:
        return
    if combat.fresh:
        point = conditions.point_of(draft.state, first)
        endings.amend(draft, lambda held: replace(held, point=point) if held.point else held)
    _begin_turn(draft, first, set())


def leave(draft: Draft, leaving: set[int]) -> None:
    """Take creatures out of the fight, passing the turn on if it was theirs."""
    combat = draft.state.combat
    if not combat:
        return
    initiative.leave_places(draft, leaving, gone=True)
    _update(draft, begun=tuple(id for id in combat.begun if id not in leaving))
    if combat.active in leaving:
        _update(draft, active=None)


def after_leaving(draft: Draft) -> None:
    combat, order = draft.state.combat, draft.state.order
    if combat and combat.active is None and combat.resume_at is not None:
        seek(draft, order.index(combat.resume_at) if combat.resume_at else len(order))


def move(draft: Draft, creature: Creature, beside: Creature, after: bool) -> None:
    """Put a creature next to another. In a fight, it takes that one's score."""
    _vacate(draft, {creature.id})
    order = [id for id in draft.state.order if id != creature.id]
    order.insert(order.index(beside.id) + after, creature.id)
    draft.set(order=tuple(order))
    if draft.state.combat:
        draft.change(creature.id, initiative=beside.initiative)
    draft.tell_of(creature, f"moves {'after' if after else 'before'} {beside.name}.", False)
    reordered(draft)


def hold(draft: Draft, name: str) -> None:
    """The active creature delays, or readies an action, and the turn passes."""
    active = draft.state.creatures.get(combat_of(draft).active or 0)
    if not active:
        raise TrackerError("Nobody is up.")
    conditions.until_own_turn(draft, active.id, name)
    next_turn(draft, ending=name == READY)


def step_in(draft: Draft, creature: Creature) -> None:
    """A creature that delayed takes its turn now, or one that was ready takes its action."""
    combat, active = combat_of(draft), draft.state.active
    delayed = creature.condition(DELAYING)
    if not delayed and not creature.condition(READY):
        draft.refuse(f"{creature.name} is neither delaying nor ready.")
    if not active or active.id == creature.id:
        raise TrackerError(f"{creature.name} can step in only during someone else's turn.")
    endings.end(draft, [creature], lambda held: held.name in (DELAYING, READY))
    if delayed or draft.rules.game.ready_moves:
        move(draft, creature, active, after=False)
    if delayed:
        _update(draft, begun=tuple(id for id in combat.begun if id != creature.id))
        _begin_turn(draft, draft[creature.id], set())
    elif not draft.rules.game.ready_moves:
        react(draft, creature.id)


def react(draft: Draft, id: int) -> None:
    if draft[id].condition(REACTED):
        draft.refuse(f"{draft[id].name} has used its reaction, until its next turn.")
    conditions.until_own_turn(draft, id, REACTED)
