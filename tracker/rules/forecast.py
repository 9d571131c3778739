"""Looking ahead by running the real rules on a copy, without touching the campaign's dice."""

from msgspec.structs import replace

from tracker.rules import (
    checks,
    clock,
    conditions,
    dice,
    hit_dice,
    lights,
    pools,
    recovery,
    rest_limits,
    rests,
    stats,
    watches,
)
from tracker.rules.campaign import Campaign, Step
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.durations import LONGEST, TURN, YEAR
from tracker.rules.recovery_counts import NONLETHAL, mendings
from tracker.rules.rolling import Roller, Typical, Unlucky
from tracker.rules.text import counted
from tracker.rules.values import RestKind


def _sketch(state: Campaign, creatures: list[Creature], roller: Roller) -> Draft:
    alone = {one.id: one for one in creatures}
    draft = Draft(replace(state, creatures=alone, order=tuple(alone)), roller)
    draft.set(combat=None, questions=(), rest=None, timers=(), lights=(), reminders=())
    draft.undisturbed = 1.0
    return draft


def undisturbed(state: Campaign, step: Step) -> float:
    """The chance that no encounter comes in this step."""
    draft = _sketch(replace(state, supplies={}), [], Typical())
    clock.advance(draft, step)
    return draft.undisturbed or 0.0


def rest_lines(
    state: Campaign,
    kind: RestKind,
    resters: list[Creature],
    unfed: tuple[int, ...] = (),
    force: bool = False,
) -> list[str]:
    """The chance of being left alone, and then what an unbroken rest would give each."""
    bars = {one.id: bar for one in resters if (bar := rest_limits.bar(state, one, kind, state.now))}
    draft = _sketch(state, resters, Typical())
    draft.force = force or len(bars) == len(resters)
    rests.begin(draft, kind, resters, unfed)
    clock.advance(draft, Step(state.now + LONGEST, "rest", to_rest_end=True))
    rule, chance = state.rules.rests.kinds[kind], percent(draft.undisturbed or 0.0)
    lines = [f"{rule.title} until {state.when(draft.state.now)}: {chance} to be left alone."]
    for one in resters:
        if one.id in bars and not draft.force:
            lifts = bars[one.id].lifts
            later = f", could begin at {state.by_when(lifts)}" if lifts else ""
            lines.append(f"{one.name}: no benefit, {bars[one.id].reason}{later}.")
        else:
            gains = _gains(draft.state, one, draft[one.id], bool(draft.roller.thrown))
            lines.append(f"{one.name}: {', '.join(gains) or 'nothing to regain'}.")
    return [*lines, *filter(None, [watches.describe(state, rule, tuple(draft.state.order))])]


def _gains(state: Campaign, before: Creature, after: Creature, rolled: bool) -> list[str]:
    figures = {
        "maximum": (before.max_hp, after.max_hp),
        "Hit Dice": (hit_dice.left(before), hit_dice.left(after)),
        "exhaustion": (before.exhaustion, after.exhaustion),
        "failed saves": (before.failures, after.failures),
        "temporary HP": (before.temp_hp, after.temp_hp),
        "nonlethal": (before.nonlethal, after.nonlethal),
    }
    gains = []
    if after.hp != before.hp:
        label = "HP " if len(after.pools) == 1 else ""
        gains.append(f"{label}{pools.changes(before, after)}{' or so' if rolled else ''}")
    gains += [f"{name} {old} → {new}" for name, (old, new) in figures.items() if old != new]
    gains += [f"{one.name} back" for one in after.features if one not in before.features]
    gains += [f"{one.name} ends" for one in before.conditions if not after.condition(one.name)]
    spendable = hit_dice.spendable(state, after)
    if spendable and not hit_dice.obstacle(state, after):
        gains.append(f"may spend {counted(spendable, 'Hit Die', 'Hit Dice')}")
    if hit_dice.allowance(state, after) and not after.hit_dice and after.hp < after.max_hp:
        gains.append("no Hit Dice are entered (set hd=)")
    return gains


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
    """What time brings back next, as `+1-4 Luck`; in how many seconds; and of what activity."""
    found: list[tuple[str, int, str]] = []
    rules = state.rules
    for one in mendings(rules, creature):
        gains = []
        for total in dice.bounds(one.rule.amount, stats.variables(rules, creature)):
            amount = recovery.gain(rules, creature, one, total)
            if one.key == NONLETHAL:
                gains.append(min(amount, creature.nonlethal))
            else:
                after = pools.fill(rules, creature, amount, one.pool)
                gains.append(sum(pool.hp for pool in after) - creature.hp)
        size = "-".join(map(str, dict.fromkeys(gains)))
        name = one.pool.title() if one.pool and len(creature.pools) > 1 else "HP"
        what = f"-{size} {NONLETHAL}" if one.key == NONLETHAL else f"+{size} {name}"
        found.append((what, recovery.wait(creature, one), one.rule.during))
    return found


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
