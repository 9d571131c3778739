"""Changing the order in the middle of a round: scores, moves, delays, and those who leave."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from tracker.model.effect import DELAYING, READY
from tracker.model.events.fights import InitiativeEntered, MovedInOrder
from tracker.model.intents.fights import HoldTurn, MoveInOrder, SetInitiative, StepIn, UseReaction
from tracker.model.refusals import Cannot, NotNow, Refused
from tracker.rules.combat import initiative, turns
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending, marks
from tracker.rules.exploration import timekeeping


@handles
def set_initiative(draft: Draft, intent: SetInitiative) -> None:
    creatures, score = draft.each(intent.targets), intent.score
    if draft.rules.game.by_side:
        sides = {creature.foe for creature in creatures if not creature.initiative.fixed}
        movable = (
            other for other in draft.in_order if not (other.initiative.fixed or other.benched)
        )
        creatures = [creature for creature in creatures if creature.initiative.fixed]
        creatures += [other for other in movable if other.foe in sides]
    for creature in creatures:
        old = creature.initiative
        if score is not None:
            draft.emit(InitiativeEntered(creature, score))
        if score is not None or not old.fixed:
            new = replace(old, score=score, called=old.called or intent.by_player)
            draft.update(replace(creature, initiative=new))
    initiative.roll(draft, [draft[creature.id] for creature in creatures], intent.manner)


@handles
def move(draft: Draft, intent: MoveInOrder) -> None:
    """Put a creature next to another. In a fight, it takes that one's score."""
    creature, beside = draft[intent.who], draft[intent.beside]
    if beside.id == creature.id or beside.benched or creature.benched:
        raise Refused(NotNow("same or benched"))
    turns.vacate(draft, {creature.id})
    order = list(turns.without(draft.order, [creature.id]))
    order.insert(order.index(beside.id) + intent.after, creature.id)
    draft.order = tuple(order)
    draft.emit(MovedInOrder(creature, beside, intent.after))
    if draft.combat:
        draft.update(draft[creature.id].with_score(beside.initiative.score))
        initiative.sort(draft)
        turns.settle_order(draft)


@handles
def hold(draft: Draft, intent: HoldTurn) -> None:
    timekeeping.need_no_question(draft)
    active = draft.fight.active
    if not active:
        raise Refused(NotNow("nobody is up"))
    marks.until_own_turn(draft, active, READY if intent.ready else DELAYING)
    turns.pass_turn(draft, ending=intent.ready)


@handles
def step_in(draft: Draft, intent: StepIn) -> None:
    """A creature that delayed takes its turn now, or one that was ready takes its action."""
    creature, active = draft[intent.who], draft.fight.active
    delayed, ready_moves = creature.effect(DELAYING), draft.rules.game.ready_moves
    if not delayed and not creature.effect(READY):
        draft.refuse(Cannot(creature, "not waiting"))
    if not active or active == creature.id:
        raise Refused(Cannot(creature, "own turn"))
    ending.end(draft, [creature], lambda effect: effect.name in (DELAYING, READY))
    if delayed or ready_moves:
        move(draft, MoveInOrder(creature.id, active, after=False))
    if delayed:
        combat = draft.fight
        draft.combat = replace(combat, begun=turns.without(combat.begun, [creature.id]))
        turns.begin_turn(draft, draft[creature.id], set())
    elif not ready_moves:
        marks.use_reaction(draft, UseReaction((creature.id,)))


@contextmanager
def leaving_the_fight(draft: Draft, ids: Collection[int]) -> Iterator[None]:
    """Take creatures out inside this block. If the turn was theirs, it then passes on."""
    initiative.leave_places(draft, ids, gone=True)
    if combat := draft.combat:
        draft.players_saw_ahead = draft.players_saw_ahead or bool(
            draft.active and draft.active.hidden
        )
        active = None if combat.active in ids else combat.active
        draft.combat = replace(combat, active=active, begun=turns.without(combat.begun, ids))
    yield
    if (combat := draft.combat) and combat.active is None and combat.resume_at is not None:
        turns.seek(draft, draft.place_after_turn)
