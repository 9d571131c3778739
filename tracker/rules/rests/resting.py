"""Beginning, breaking, giving up and finishing rests."""

from msgspec.structs import replace

from tracker.model.campaign import Rest, State, Wait
from tracker.model.creature import Creature
from tracker.model.events.time import (
    RestBarred,
    RestBegan,
    RestBroken,
    RestEnded,
    RestGivenUp,
    WatchesSet,
)
from tracker.model.intents.base import Ids
from tracker.model.pending import BrokenRest
from tracker.model.refusals import Bar, NobodyWouldBenefit
from tracker.notation.durations import DAY, seconds
from tracker.notation.values import RestKind
from tracker.rules.draft import Draft
from tracker.rules.rests import benefits, days, limits, watches


def begin(draft: Draft, kind: RestKind, resters: list[Creature], unfed: Ids) -> None:
    rule = draft.rules.rests.kinds[kind]
    bars = _bars(draft, resters, kind, draft.now)
    if bars and (draft.force or len(bars) == len(resters)):
        draft.refuse(NobodyWouldBenefit(kind, tuple((draft[id], bar) for id, bar in bars.items())))
        bars = {}
    ids = tuple(rester.id for rester in resters)
    ends = draft.now + (DAY if rule.days else seconds(rule.length))
    draft.rest = Rest(kind, draft.now, ends, ids, tuple(id for id in ids if id not in bars), unfed)
    draft.drop_pending(lambda item: isinstance(item, BrokenRest))
    draft.exploration = replace(draft.exploration, since_check=0)
    draft.emit(RestBegan(kind, tuple(resters), set(ids) == {member.id for member in draft.party}))
    for id, bar in bars.items():
        draft.emit(RestBarred(draft[id], bar))
    if rule.watch:
        all_seen = not any(rester.hidden for rester in resters)
        draft.emit(WatchesSet(kind, watches.rota(draft, kind), all_seen))


def _bars(state: State, resters: list[Creature], kind: RestKind, start: int) -> dict[int, Bar]:
    return {rester.id: bar for rester in resters if (bar := limits.bar(state, rester, kind, start))}


def _rested_for(state: State, rest: Rest) -> int:
    return max(0, state.now - rest.began - rest.strain)


def interrupt(draft: Draft, rest: Rest) -> None:
    """Break a rest, which then gives nothing."""
    lost = _rested_for(draft, rest)
    draft.rest = None
    draft.add_pending(BrokenRest(rest.kind, rest.resters, lost, rest.unfed))
    if draft.clock.wait and draft.clock.wait.to_rest_end:
        draft.set_wait(None)
    draft.emit(RestBroken(rest.kind, lost))


def disturb(draft: Draft) -> None:
    """Strenuous activity has begun, which only some rests survive."""
    if rest := draft.rest:
        rule = draft.rule_of(rest)
        if rule.days:
            days.spoil(draft, rest)
        elif not rule.survives:
            interrupt(draft, rest)


def disturb_one(draft: Draft, id: int) -> None:
    """This creature has taken damage, or cast a spell."""
    if (
        draft.rest
        and id in draft.rest.resters
        and not draft.combat
        and draft.no_encounter_chance is None
    ):
        disturb(draft)


def give_up(draft: Draft, rest: Rest) -> None:
    draft.rest = None
    draft.set_wait(None)
    lesser, rested = draft.rule_of(rest).falls_back_to, _rested_for(draft, rest)
    if not lesser or rested < seconds(draft.rules.rests.kinds[lesser].length):
        draft.emit(RestGivenUp(rest.kind))
        return
    resters = draft.present(rest.resters)
    bars = _bars(draft, resters, lesser, rest.began)
    earners = tuple(rester.id for rester in resters if rester.id not in bars)
    draft.emit(RestGivenUp(rest.kind, rested, lesser if earners else None))
    for id, bar in bars.items():
        draft.emit(RestBarred(draft[id], bar, lesser))
    if earners:
        benefits.grant(draft, lesser, earners, rest.unfed)


def _strains(wait: Wait) -> bool:
    return wait.everyone and wait.activity == "strenuous"


def _strain_limit(state: State, rest: Rest, wait: Wait) -> int | None:
    survives = state.rule_of(rest).survives
    return seconds(survives) if survives and _strains(wait) else None


def due(state: State, wait: Wait) -> list[int]:
    rest = state.rest
    if not rest:
        return []
    if limit := _strain_limit(state, rest, wait):
        return [state.now + limit - rest.strain]
    if state.rule_of(rest).days and rest.sleepers is None:
        return [days.nightfall(state, rest)]
    return [rest.ends]


def elapse(draft: Draft, length: int, wait: Wait) -> None:
    rest = draft.rest
    if rest and _strain_limit(draft, rest, wait):
        draft.rest = replace(rest, strain=rest.strain + length, ends=rest.ends + length)
    # A fight spoils only the day that it begins in.
    if rest and _strains(wait) and draft.rule_of(rest).days and not draft.combat:
        days.spoil(draft, rest)


def fire(draft: Draft, wait: Wait) -> None:
    """Called only with no question open, so a check at a rest's last minute comes first."""
    rest = draft.rest
    if not rest:
        return
    if limit := _strain_limit(draft, rest, wait):
        if rest.strain >= limit:
            interrupt(draft, rest)
    elif days.fire(draft, rest) if draft.rule_of(rest).days else draft.now >= rest.ends:
        draft.rest = None
        if wait.to_rest_end:
            draft.set_wait(None)
        draft.emit(RestEnded(rest.kind))
        benefits.grant(draft, rest.kind, rest.earners, rest.unfed)
