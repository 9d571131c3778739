"""The odds of a fight and the lab's findings, in words and as JSON."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import asdict

from tracker.notation.plurals import counted
from tracker.notation.text import listed
from tracker.simulation import lab
from tracker.simulation.jobs import Assumptions
from tracker.simulation.lab import Findings
from tracker.simulation.odds import Estimate, Odds
from tracker.simulation.planning import Plan

BAR = 20
_MOST_CHART_ROWS = 8
_PICKS = {
    "random": "pick their targets at random",
    "weakest": "go for whoever has the fewest HP",
    "toughest": "go for whoever has the most HP",
}
_SLOTS = {
    "freely": "spend slots freely",
    "sparingly": "spend slots sparingly",
    "never": "spend slots only to heal",
}
_MEASURES = {
    "fights_a_day": "Fights won in a day",
    "deaths": "Deaths",
    "wiped_out": "Runs that end in a lost fight",
    "healing_used": "HP healed by spells and abilities",
    "hit_dice_used": "Hit Dice spent",
    "rests_broken": "Rests broken",
    "days_laid_up": "Days laid up afterwards",
}


def percent(estimate: Estimate) -> str:
    """Never 0 or 100 for what did, or did not, once happen."""
    value = estimate.value
    return "<1%" if 0 < value < 0.005 else ">99%" if 0.995 <= value < 1 else f"{value:.0%}"


def _chance(estimate: Estimate) -> str:
    return f"{percent(estimate)} ±{max(1, round(estimate.margin * 100))}"


def _mean(estimate: Estimate) -> str:
    return f"{estimate.value:.1f} ±{max(0.1, estimate.margin):.1f}"


def _bar(share: float) -> str:
    return "━" * max(share > 0, round(share * BAR))


def headline(odds: Odds) -> str:
    down, dead = _chance(odds.anyone_down), _chance(odds.anyone_dead)
    return f"Win {_chance(odds.win)}. Someone falls {down}. Someone dies {dead}."


def lines(odds: Odds) -> list[str]:
    slots = f" and {_mean(odds.slots)} slots" if odds.slots.value else ""
    found = [
        headline(odds),
        f"It takes {_mean(odds.rounds)} rounds, and costs {_mean(odds.hp_lost)} HP{slots}.",
    ]
    if odds.undecided.value:
        found.append(f"In {_chance(odds.undecided)}, neither side can beat the other.")
    width = max((len(risk.name) for risk in odds.risks), default=0)
    found += ["", f"{'':<{width}}  falls  dies  HP lost"] if odds.risks else []
    found += [
        f"{risk.name:<{width}}  {percent(risk.down):>5} {percent(risk.dead):>5} "
        f"{risk.hp_lost.value:>8.0f}  {_bar(risk.down.value)}".rstrip()
        for risk in odds.risks
    ]
    return [*found, "", *_chart(odds)]


def _chart(odds: Odds) -> Iterator[str]:
    first, last = min(odds.by_rounds), max(odds.by_rounds)
    size = -(-(last - first + 1) // _MOST_CHART_ROWS)
    rows = {
        f"{low}-{low + size - 1}" if size > 1 else str(low): sum(
            odds.by_rounds.get(n, 0) for n in range(low, low + size)
        )
        for low in range(first, last + 1, size)
    }
    yield "Rounds"
    for label, count in rows.items():
        share = percent(Estimate(count / odds.fights, 0))
        yield f"{label:>6} {share:>5}  {_bar(count / max(rows.values()))}".rstrip()


def _assumed(assumed: Assumptions) -> str:
    area = (
        f"An area catches {assumed.catches}"
        if assumed.catches
        else "An area catches half of the other side, at least two, if it is big enough"
    )
    fallen = "strike" if assumed.finishes else "leave"
    return (
        f"There is no map: anyone can reach anyone. {area}. Monsters {_PICKS[assumed.picks]}, and "
        f"{fallen} the fallen. Characters focus on one foe, pick up the fallen, and "
        f"{_SLOTS[assumed.slots]}. Only morale makes anyone flee."
    )


def caveats(plan: Plan) -> list[str]:
    """What it took for granted, and what it left out. What may mislead most comes first."""
    found = []
    if plan.idle:
        found.append(
            f"No attacks and no class, so doing nothing: {listed(plan.idle, most=12)}. "
            "Give attacks with action, or a class with set."
        )
    if plan.without_ac:
        found.append(f"No AC, so hit by all but a 1: {listed(plan.without_ac, most=12)}.")
    found.append(_assumed(plan.job.assumptions))
    if plan.built:
        found.append(f"With a plain build for their class: {listed(plan.built, most=12)}.")
    return found + [
        f"Not played for {kind}: {listed(names, most=40)}." for kind, names in plan.unplayed.items()
    ]


def report(plan: Plan, odds: Odds) -> list[str]:
    return [*lines(odds), "", f"From {counted(odds.fights, 'fight')}.", *caveats(plan)]


def _figures(estimates: Any) -> dict[str, Any]:
    found = {key: one for key, one in asdict(estimates).items() if isinstance(one, Estimate)}
    margins = {key: round(one.margin, 6) for key, one in found.items()}
    return {key: round(one.value, 6) for key, one in found.items()} | {"margins": margins}


def _left_out(plan: Plan) -> dict[str, Any]:
    return {"idle": plan.idle, "unplayed": plan.unplayed, "assumptions": caveats(plan)}


def as_json(plan: Plan, odds: Odds) -> dict[str, Any]:
    characters = [{"name": risk.name} | _figures(risk) for risk in odds.risks]
    more = {"by_rounds": odds.by_rounds, "characters": characters}
    return {"fights": odds.fights} | _figures(odds) | more | _left_out(plan)


def lab_report(plan: Plan, found: Mapping[str, Findings]) -> list[str]:
    job, width, rows = plan.job, max(map(len, found)), []
    for key, title in _MEASURES.items():
        estimates: dict[str, Estimate] = {name: getattr(one, key) for name, one in found.items()}
        most = max(estimate.value for estimate in estimates.values())
        words = _chance if key == "wiped_out" else _mean
        rows.append(title)
        rows += [
            f"  {name:<{width}} {words(one):>12}  {_bar(one.value / (most or 1))}".rstrip()
            for name, one in estimates.items()
        ]
    method = (
        f"Each is the mean of {counted(job.count, 'run')} of {counted(job.days, 'day')}. The party "
        f"takes a short rest under {lab.RESTS_BELOW:.0%} of its HP, heals anyone under "
        f"{lab.HEALS_BELOW:.0%}, stops for the day under {lab.GOES_ON_ABOVE:.0%}, and fights "
        "whatever wanders by. After a broken rest it withdraws to safety until the next day."
    )
    return [*rows, "", method, *caveats(plan)]


def lab_json(plan: Plan, found: Mapping[str, Findings]) -> dict[str, Any]:
    by_name = {name: _figures(one) for name, one in found.items()}
    return {"runs": plan.job.count, "days": plan.job.days, "rules": by_name} | _left_out(plan)
