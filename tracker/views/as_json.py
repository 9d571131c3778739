"""The table as `tracker show --json` gives it."""

from typing import Any

from tracker.model.calendar import day_number, time_of_day
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.pending import AnyPending, Encounter
from tracker.notation import dice
from tracker.notation.durations import TURN
from tracker.rules.creatures import status
from tracker.rules.creatures.figures import score, scored
from tracker.rules.exploration import lights
from tracker.views.figures import Figures, figures_of
from tracker.views.phrases.creatures import effect_details
from tracker.views.phrases.pending import pending_text
from tracker.views.players import PlayersView, Seen

Json = dict[str, Any]


def _figures(own: Figures) -> Json:
    several = own.pools if len(own.pools) > 1 else ()
    return {
        "ac": own.ac,
        "initiative": own.initiative,
        "hp": own.hp,
        "max_hp": own.max_hp,
        "temp_hp": own.temp_hp,
        "pools": {pool.name: {"hp": pool.hp, "max": pool.max} for pool in several},
        "bloodied": own.bloodied,
        "exhaustion": own.exhaustion,
        "hit_dice": {f"d{d.sides}": {"left": d.left, "max": d.max} for d in own.hit_dice},
        "death_saves": {"successes": own.successes, "failures": own.failures},
        "abilities": {f.name: {"left": f.left, "max": f.max} for f in own.features},
    }


def _creature(state: Campaign, creature: Creature) -> Json:
    effects = [
        {"name": e.name, "lasts": effect_details(state, e)}
        | ({"count": e.count} if e.count else {})
        | ({"spell": e.spell} if e.spell else {})
        for e in creature.effects
    ]
    if knocked := status.knocked(creature):
        effects.append({"name": knocked, "lasts": ""})
    return {
        "name": creature.name,
        "label": None if creature.hidden else creature.label,
        "tag": creature.tag,
        "pc": creature.pc,
        "status": creature.status,
        **_figures(figures_of(state, creature)),
        "conditions": effects,
        "level": creature.stats.level,
        "classes": creature.stats.classes,
        "traits": creature.stats.traits,
        "xp": creature.stats.xp,
        "player": creature.player,
        "retainer": creature.retainer,
        "scores": {
            ability: score(state.rules, creature, ability)
            for ability in scored(state.rules, creature)
        },
        "nonlethal": creature.health.nonlethal,
        "ally": creature.side == "ally",
        "hidden": creature.hidden,
        "benched": creature.benched,
        "note": creature.note,
    }


def _question(state: Campaign, question: AnyPending) -> Json:
    bands = question.bands if isinstance(question, Encounter) else ()
    met = [
        {"name": state.monsters[band.monster].name, "count": dice.average(band.count)}
        for band in bands
    ]
    kind = question.__struct_config__.tag
    return {"kind": kind, "text": pending_text(state, question), "creatures": met}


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
        "place": state.exploration.place,
        "room": state.here and {"key": state.here.key, "name": state.here.name},
        "combat": combat and {"round": combat.round, "active": active},
        "creatures": [_creature(state, creature) for creature in state.in_order],
        "supplies": state.supplies,
        "items": [{"name": item.name, "value": item.value} for item in state.ledger.items],
        "lights": [
            {"name": x.name, "left": lights.fuel_left(state, x)} for x in lights.burning(state)
        ],
        "timers": [
            {"name": x.name, "left": x.due - state.now} for x in state.timers if not x.supply
        ],
        "reminders": [pending_text(state, item) for item in state.pending if item.is_reminder],
        "rest": rest and {"kind": rest.kind, "days": rest.days},
        "pending": state.question and _question(state, state.question),
    }


def _seen(seen: Seen) -> Json:
    return {
        "name": seen.name,
        "pc": seen.figures is not None,
        "status": seen.status,
        "health": seen.health,
        **(_figures(seen.figures) if seen.figures else {}),
        "conditions": [{"name": name} for name in seen.conditions],
    }


def players(view: PlayersView) -> Json:
    active = None if view.active is None else view.creatures[view.active].name
    return {
        "clock": {"elapsed": view.elapsed, "day": view.day, "time": view.time, "turn": view.turn},
        "combat": view.round and {"round": view.round, "active": active},
        "creatures": [_seen(seen) for seen in view.creatures],
        "supplies": dict(view.supplies),
        "lights": [{"name": name, "left": left} for name, left in view.lights],
        "rest": {"kind": view.rest_kind} if view.rest_kind else None,
        "pending": None,
    }
