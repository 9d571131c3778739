"""Passing the turn from creature to creature, and from round to round."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from tracker.model.campaign import State, Wait
from tracker.model.creature import Creature
from tracker.model.events.fights import (
    NobodyToAct,
    TurnBegan,
    TurnLost,
)
from tracker.model.intents.base import Ids
from tracker.model.intents.fights import EndTurn
from tracker.model.refusals import Cannot, Refused
from tracker.rules.combat import cues, going_back, initiative
from tracker.rules.creatures import held
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending, expiry, giving
from tracker.rules.exploration import clock, timekeeping
from tracker.rules.health import ongoing


def without(ids: Ids, gone: Collection[int]) -> Ids:
    return tuple([id for id in ids if id not in gone]) if ids else ()


@handles
def end_turn(draft: Draft, intent: EndTurn) -> None:
    combat = draft.fight
    if intent.who is not None and intent.who != combat.active:
        raise Refused(Cannot(draft[intent.who], "not their turn"))
    if not intent.by_player:
        timekeeping.need_no_question(draft)
    first, round = draft.active, combat.round
    pass_turn(draft)
    while intent.whole_side and first and draft.active and draft.fight.round == round:
        if not _shares_roll(draft, first, draft.active):
            break
        pass_turn(draft)


def _shares_roll(state: State, first: Creature, other: Creature) -> bool:
    same_group = initiative.group_of(state, first) == initiative.group_of(state, other)
    return same_group and first.initiative.score == other.initiative.score


def pass_turn(draft: Draft, ending: bool = True, lost: bool = False) -> None:
    """Without `ending`, the active creature's own turn stays open, as in a delay."""
    active = draft.active
    if active and active.hidden:
        draft.players_saw_ahead = True
    draft.drop_outcome()
    if going_back.go_forward_again(draft):
        return
    if active and ending:
        _close_turn(draft, active)
    combat, following = draft.fight, draft.place_after_turn
    if combat.fresh:
        if active and (active.hidden or lost) and anyone_seen(draft, draft.order[following:]):
            draft.combat = replace(combat, acted_unseen=(*combat.acted_unseen, active.id))
        else:
            draft.combat = replace(combat, fresh=False)
    seek(draft, following)


def _close_turn(draft: Draft, active: Creature) -> None:
    id = active.id
    if not active.dead:
        draft.trigger(id, "turn-end")
    cues.at_turn(draft, active, "end")
    expiry.turn_ends(draft, id)
    if draft[id].effects:
        ongoing.call_for_saves(draft, id, "end")
    combat = draft.fight
    draft.combat = replace(combat, begun=without(combat.begun, [id]))


def anyone_seen(state: State, ids: Ids) -> bool:
    return any(state.creatures[id].takes_turns and not state.creatures[id].hidden for id in ids)


def seek(draft: Draft, index: int) -> None:
    """Give the turn to the first creature from `index` on who can have it, this round or next."""
    if going_back.go_forward_again(draft):
        return
    for last_try in (False, True):
        passed: set[int] = set()
        combat = draft.fight
        for id in draft.order[index:]:
            creature = draft[id]
            if not creature.takes_turns and id not in combat.striking_back:
                passed.add(id)
            elif id not in combat.acted_unseen:
                begin_turn(draft, creature, passed)
                return
        index = 0
        if not last_try and not combat.fresh:
            with dice_for(draft, draft.now, 0):
                end_round(draft, draft.round_length, passed)
                draft.combat = replace(draft.fight, round=draft.fight.round + 1)
                if draft.rules.rerolls:
                    initiative.reroll(draft)
    draft.combat = replace(draft.fight, active=None, resume_at=None)
    draft.emit(NobodyToAct(draft.combat.round))


def end_round(draft: Draft, length: int, passed: set[int]) -> None:
    """`passed` holds the dead at the foot of the order."""
    expiry.turn_starts(draft, passed, None)
    draft.combat = replace(draft.fight, begun=(), ticked=(), acted_unseen=(), striking_back=())
    draft.drop_old_reminders()
    clock.advance(draft, Wait(draft.now + length, "strenuous", everyone=True))


def begin_turn(draft: Draft, creature: Creature, passed: set[int]) -> None:
    combat, id = draft.fight, creature.id
    begins, ticks = id not in combat.begun, id not in combat.ticked
    is_awaited = creature.hidden or id in combat.ended_early
    draft.combat = replace(
        combat,
        active=id,
        resume_at=None,
        spent_a_slot=(),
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
            with dice_for(draft, draft.now, id):
                ongoing.turn_starts(draft, id)
        cues.at_turn(draft, draft[id], "start")


@contextmanager
def dice_for(draft: Draft, time: int, who: int) -> Iterator[None]:
    """Once players have seen ahead, dice that do not depend on what the GM rolls meanwhile."""
    usual = draft.roller
    if draft.players_saw_ahead:
        draft.roller = usual.side_stream(time, who)
    try:
        yield
    finally:
        draft.roller = usual


def pass_ended_turns(draft: Draft) -> None:
    """Pass each turn that comes up and that is lost, or that its player has already ended."""
    lost: set[int] = set()  # Once each, or a table where all lose their turns would never stop.
    while (combat := draft.combat) and (active := draft.active) and not combat.gone_back:
        cause = held.derived(draft.rules, active).profile.loses_turn
        if cause and active.id not in lost:
            lost.add(active.id)
            draft.emit(TurnLost(active, cause))
            if combat.round == 1:
                draft.combat = replace(combat, lost_first_turn=(*combat.lost_first_turn, active.id))
            pass_turn(draft, lost=True)
        elif active.id in combat.ended_early:
            waiting = list(combat.ended_early)
            waiting.remove(active.id)
            draft.combat = replace(combat, ended_early=tuple(waiting))
            draft.players_saw_ahead = True
            pass_turn(draft)
        else:
            return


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
