"""Giving a creature an attack, and taking any action or ability of its own."""

import re

from msgspec.structs import replace

from tracker.model.action import Action
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.events.fights import ActionDefined, OutcomeWaits, ResistedTooLate
from tracker.model.intents.fights import Attack, DefineAction
from tracker.model.intents.health import UseFeature
from tracker.model.pending import Outcome
from tracker.model.refusals import Cannot, DifferentAttacks, Refused
from tracker.rules import d20
from tracker.rules.actions import acting, saves
from tracker.rules.actions.acting import Taking
from tracker.rules.creatures import bonuses, classes, figures, held, repertoire
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import features, giving
from tracker.rules.rests import resting


@handles
def define(draft: Draft, intent: DefineAction) -> None:
    for creature in draft.each(intent.targets):
        action, rules = intent.action, draft.rules
        if intent.own_bonus:
            ability = figures.entered_modifier(rules, creature, "dex" if action.ranged else "str")
            bonus = bonuses.base_attack(rules, creature) + ability
            less = rules.mechanics.further_attacks_less
            further = tuple(bonus - less * n for n, _ in enumerate(action.further, 1))
            action = replace(action, to_hit=bonus, further=further)
            action = _with_modifier(action, bonuses.to_damage(rules, action, ability))
        actions = {own.name.casefold(): own for own in creature.actions}
        actions[action.name.casefold()] = action
        kept = tuple(own for own in actions.values() if own.to_hit is not None or own.save)
        draft.emit(ActionDefined(draft.update(replace(creature, actions=kept)), action))


def _with_modifier(action: Action, modifier: int) -> Action:
    """Damage that is typed with a figure of its own is taken as complete."""
    if not (modifier and action.damage) or action.against != "ac":
        return action
    first, *rest = action.damage
    if not re.fullmatch("[0-9]*d[0-9]+", first.dice):
        return action
    return replace(action, damage=(replace(first, dice=f"{first.dice}{modifier:+}"), *rest))


@handles
def attack(draft: Draft, intent: Attack) -> None:
    first, *others = attackers = draft.each(intent.attackers)
    for other in others:
        if (other.monster, other.actions) != (first.monster, first.actions):
            raise Refused(DifferentAttacks(first, other))
    targets = draft.each(intent.targets)
    if intent.action:
        action = _named(draft, first, intent.action)
    else:
        action = repertoire.usual_action(draft, first, targets[0] if targets else None)
    if not action:
        raise Refused(Cannot(first, "no attacks"))
    totals = intent.totals
    if action.pool:
        action, totals = _drawn_from_pool(first, action, targets or [first], totals), ()
    is_called = bool(totals) and not draft.roller.typed
    taking = Taking(attackers, action, targets, intent.manner, intent.summoned, is_called)
    _take(draft, replace(taking, totals=totals))


def _drawn_from_pool(
    healer: Creature, action: Action, targets: list[Creature], totals: tuple[int, ...]
) -> Action:
    """With no figure given, it heals the most that it can of the least hurt of them."""
    left = features.named(healer, action.spends or action.name).left
    lacking = min(target.max_hp - target.hp for target in targets)
    each = max(1, totals[0] if totals else min(left // len(targets), lacking))
    return replace(action, heal=str(each), cost=each * len(targets))


def _named(draft: Draft, creature: Creature, name: str) -> Action | None:
    """One of its own, or else one that anyone can take."""
    if own := repertoire.by_name(draft, creature).get(name):
        return own
    return next((action for action in draft.rules.mechanics.actions if action.name == name), None)


def _take(draft: Draft, taking: Taking) -> None:
    action = taking.action
    for actor in taking.actors:
        acting.check_able(draft, actor, action, attacking=bool(taking.targets) and action.harms)
        acting.pay(draft, actor.id, action)
    acting.take(draft, taking)


@handles
def use(draft: Draft, intent: UseFeature) -> None:
    """Spend an ability's uses and bring its effect, or take the action of that name at nobody."""
    creature, rules = draft[intent.who], draft.rules
    if intent.regains:
        features.trade(draft, intent)
        return
    definition = held.definition_of(rules, intent.name)
    brings_effect = definition is not None and definition.kind == "condition"
    for action in repertoire.all_actions(draft, creature):
        is_action = action.kind != "trait" and (action.has_mechanics or not brings_effect)
        if action.name == intent.name and is_action:
            paid = replace(action, cost=action.cost * intent.count) if intent.count > 1 else action
            _take(draft, Taking([creature], paid, [], d20.USUAL))
            return
    if brings_effect:
        acting.check_able(draft, creature, Action(intent.name), attacking=False)
    if creature.feature(intent.name) or not brings_effect:
        features.spend(draft, creature.id, features.named(creature, intent.name), intent.count)
    if brings_effect:
        effect = Effect(held.defined_as(rules, intent.name))
        level = classes.level_for(rules, creature, intent.name)
        giving.inflict(draft, creature.id, effect, None, level)
    if intent.name.startswith(classes.SLOT):
        resting.disturb_one(draft, creature.id)
    if intent.name != features.LEGENDARY_RESISTANCE:
        return
    if outcome := draft.first_pending(Outcome):
        draft.amend_pending(saves.count_as_saved(outcome, [creature.id]))
        draft.emit(OutcomeWaits())
    else:
        draft.emit(ResistedTooLate())
