"""The table as `tracker show --json` gives it."""

from typing import Any

from tracker.rules import conditions, lights, stats
from tracker.rules.calendar import day_number, time_of_day
from tracker.rules.campaign import Campaign, Question
from tracker.rules.creature import Creature
from tracker.rules.durations import TURN
from tracker.rules.players import Figures, PlayersView, Seen, figures_of

Json = dict[str, Any]


def _figures(one: Figures) -> Json:
    several = one.pools if len(one.pools) > 1 else ()
    return {
        "ac": one.ac,
        "initiative": one.initiative,
        "hp": one.hp,
        "max_hp": one.max_hp,
        "temp_hp": one.temp_hp,
        "pools": {pool.name: {"hp": pool.hp, "max": pool.max} for pool in several},
        "bloodied": one.bloodied,
        "exhaustion": one.exhaustion,
        "hit_dice": {f"d{d.sides}": {"left": d.left, "max": d.max} for d in one.hit_dice},
        "death_saves": {"successes": one.successes, "failures": one.failures},
        "abilities": {f.name: {"left": f.left, "max": f.max} for f in one.features},
    }


def _creature(state: Campaign, one: Creature) -> Json:
    held = [{"name": c.name, "lasts": conditions.describe(state, c)} for c in one.conditions]
    held += [{"name": name, "lasts": ""} for name in [stats.knocked(one)] if name]
    return {
        "name": one.name,
        "tag": one.tag,
        "pc": one.pc,
        "status": one.status,
        **_figures(figures_of(state, one)),
        "conditions": held,
        "level": one.level,
        "scores": {ability: one.score(ability) for ability in one.scores},
        "nonlethal": one.nonlethal,
        "ally": one.ally,
        "hidden": one.hidden,
        "benched": one.benched,
        "note": one.note,
    }


def _question(question: Question) -> Json:
    bands = question.encounter.bands if question.encounter else ()
    met = [{"name": band.monster.name, "count": int(band.count)} for band in bands]
    return {"kind": question.kind, "text": question.text, "creatures": met}


def table(state: Campaign) -> Json:
    combat, rest, moment = state.combat, state.rest, state.moment
    active = state.active.name if state.active else None
    return {
        "rules": state.rules.name,
        "clock": {
            "elapsed": state.now,
            "day": day_number(moment),
            "time": time_of_day(moment),
            "turn": state.now // TURN,
        },
        "place": state.place,
        "combat": combat and {"round": combat.round, "active": active},
        "creatures": [_creature(state, one) for one in state.table],
        "supplies": state.supplies,
        "lights": [
            {"name": x.name, "left": lights.fuel_left(state, x)} for x in lights.burning(state)
        ],
        "timers": [
            {"name": x.name, "left": x.due - state.now} for x in state.timers if not x.supply
        ],
        "reminders": [one.text for one in state.reminders],
        "rest": rest and {"kind": rest.kind, "days": rest.days},
        "pending": state.pending and _question(state.pending),
    }


def _seen(one: Seen) -> Json:
    return {
        "name": one.name,
        "pc": one.figures is not None,
        "status": one.status,
        "health": one.health,
        **(_figures(one.figures) if one.figures else {}),
        "conditions": [{"name": name} for name in one.conditions],
    }


def players(view: PlayersView) -> Json:
    active = None if view.active is None else view.creatures[view.active].name
    return {
        "clock": {"elapsed": view.elapsed, "day": view.day, "time": view.time, "turn": view.turn},
        "combat": view.round and {"round": view.round, "active": active},
        "creatures": [_seen(one) for one in view.creatures],
        "supplies": dict(view.supplies),
        "lights": [{"name": name, "left": left} for name, left in view.lights],
        "rest": {"kind": view.rest_kind} if view.rest_kind else None,
        "pending": None,
    }
