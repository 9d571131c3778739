"""Passing the turn from creature to creature, and from round to round.

While a hidden creature is up, players are shown the turn as having passed it. What they do then is
kept in `Combat`, and the dice of that passing do not depend on what the GM rolls meanwhile, so the
table that they were shown is the one that comes.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from tracker.model.campaign import Combat, State, Wait
from tracker.model.creature import Creature
from tracker.model.events.fights import (
    NobodyToAct,
    TurnBegan,
    TurnEndedEarly,
    TurnLost,
    TurnRevisited,
    TurnStartedEarly,
)
from tracker.model.intents.base import Ids
from tracker.model.intents.fights import EndTurn, GoBack
from tracker.model.refusals import Cannot, NotNow, Refused
from tracker.rules.combat import cues, initiative
from tracker.rules.creatures import held
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending, expiry, giving
from tracker.rules.exploration import clock, timekeeping
from tracker.rules.health import ongoing


def combat_of(state: State) -> Combat:
    if not state.combat:
        raise Refused(NotNow("no fight"))
    return state.combat


def without(ids: Ids, gone: Collection[int]) -> Ids:
    return tuple([id for id in ids if id not in gone]) if ids else ()


@handles
def end_turn(draft: Draft, intent: EndTurn) -> None:
    combat = combat_of(draft)
    if intent.who is not None and intent.who != combat.active:
        raise Refused(Cannot(draft[intent.who], "not their turn"))
    if not intent.by_player:
        timekeeping.need_no_question(draft)
    first, round = draft.active, combat.round
    pass_turn(draft)
    while intent.whole_side and first and draft.active and combat_of(draft).round == round:
        if not _shares_roll(draft, first, draft.active):
            break
        pass_turn(draft)


def _shares_roll(state: State, first: Creature, other: Creature) -> bool:
    same_group = initiative.group_of(state, first) == initiative.group_of(state, other)
    return same_group and first.initiative.score == other.initiative.score


@handles
def go_back(draft: Draft, intent: GoBack) -> None:
    """Only the marker moves. Nothing ends or ticks a second time on the way forward again."""
    combat = combat_of(draft)
    if not combat.active:
        raise Refused(NotNow("nobody is up"))
    place = draft.order.index(combat.active)
    this_round = [(id, combat.round) for id in draft.order[:place]]
    last_round = [(id, combat.round - 1) for id in draft.order[place:] if combat.round > 1]
    earlier = [pair for pair in (*last_round, *this_round) if draft[pair[0]].takes_turns]
    if not earlier:
        raise Refused(NotNow("first turn"))
    _revisit(draft, *earlier[-1], (*combat.gone_back, (combat.active, combat.round)))


def _revisit(draft: Draft, id: int, round: int, gone_back: tuple[tuple[int, int], ...]) -> None:
    draft.combat = replace(
        combat_of(draft), active=id, round=round, resume_at=None, gone_back=gone_back
    )
    draft.emit(TurnRevisited(draft[id], round))


def _go_forward_again(draft: Draft) -> bool:
    """Whether there was a turn to return to, after `back`."""
    while (combat := combat_of(draft)).gone_back:
        (id, round), rest = combat.gone_back[-1], combat.gone_back[:-1]
        if id in draft.creatures:
            _revisit(draft, id, round, rest)
            return True
        draft.combat = replace(combat, round=round, gone_back=rest)
    return False


def pass_turn(draft: Draft, ending: bool = True, lost: bool = False) -> None:
    """Without `ending`, the active creature's own turn stays open, as in a delay."""
    active = draft.active
    draft.players_saw_ahead = draft.players_saw_ahead or bool(active and active.hidden)
    draft.drop_outcome()
    if _go_forward_again(draft):
        return
    if active and ending:
        if not active.dead:
            draft.trigger(active.id, "turn-end")
        cues.at_turn(draft, active, "end")
        expiry.turn_ends(draft, active.id)
        if draft[active.id].effects:
            ongoing.call_for_saves(draft, active.id, "end")
        draft.combat = replace(combat_of(draft), begun=without(combat_of(draft).begun, [active.id]))
    combat, following = combat_of(draft), draft.place_after_turn
    if (
        combat.fresh
        and active
        and (active.hidden or lost)
        and _anyone_seen(draft, draft.order[following:])
    ):
        draft.combat = replace(combat, acted_unseen=(*combat.acted_unseen, active.id))
    elif combat.fresh:
        draft.combat = replace(combat, fresh=False)
    seek(draft, following)


def _anyone_seen(state: State, ids: Ids) -> bool:
    return any(state.creatures[id].takes_turns and not state.creatures[id].hidden for id in ids)


def seek(draft: Draft, index: int) -> None:
    """Give the turn to the first creature from `index` on who can have it, this round or next."""
    if _go_forward_again(draft):
        return
    for last_try in (False, True):
        passed: set[int] = set()
        for id in draft.order[index:]:
            if not draft[id].takes_turns and id not in combat_of(draft).striking_back:
                passed.add(id)
            elif id not in combat_of(draft).acted_unseen:
                begin_turn(draft, draft[id], passed)
                return
        index = 0
        if not last_try and not combat_of(draft).fresh:
            with _dice_for(draft, draft.now, 0):
                end_round(draft, draft.round_length, passed)
                draft.combat = replace(combat_of(draft), round=combat_of(draft).round + 1)
                if draft.rules.rerolls:
                    initiative.reroll(draft)
    draft.combat = replace(combat_of(draft), active=None, resume_at=None)
    draft.emit(NobodyToAct(draft.combat.round))


def end_round(draft: Draft, length: int, passed: set[int]) -> None:
    """`passed` holds the dead at the foot of the order."""
    expiry.turn_starts(draft, passed, None)
    draft.combat = replace(combat_of(draft), begun=(), ticked=(), acted_unseen=(), striking_back=())
    draft.drop_old_reminders()
    clock.advance(draft, Wait(draft.now + length, "strenuous", everyone=True))


def begin_turn(draft: Draft, creature: Creature, passed: set[int]) -> None:
    combat, id = combat_of(draft), creature.id
    begins, ticks = id not in combat.begun, id not in combat.ticked
    is_awaited = creature.hidden or id in combat.ended_early
    draft.combat = replace(
        combat,
        active=id,
        resume_at=None,
        begun=(*combat.begun, id) if begins else combat.begun,
        ticked=(*combat.ticked, id) if ticks else combat.ticked,
        started_early=without(combat.started_early, [id]) if is_awaited else (),
        ended_early=combat.ended_early if is_awaited else (),
    )
    draft.emit(TurnBegan(creature, combat.round))
    if begins:
        expiry.turn_starts(draft, passed, creature)
    if ticks and id not in combat.started_early and not creature.dead:
        if ongoing.has_a_start_of_turn(draft, draft[id]):
            with _dice_for(draft, draft.now, id):
                ongoing.turn_starts(draft, id)
        cues.at_turn(draft, draft[id], "start")


@contextmanager
def _dice_for(draft: Draft, time: int, who: int) -> Iterator[None]:
    usual = draft.roller
    if draft.players_saw_ahead:
        draft.roller = usual.side_stream(time, who)
    try:
        yield
    finally:
        draft.roller = usual


def start_early(draft: Draft, id: int, turn_time: int) -> None:
    """Make the start-of-turn rolls of a character whose player has begun to act."""
    combat = combat_of(draft)
    if id not in combat.started_early:
        draft.combat = replace(combat, started_early=(*combat.started_early, id))
        draft.players_saw_ahead = True
        with _dice_for(draft, turn_time, id):
            ongoing.turn_starts(draft, id)
        draft.emit(TurnStartedEarly())


def end_early(draft: Draft, id: int) -> None:
    draft.combat = replace(combat_of(draft), ended_early=(*combat_of(draft).ended_early, id))
    draft.emit(TurnEndedEarly(draft[id]))


def pass_ended_turns(draft: Draft) -> None:
    """Pass each turn that comes up and that is lost, or that its player has already ended."""
    lost: set[int] = set()  # Once each, or a table where all lose their turns would never stop.
    while (combat := draft.combat) and (active := draft.active) and not combat.gone_back:
        profile = held.derived(draft.rules, active).profile
        hindrances = profile.held if profile.is_hindered else ()
        causes = [held.cause(each) for each in hindrances if each.definition.loses_turn]
        if causes and active.id not in lost:
            lost.add(active.id)
            draft.emit(TurnLost(active, causes[0]))
            if combat.round == 1:
                draft.combat = replace(combat, lost_first_turn=(*combat.lost_first_turn, active.id))
            pass_turn(draft, lost=True)
        elif active.id in combat.ended_early:
            waiting = list(combat.ended_early)
            waiting.remove(active.id)
            draft.combat, draft.players_saw_ahead = (
                replace(combat, ended_early=tuple(waiting)),
                True,
            )
            pass_turn(draft)
        else:
            return


def pass_hidden_turns(draft: Draft) -> None:
    while draft.active and draft.active.hidden and _anyone_seen(draft, draft.order):
        pass_turn(draft)
        pass_ended_turns(draft)


def vacate(draft: Draft, ids: Collection[int]) -> None:
    """These creatures are about to leave their places for others in the order."""
    combat = draft.combat
    if combat and combat.fresh:
        draft.combat = replace(combat, active=None, begun=())  # Who starts is found afresh.
    else:
        initiative.leave_places(draft, ids)


def settle_order(draft: Draft) -> None:
    """Follow changed scores and newcomers. The turn moves only if nobody has it."""
    if not draft.combat:
        return
    if draft.old_scores or draft.order_is_stale:
        if draft.old_scores:
            vacate(draft, draft.old_scores)
        initiative.roll(draft, draft.in_order)
        initiative.sort(draft, breaking_ties=True)
    combat = draft.combat
    if combat.active is not None:
        return
    able = (found for found in draft.in_order if found.takes_turns)
    if first := next((found for found in able if found.id not in combat.acted_unseen), None):
        if combat.fresh:
            point = giving.point_of(draft, first)
            ending.amend_durations(draft, lambda d: replace(d, point=point) if d.point else d)
        begin_turn(draft, first, set())
    elif any(found.takes_turns for found in draft.in_order):  # All who are left have had a turn.
        draft.combat = replace(combat, fresh=False)
        seek(draft, len(draft.order))
