"""What lies ahead: a rest's gains, a creature's recovery, and what is due on the clock."""

from collections.abc import Iterator

from tracker.model.calendar import day_number
from tracker.model.campaign import Campaign, Rest, Wait
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.notation.durations import TURN, time_left
from tracker.notation.plurals import counted, possessive
from tracker.notation.text import listed
from tracker.rules import forecast
from tracker.rules.creatures.recoveries import NONLETHAL
from tracker.rules.effects import expiry
from tracker.rules.exploration import checks, lights
from tracker.rules.forecast import Forecast, NextRecovery
from tracker.rules.rests import hit_dice, limits, watches
from tracker.views import countdowns
from tracker.views.phrases.creatures import hp_change
from tracker.views.phrases.time import bar_reason, by_when, percent, watches_text, when

_DURING = {"rest": " of rest", "light": " of light activity", "any": ""}


def of_wait(state: Campaign, wait: Wait, says_until: bool) -> str:
    """Sentences, each with a leading space, for time that is about to pass."""
    chance = forecast.of_wait(state, wait)
    until = "" if says_until else f" Until {when(state, wait.until)}."
    return until + (f" {percent(chance)} to go undisturbed." if chance < 1 else "")


def of_rest(state: Campaign, rest: Rest) -> list[str]:
    """For a rest that has just begun: the chance of being left alone, and what each would get."""
    ahead, rule = forecast.of_rest(state, rest), state.rule_of(rest)
    end, chance = when(state, ahead.state.now), percent(ahead.undisturbed)
    lines = [f"{rule.title} until {end}: {chance} to be left alone."]
    for id in rest.resters:
        rester = state.creatures[id]
        if ahead.state.creatures[id].dead and not rester.dead:
            causes = [e.name for e in rester.effects if _kills(state, e)]
            of = f" of {listed(causes, 'or')}" if causes else ""
            lines.insert(1, f"{rester.name} dies{of} before it is over.")
        elif id not in rest.earners and (bar := limits.bar(state, rester, rest.kind, state.now)):
            later = f", could begin at {by_when(state, bar.lifts)}" if bar.lifts else ""
            lines.append(f"{rester.name}: no benefit, {bar_reason(state, bar)}{later}.")
        else:
            gains = _gains(ahead, rester, ahead.state.creatures[id])
            lines.append(f"{rester.name}: {', '.join(gains) or 'nothing to regain'}.")
    if rule.watch:
        lines.append(watches_text(state, rest.kind, watches.rota(state, rest.kind)))
    return lines


def _kills(state: Campaign, effect: Effect) -> bool:
    left = countdowns.of_effect(state, effect)
    return bool(left.kills if left else effect.damage)


def _gains(ahead: Forecast, before: Creature, after: Creature) -> list[str]:
    state, was, now = ahead.state, before.health, after.health
    counts = {
        "maximum": (before.max_hp, after.max_hp),
        "Hit Dice": (hit_dice.left(before), hit_dice.left(after)),
        "exhaustion": (was.exhaustion, now.exhaustion),
        "failed saves": (was.failures, now.failures),
        "temporary HP": (was.temp, now.temp),
        "nonlethal": (was.nonlethal, now.nonlethal),
    }
    gains = []
    if after.hp != before.hp:
        label = "HP " if len(after.pools) == 1 else ""
        gains.append(f"{label}{hp_change(before, after)}{' or so' if ahead.rolled else ''}")
    gains += [f"{name} {old} → {new}" for name, (old, new) in counts.items() if old != new]
    gains += [
        f"{feature.name} back" for feature in after.features if feature not in before.features
    ]
    gains += [f"{effect.name} ends" for effect in before.effects if not after.effect(effect.name)]
    spendable = hit_dice.spendable(state, after)
    if spendable and not hit_dice.obstacle(state, after):
        gains.append(f"may spend {counted(spendable, 'Hit Die', 'Hit Dice')}")
    if hit_dice.allowance(state, after) and not after.hit_dice and after.hp < after.max_hp:
        gains.append("no Hit Dice are entered (set hd=)")
    return gains


def full_recovery(state: Campaign, creature: Creature) -> str:
    """`by 08:00 on day 3`; empty if rest alone will not heal it within a year."""
    times = forecast.full_recovery(state, creature)
    if not times:
        return ""
    likely, latest = times
    if latest == likely:
        return f"by {when(state, likely)}"
    return f"likely by {when(state, likely)}" + (
        f", at worst by {when(state, latest)}" if latest else ""
    )


def of_creature(state: Campaign, creature: Creature) -> Iterator[str]:
    """What it recovers next, and when each rest is next allowed."""
    if creature.dead:
        return
    if creature.health.wakes:
        yield f"1 HP at {when(state, creature.health.wakes)}"
    waits: dict[str, list[str]] = {}
    if creature.status != "dying":
        for coming in forecast.next_recoveries(state, creature):
            wait = time_left(coming.seconds) + _DURING[coming.due.rule.during]
            waits.setdefault(_recovery_text(creature, coming), []).append(wait)
    for gain, ways in waits.items():
        yield f"{gain} after {' or '.join(ways)}"
    if creature.benched and (times := forecast.full_recovery(state, creature)):
        likely, latest = (time and day_number(state.calendar.origin + time) for time in times)
        at_worst = f", day {latest} at the latest" if latest not in (None, likely) else ""
        yield f"Whole by day {likely}{at_worst}"
    if not state.combat:
        for kind, rule in state.rules.rests.kinds.items():
            if bar := limits.bar(state, creature, kind, state.now):
                why = f"from {by_when(state, bar.lifts)}" if bar.lifts else bar_reason(state, bar)
                yield f"{rule.title} {why}"


def _recovery_text(creature: Creature, coming: NextRecovery) -> str:
    size = "-".join(map(str, dict.fromkeys((coming.least, coming.most))))
    if coming.due.key == NONLETHAL:
        return f"-{size} nonlethal"
    pool = coming.due.pool
    return f"+{size} {pool.title() if pool and len(creature.pools) > 1 else 'HP'}"


def agenda(state: Campaign, most: int) -> list[tuple[int, str]]:
    """The next few things due, soonest first."""
    items = [(timer.due, timer.name) for timer in state.timers if not timer.supply]
    items += [(light.ends or 0, f"{light.name} out") for light in lights.burning(state)]
    if (wait := checks.next_in(state)) is not None and not state.combat:
        items.append((state.now + wait, "check"))
    for creature in state.creatures.values():
        if creature.health.wakes:
            items.append((creature.health.wakes, f"{creature.name} wakes"))
        for effect in () if creature.dead else creature.effects:
            ends = expiry.clock_end(state, effect.duration) or effect.duration.ends
            if (left := countdowns.of_effect(state, effect)) and not (ends and ends < left.ends):
                if left.kills:
                    items.append((left.ends, f"{creature.name} dies of {effect.name}"))
                    continue
                ends = left.ends
            if ends and (not state.combat or ends - state.now >= TURN):
                items.append(
                    (ends, f"{possessive(creature.name)} {effect.spell or effect.name} ends")
                )
    return sorted(items)[:most]
