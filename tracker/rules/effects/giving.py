"""Giving and clearing conditions and other effects."""

from collections import Counter

from msgspec.structs import replace

from tracker.model.campaign import Deed, State
from tracker.model.creature import Creature
from tracker.model.definition import Definition
from tracker.model.effect import (
    CONCENTRATING,
    EXHAUSTION,
    Effect,
    Point,
)
from tracker.model.events.health import EffectGiven, EffectResisted
from tracker.model.intents.health import ClearEffects, Exhaust, GiveEffect
from tracker.model.refusals import Cannot, NotNow, Refused
from tracker.model.ruleset import RuleSet
from tracker.notation import durations
from tracker.notation.durations import HOUR
from tracker.rules.creatures import held, pools
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending, exhaustion, immunity

# Damage or healing each round has to be counted round by round, so it cannot run for years.
LONGEST_ONGOING = HOUR


@handles
def give_to_each(draft: Draft, intent: GiveEffect) -> None:
    effect, creatures, rules = intent.effect, draft.each(intent.targets), draft.rules
    if effect.by and draft[effect.by].down:
        raise Refused(Cannot(draft[effect.by], "cannot concentrate"))
    length = length_of(draft, intent.lasts)
    if (effect.damage or effect.healing) and length and length > LONGEST_ONGOING:
        raise Refused(NotNow("ongoing too long"))
    overrules = immunity.check(draft, creatures, effect.name)
    for target in creatures:
        duration = effect.duration
        if duration.until in ("start", "end") and not duration.who:
            duration = replace(duration, who=target.id)
        if effect.secret and target.pc and not effect.drain:
            given = replace(
                target, effects=(*target.effects, replace(effect, count=effect.count or 1))
            )
            if pools.full(rules, given) != pools.full(rules, target):
                raise Refused(Cannot(target, "secret changes hp"))
        definition = held.definition_of(rules, effect.name)
        count = effect.count or None
        if count and definition and definition.counter:
            count -= counted(target, effect.name)  # The GM gives the figure that it is to have.
        inflict(draft, target.id, replace(effect, duration=duration), length, count, overrules)


def with_dice_rolled(draft: Draft, lasts: str) -> str:
    rolled = durations.rolled_length(lasts)
    return f"{max(1, draft.roll(rolled[0]).total)}{rolled[1]}" if rolled else lasts


def length_of(draft: Draft, lasts: str) -> int | None:
    return durations.seconds(with_dice_rolled(draft, lasts), draft.round_length) if lasts else None


def counted(creature: Creature, name: str) -> int:
    effect = creature.effect(name)
    return effect.count if effect else 0


def inflict(
    draft: Draft,
    id: int,
    effect: Effect,
    length: int | None = None,
    count: int | None = None,
    past_immunity: bool = False,
) -> None:
    """Give an effect as its definition says: its usual length, counting up, or getting worse."""
    rules, creature = draft.rules, draft[id]
    if not past_immunity and immunity.is_immune(rules, creature, effect.name, effect.is_spell):
        draft.emit(EffectResisted(creature, effect.name))
        return
    if effect.name == EXHAUSTION:
        exhaustion.set_level(
            draft, creature, creature.health.exhaustion + (1 if count is None else count)
        )
        return
    definition = held.definition_for(rules, effect) or Definition()
    if definition.counter:
        count = counted(creature, effect.name) + (1 if count is None else count)
        if count <= 0:
            ending.end(draft, [creature], lambda old: old.name == effect.name)
            return
        effect = replace(effect, source=None)
    elif worse := _worsened(rules, creature, effect):
        effect, definition = replace(effect, name=worse), rules.effects[worse]
    elif effect.losses and draft.trigger_depth:
        effect = _with_earlier_losses(draft, id, effect)
    duration = effect.duration
    if length is None and not duration.until:
        length = length_of(draft, definition.lasts)
        who = id if definition.until in ("start", "end") else None
        duration = replace(duration, until=definition.until, who=who)
    if effect.damage or effect.healing:
        length = min(length or LONGEST_ONGOING, LONGEST_ONGOING)
    give(draft, id, replace(effect, duration=duration, count=max(0, count or 0)), length)
    if not draft.trigger_depth:
        draft.remember(Deed(id, effect=_last_id_named(draft[id], effect.name)))


def _worsened(rules: RuleSet, creature: Creature, new: Effect) -> str:
    """What it becomes beside a like one from another cause. The same cause again only renews it."""

    def ladder(name: str) -> list[str]:
        definition = held.definition_of(rules, name)
        return [name, *ladder(definition.again)] if definition and definition.again else [name]

    own, found = ladder(new.name), []
    for old in creature.effects if len(own) > 1 else ():
        theirs = ladder(old.name)
        if theirs[-1] == own[-1] and (old.source or old.by) != (new.source or new.by):
            found.append(min(own, theirs, key=len))
    if not found:
        return ""
    worst, *worse_still = min(found, key=len)
    return worse_still[0] if worse_still else worst


def _with_earlier_losses(draft: Draft, id: int, new: Effect) -> Effect:
    """A poison that bites each round keeps one tally, and not a row for each bite."""
    creature = draft[id]
    for old in creature.effects:
        if (
            old.losses
            and not old.duration.ends
            and (old.name, old.source, old.duration.until)
            == (new.name, new.source, new.duration.until)
        ):
            return replace(new, id=old.id, losses=dict(Counter(old.losses) + Counter(new.losses)))
    return new


def _last_id_named(creature: Creature, name: str) -> int:
    return max((effect.id for effect in creature.effects if effect.name == name), default=-1)


def give(draft: Draft, id: int, effect: Effect, length: int | None = None) -> None:
    duration = replace(effect.duration, began=draft.now)
    if length is not None:
        point = point_of(draft, draft.active) if draft.active else None
        duration = replace(duration, ends=draft.now + length, point=point, counted=draft.now)
    replaced = effect.id or None  # One that it is given in place of.
    draft.last_ids = replace(draft.last_ids, effect=draft.last_ids.effect + 1)
    effect = replace(effect, duration=duration, id=draft.last_ids.effect)
    former = draft[id].effect(CONCENTRATING) if effect.name == CONCENTRATING else None
    if former and not (former.implied and effect.implied):
        ending.lose_concentration(draft, id)
    creature = draft[id]
    kept = (old for old in creature.effects if old.id != replaced and not _renews(effect, old))
    draft.update_with(replace(creature, effects=(*kept, effect)), EffectGiven, effect)
    if effect.by and effect in draft[id].effects:
        _concentrate(draft, effect.by, secret=effect.secret or creature.hidden)
    concentration, rules = draft.rules.game.concentration, draft.rules
    if concentration and (
        effect.name in concentration.ended_by or held.incapacity(rules, draft[id])
    ):
        ending.lose_concentration(draft, id)


def point_of(state: State, creature: Creature) -> Point:
    # Where sides reroll each round, a score says nothing about next round's order.
    return Point(None if state.rules.rerolls else creature.initiative.score, creature.id)


def _concentrate(draft: Draft, id: int, secret: bool) -> None:
    former = draft[id].effect(CONCENTRATING)
    if not former or (former.implied and former.secret and not secret):
        give(draft, id, Effect(CONCENTRATING, implied=True, secret=secret))


def _renews(new: Effect, old: Effect) -> bool:
    """The same effect from the same source takes the old one's place, but losses add up."""
    same = new.name.casefold() == old.name.casefold() and new.by == old.by
    same = same and (new.source, new.duration.save) == (old.source, old.duration.save)
    hides = new.secret and not old.secret
    return same and not (old.drain or old.losses or hides)


@handles
def clear(draft: Draft, intent: ClearEffects) -> None:
    if intent.exhaustion:
        tired = (
            creature.id for creature in draft.each(intent.targets) if creature.health.exhaustion
        )
        exhaustion.exhaust(draft, Exhaust(tuple(tired), 0))
    names = {name.casefold() for name in intent.names}
    ending.end(draft, draft.each(intent.targets), lambda effect: effect.name.casefold() in names)
