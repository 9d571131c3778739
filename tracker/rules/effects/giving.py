"""Giving and clearing conditions, other effects and exhaustion."""

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.effect import CARE, CONCENTRATING, REACTED, SURPRISED, Duration, Effect, Point
from tracker.model.events.health import EffectGiven, EffectResisted, ExhaustionChanged
from tracker.model.intents.fights import Surprise, UseReaction
from tracker.model.intents.health import ClearEffects, Exhaust, GiveCare, GiveEffect
from tracker.model.refusals import Cannot, Immune, NotNow, Refused
from tracker.notation.durations import HOUR
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending

# Damage or healing each round has to be counted round by round, so it cannot run for years.
LONGEST_ONGOING = HOUR


@handles
def give_to_each(draft: Draft, intent: GiveEffect) -> None:
    effect, length, creatures = intent.effect, intent.length, draft.each(intent.targets)
    if effect.by and draft[effect.by].down:
        raise Refused(Cannot(draft[effect.by], "cannot concentrate"))
    if effect.damage or effect.healing:
        if length and length > LONGEST_ONGOING:
            raise Refused(NotNow("ongoing too long"))
        length = length or LONGEST_ONGOING
    name = effect.name.lower()
    immune = {target.id: target for target in creatures if name in target.stats.defences.conditions}
    if immune and (draft.force or len(immune) == len(creatures)):
        draft.refuse(Immune(tuple(immune.values()), effect.name))
        immune = {}
    for target in creatures:
        duration = effect.duration
        if target.id in immune:
            draft.emit(EffectResisted(target, effect.name))
            continue
        if duration.until in ("start", "end") and not duration.who:
            duration = replace(duration, who=target.id)
        give(draft, target.id, replace(effect, duration=duration), length)


def give(draft: Draft, id: int, effect: Effect, length: int | None = None) -> None:
    duration = replace(effect.duration, began=draft.now)
    if length is not None:
        point = point_of(draft, draft.active) if draft.active else None
        duration = replace(duration, ends=draft.now + length, point=point, counted=draft.now)
    effect = replace(effect, duration=duration)
    held = draft[id].effect(CONCENTRATING) if effect.name == CONCENTRATING else None
    if held and not (held.implied and effect.implied):
        ending.lose_concentration(draft, id)
    creature = draft[id]
    kept = (old for old in creature.effects if not _renews(effect, old))
    draft.update_with(replace(creature, effects=(*kept, effect)), EffectGiven, effect)
    if effect.by:
        _concentrate(draft, effect.by, secret=effect.secret or creature.hidden)
    concentration = draft.rules.game.concentration
    if concentration and effect.name in concentration.ended_by:
        ending.lose_concentration(draft, id)


def point_of(state: State, creature: Creature) -> Point:
    # Where sides reroll each round, a score says nothing about next round's order.
    return Point(None if state.rules.game.by_side else creature.initiative.score, creature.id)


def _concentrate(draft: Draft, id: int, secret: bool) -> None:
    held = draft[id].effect(CONCENTRATING)
    if not held or (held.implied and held.secret and not secret):
        give(draft, id, Effect(CONCENTRATING, implied=True, secret=secret))


def _renews(new: Effect, old: Effect) -> bool:
    """The same effect again takes the old one's place, but losses add up."""
    same = new.name.casefold() == old.name.casefold() and new.by == old.by
    hides = new.secret and not old.secret
    return same and not (old.drain or old.losses or hides)


def until_own_turn(draft: Draft, id: int, name: str) -> None:
    give(draft, id, Effect(name, Duration(until="start", who=id)))


@handles
def surprise(draft: Draft, intent: Surprise) -> None:
    for id in intent.targets:
        begun = bool(draft.combat and id in draft.combat.begun)
        give(draft, id, Effect(SURPRISED, Duration(until="end", who=id, armed=begun)))


@handles
def use_reaction(draft: Draft, intent: UseReaction) -> None:
    for id in intent.targets:
        if draft[id].effect(REACTED):
            draft.refuse(Cannot(draft[id], "reacted"))
        until_own_turn(draft, id, REACTED)


@handles
def give_care(draft: Draft, intent: GiveCare) -> None:
    if draft.rules.rests.care_multiplies == 1:
        raise Refused(NotNow("no care"))
    for id in intent.targets:
        give(draft, id, Effect(CARE, Duration(until="rest")))


@handles
def clear(draft: Draft, intent: ClearEffects) -> None:
    if intent.exhaustion:
        tired = (
            creature.id for creature in draft.each(intent.targets) if creature.health.exhaustion
        )
        exhaust(draft, Exhaust(tuple(tired), 0))
    names = {name.casefold() for name in intent.names}
    ending.end(draft, draft.each(intent.targets), lambda effect: effect.name.casefold() in names)


@handles
def exhaust(draft: Draft, intent: Exhaust) -> None:
    rule = draft.rules.game.exhaustion
    for id in intent.targets:
        creature = draft[id]
        level = creature.health.exhaustion + 1 if intent.level is None else max(0, intent.level)
        health = replace(creature.health, exhaustion=min(level, rule.kills) if rule else level)
        draft.update_with(creature.with_health(health), ExhaustionChanged)
