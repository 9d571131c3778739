"""Looking ahead by running the real rules on a copy, without touching the campaign's dice."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules import checks, clock, conditions, lights, recovery, rest_limits, rests
from tracker.rules.campaign import Campaign, Step
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.durations import LONGEST, TURN, YEAR
from tracker.rules.recovery_counts import mendings
from tracker.rules.rolling import Roller, Typical, Unlucky
from tracker.rules.values import RestKind


class RestOutlook(Struct, frozen=True):
    undisturbed: float
    after: Campaign
    bars: dict[int, rest_limits.Bar]


def _sketch(state: Campaign, creatures: list[Creature], roller: Roller) -> Draft:
    alone = {one.id: one for one in creatures}
    draft = Draft(replace(state, creatures=alone, order=tuple(alone)), roller)
    draft.set(combat=None, questions=(), rest=None, timers=(), lights=(), reminders=())
    draft.undisturbed = 1.0
    return draft


def rest(state: Campaign, kind: RestKind, resters: list[Creature]) -> RestOutlook:
    """The chance of being left alone, and the table as an unbroken rest would leave it."""
    bars = {one.id: bar for one in resters if (bar := rest_limits.bar(state, one, kind, state.now))}
    draft = _sketch(state, resters, Typical())
    draft.force = len(bars) == len(resters)
    rests.begin(draft, kind, resters, ())
    clock.advance(draft, Step(state.now + LONGEST, "rest", to_rest_end=True))
    return RestOutlook(draft.undisturbed or 0.0, draft.state, bars)


def percent(chance: float) -> str:
    if chance == 1 or 0.01 <= chance < 0.9995:
        return f"{chance:.1%}".replace(".0%", "%")
    if chance > 0.5:
        return "over 99.9%"
    return f"{chance * 100:.2g}%" if chance >= 1e-6 or not chance else "under 0.0001%"


def _healed_at(state: Campaign, creature: Creature, roller: Roller) -> int | None:
    draft = _sketch(state, [replace(creature, benched=True)], roller)
    draft.set(supplies={})
    step = Step(state.now + YEAR, "rest")
    while draft[creature.id].hp < draft[creature.id].max_hp:
        times = recovery.due(draft.state, draft[creature.id], step)
        if not times or min(times) > step.until:
            return None
        draft.set(place=state.place, since_check=0)
        clock.advance(draft, replace(step, until=min(times)))
    return draft.state.now


def full_recovery(state: Campaign, creature: Creature) -> tuple[int, int | None] | None:
    """When rest alone will have healed it: with average rolls, and with the worst.

    None where it will not, within a year.
    """
    if creature.dead or creature.hp >= creature.max_hp:
        return None
    place = state.places[state.place]
    calm = replace(place.day, chance=0)
    quiet = replace(place, day=calm, night=calm, resting_day=calm, resting_night=calm)
    state = replace(state, places={state.place: quiet})
    likely = _healed_at(state, creature, Typical())
    return None if likely is None else (likely, _healed_at(state, creature, Unlucky()))


def next_recoveries(state: Campaign, creature: Creature) -> list[tuple[str, int, str]]:
    """What time brings back next: its name, the seconds still needed, and of what activity."""
    return [
        (
            (one.pool or one.key.partition(".")[0] or "hp"),
            recovery.wait(creature, one),
            one.rule.during,
        )
        for one in mendings(state.rules, creature)
    ]


def agenda(state: Campaign, most: int) -> list[tuple[int, str]]:
    """The next few things due, soonest first."""
    items = [(timer.due, timer.name) for timer in state.timers if not timer.supply]
    items += [(light.ends or 0, f"{light.name} out") for light in lights.burning(state)]
    if (wait := checks.next_in(state)) is not None and not state.combat:
        items.append((state.now + wait, "check"))
    for one in state.creatures.values():
        if one.wakes:
            items.append((one.wakes, f"{one.name} wakes"))
        for held in one.conditions:
            ends = conditions.clock_end(state, held) or held.ends
            if ends and (not state.combat or ends - state.now >= TURN):
                items.append((ends, f"{one.name}'s {held.name} ends"))
    return sorted(items)[:most]
