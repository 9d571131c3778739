"""Beginning, breaking, giving up and finishing rests."""

from msgspec.structs import replace

from tracker.rules import rest_benefits, rest_days, rest_limits, watches
from tracker.rules.campaign import Broken, Campaign, Rest, Step
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.durations import DAY, seconds, span, time_left
from tracker.rules.ruleset import RestRule
from tracker.rules.text import listed
from tracker.rules.values import RestKind


def rule_of(state: Campaign, rest: Rest | Broken) -> RestRule:
    return state.rules.rests.kinds[rest.kind]


def begin(draft: Draft, kind: RestKind, resters: list[Creature], unfed: tuple[int, ...]) -> None:
    state, rule = draft.state, draft.rules.rests.kinds[kind]
    bars = {
        one.id: found for one in resters if (found := rest_limits.bar(state, one, kind, state.now))
    }
    reasons = [f"{state.creatures[id].name} {found.reason}" for id, found in bars.items()]
    if bars and (draft.force or len(bars) == len(resters)):
        lifts = [found.lifts for found in bars.values() if found.lifts is not None]
        earliest = f" The earliest it can begin is {state.by_when(min(lifts))}." if lifts else ""
        draft.refuse(f"No {rule.title} yet: {listed(reasons, most=3)}.{earliest}")
        bars = {}
    ids = tuple(one.id for one in resters)
    earners = tuple(id for id in ids if id not in bars)
    ends = state.now + (DAY if rule.days else seconds(rule.length))
    draft.set(rest=Rest(kind, state.now, ends, ids, earners, unfed), broken=None, since_check=0)
    seen = [one.public_name for one in resters if not one.hidden]
    whole = set(ids) == {one.id for one in state.party}
    who = "" if whole or not seen else f" for {listed(seen)}"
    draft.tell(f"{rule.title} begins{who}.", True, "heading")
    for id, found in bars.items():
        later = f", and could begin one at {state.by_when(found.lifts)}" if found.lifts else ""
        draft.tell_of(draft[id], f"no benefit: {found.reason}{later}.")
    if rota := watches.describe(state, rule, ids):
        draft.tell(rota, public=len(seen) == len(ids))


def progress(state: Campaign, rest: Rest) -> str:
    rule = rule_of(state, rest)
    if rule.days:
        return f"{rule.title}, {rest_days.progress(rule, rest)}"
    return f"{rule.title}, {time_left(max(0, rest.ends - state.now))} to go"


def _rested_for(state: Campaign, rest: Rest) -> int:
    return state.now - rest.began - rest.strain


def interrupt(draft: Draft, rest: Rest) -> None:
    """Break a rest, which then gives nothing."""
    lost = _rested_for(draft.state, rest)
    draft.set(rest=None, broken=Broken(rest.kind, rest.resters, lost, rest.unfed))
    if draft.state.step and draft.state.step.to_rest_end:
        draft.set(step=None)
    title = rule_of(draft.state, rest).title
    draft.tell(f"The {title} is broken: {span(lost)} lost.", True, "alert")


def disturb(draft: Draft) -> None:
    """Strenuous activity has begun, which only some rests survive."""
    if rest := draft.state.rest:
        rule = rule_of(draft.state, rest)
        if rule.days:
            rest_days.spoil(draft, rest)
        elif not rule.survives:
            interrupt(draft, rest)


def give_up(draft: Draft, rest: Rest) -> None:
    state, rule = draft.state, rule_of(draft.state, rest)
    draft.set(rest=None, step=None)
    kind, rested = rule.falls_back_to, _rested_for(state, rest)
    lesser = state.rules.rests.kinds[kind] if kind else None
    if not kind or not lesser or rested < seconds(lesser.length):
        draft.tell(f"The {rule.title} is given up.", public=True)
        return
    bars = {
        one.id: rest_limits.bar(state, one, kind, rest.began) for one in state.present(rest.resters)
    }
    earners = tuple(id for id, found in bars.items() if not found)
    outcome = f", and counts as a {lesser.title}" if earners else ""
    draft.tell(f"The {rule.title} is given up after {span(rested)}{outcome}.", public=True)
    for id, found in bars.items():
        if found:
            draft.tell_of(draft[id], f"no {lesser.title}: {found.reason}.")
    if earners:
        rest_benefits.grant(draft, kind, earners, rest.unfed)


def _strains(step: Step) -> bool:
    return step.everyone and step.activity == "strenuous"


def _strain_limit(state: Campaign, rest: Rest, step: Step) -> int | None:
    survives = rule_of(state, rest).survives
    return seconds(survives) if survives and _strains(step) else None


def due(state: Campaign, step: Step) -> list[int]:
    rest = state.rest
    if not rest:
        return []
    if limit := _strain_limit(state, rest, step):
        return [state.now + limit - rest.strain]
    if rule_of(state, rest).days and rest.sleepers is None:
        return [rest_days.nightfall(state, rest)]
    return [rest.ends]


def elapse(draft: Draft, length: int, step: Step) -> None:
    rest = draft.state.rest
    if rest and _strain_limit(draft.state, rest, step):
        draft.set(rest=replace(rest, strain=rest.strain + length, ends=rest.ends + length))
    # A fight spoils only the day that it begins in.
    if rest and _strains(step) and rule_of(draft.state, rest).days and not draft.state.combat:
        rest_days.spoil(draft, rest)


def fire(draft: Draft, step: Step) -> None:
    """Called only with no question open, so a check at a rest's last minute comes first."""
    state, rest = draft.state, draft.state.rest
    if not rest:
        return
    rule = rule_of(state, rest)
    if limit := _strain_limit(state, rest, step):
        if rest.strain >= limit:
            interrupt(draft, rest)
    elif rest_days.fire(draft, rest) if rule.days else state.now >= rest.ends:
        draft.set(rest=None, step=None if step.to_rest_end else state.step)
        draft.tell(f"{rule.title} ends.", True, "heading")
        rest_benefits.grant(draft, rest.kind, rest.earners, rest.unfed)
