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
    RestSetBack,
    WatchesSet,
)
from tracker.model.intents.base import Ids
from tracker.model.pending import BrokenRest
from tracker.model.refusals import Bar, NobodyWouldBenefit
from tracker.notation.durations import DAY, seconds
from tracker.notation.values import RestKind
from tracker.rules.draft import Draft
from tracker.rules.rests import benefits, days, limits, watches


def begin(
    draft: Draft, kind: RestKind, resters: list[Creature], unfed: Ids, regardless: bool = False
) -> None:
    """With `regardless`, they lie down even if it will do none of them any good."""
    rule = draft.rules.rests.kinds[kind]
    bars = _bars(draft, resters, kind, draft.now)
    if bars and not regardless and (draft.force or len(bars) == len(resters)):
        draft.refuse(NobodyWouldBenefit(kind, tuple((draft[id], bar) for id, bar in bars.items())))
        bars = {}
    ids = tuple(rester.id for rester in resters)
    ends = draft.now + (DAY if rule.days else seconds(rule.length))
    draft.rest = Rest(kind, draft.now, ends, ids, tuple(id for id in ids if id not in bars), unfed)
    draft.drop_pending(lambda item: isinstance(item, BrokenRest))
    draft.exploration = replace(draft.exploration, since_check=0)
    draft.emit(RestBegan(kind, tuple(resters), set(ids) == {member.id for member in draft.company}))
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
    """Break a rest, or set it back if it is one that can be taken up again."""
    if draft.clock.wait and draft.clock.wait.to_rest_end:
        draft.set_wait(None)
    if adds := draft.rule_of(rest).interruption_adds:
        _set_back(draft, rest, seconds(adds))
    else:
        _break(draft, rest)


def _break(draft: Draft, rest: Rest) -> None:
    """It gives nothing, and can only be begun afresh."""
    rule, lost = draft.rule_of(rest), _rested_for(draft, rest)
    if rule.interruption_adds:  # Its earlier stretches go too.
        lost = max(0, seconds(rule.length) - (rest.ends - draft.now))
    draft.rest = None
    draft.add_pending(BrokenRest(rest.kind, rest.resters, lost, rest.unfed))
    draft.emit(RestBroken(rest.kind, lost))


def _set_back(draft: Draft, rest: Rest, adds: int) -> None:
    """It ends later, though never later than a fresh one would, and a new stretch of it begins."""
    afresh = draft.now + seconds(draft.rule_of(rest).length)
    ends = min(rest.ends + adds, afresh) if _rested_for(draft, rest) else rest.ends
    draft.rest = replace(rest, began=draft.now, ends=ends, strain=0)
    lesser = _lesser_earned(draft, rest)
    draft.emit(RestSetBack(rest.kind, ends - rest.ends, lesser))
    if lesser:
        _grant_lesser(draft, rest, lesser)


def disturb(draft: Draft, sudden: bool = True) -> None:
    """Strenuous activity has begun, which only some rests survive.

    A fight, a hit and a spell are `sudden`. Several with no rest between are one interruption.
    """
    if rest := draft.rest:
        rule = draft.rule_of(rest)
        if rule.days:
            days.spoil(draft, rest)
        elif rule.interruption_adds:
            if (sudden or not rule.survives) and _rested_for(draft, rest):
                interrupt(draft, rest)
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
    lesser = _lesser_earned(draft, rest)
    if not lesser:
        draft.emit(RestGivenUp(rest.kind))
        return
    resters = draft.present(rest.resters)
    anyone_earns = len(_bars(draft, resters, lesser, rest.began)) < len(resters)
    draft.emit(RestGivenUp(rest.kind, _rested_for(draft, rest), lesser if anyone_earns else None))
    _grant_lesser(draft, rest, lesser)


def _lesser_earned(state: State, rest: Rest) -> RestKind | None:
    lesser = state.rule_of(rest).falls_back_to
    if lesser and _rested_for(state, rest) >= seconds(state.rules.rests.kinds[lesser].length):
        return lesser
    return None


def _grant_lesser(draft: Draft, rest: Rest, lesser: RestKind) -> None:
    resters = draft.present(rest.resters)
    bars = _bars(draft, resters, lesser, rest.began)
    for id, bar in bars.items():
        draft.emit(RestBarred(draft[id], bar, lesser))
    if earners := tuple(rester.id for rester in resters if rester.id not in bars):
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
        if rest.strain >= limit and _rested_for(draft, rest):
            interrupt(draft, rest)
        elif rest.strain >= limit:  # It was not taken up again after its last interruption.
            _break(draft, rest)
    elif days.fire(draft, rest) if draft.rule_of(rest).days else draft.now >= rest.ends:
        draft.rest = None
        if wait.to_rest_end:
            draft.set_wait(None)
        draft.emit(RestEnded(rest.kind))
        benefits.grant(draft, rest.kind, rest.earners, rest.unfed)
