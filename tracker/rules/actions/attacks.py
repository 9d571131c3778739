"""Anyone's actions and abilities. What they do waits, as an outcome, to be applied."""

from itertools import product

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.events.fights import (
    ActionDefined,
    ActionTaken,
    OptionsLeft,
    OutcomeWaits,
    ResistedTooLate,
)
from tracker.model.intents.base import Manner
from tracker.model.intents.fights import Attack, DefineAction, UseReaction
from tracker.model.intents.health import UseFeature
from tracker.model.monster import Action
from tracker.model.pending import Hit, Outcome
from tracker.model.refusals import Cannot, DifferentAttacks, Hindered, Refused
from tracker.rules import d20
from tracker.rules.actions import saves, striking
from tracker.rules.actions.striking import Strike
from tracker.rules.creatures import bonuses, classes, figures, held
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import features, giving
from tracker.rules.rests import resting


def all_actions(state: State, creature: Creature) -> list[Action]:
    """Its own, then its stat block's and its class's. Of two with one name, the first stands."""
    from_block = state.monsters[creature.monster].actions if creature.monster else ()
    found: dict[str, Action] = {}
    for action in (*creature.actions, *from_block, *classes.actions(state.rules, creature)):
        found.setdefault(action.name.casefold(), action)
    return list(found.values())


def actions_of(state: State, creature: Creature) -> list[Action]:
    """Those that have something to roll, the usual one first."""
    rolled = (
        action
        for action in all_actions(state, creature)
        if action.routine or action.to_hit is not None or action.save or action.on_hit
    )
    return sorted(
        rolled, key=lambda a: (a not in creature.actions, a.kind != "action", not a.routine)
    )


def is_on_its_feet(state: State, creature: Creature) -> bool:
    """One that was felled at the very moment of its own turn still strikes."""
    return not creature.down or bool(state.combat and creature.id in state.combat.striking_back)


@handles
def define(draft: Draft, intent: DefineAction) -> None:
    for creature in draft.each(intent.targets):
        action, rules = intent.action, draft.rules
        if intent.own_bonus:
            ability = figures.entered_modifier(rules, creature, "dex" if action.ranged else "str")
            bonus = bonuses.base_attack(rules, creature) + ability
            action = replace(action, to_hit=bonus, further=(bonus,) * len(action.further))
        actions = {own.name.casefold(): own for own in creature.actions}
        actions[action.name.casefold()] = action
        kept = tuple(own for own in actions.values() if own.to_hit is not None or own.save)
        draft.emit(ActionDefined(draft.update(replace(creature, actions=kept)), action))


@handles
def attack(draft: Draft, intent: Attack) -> None:
    first, *others = attackers = draft.each(intent.attackers)
    for other in others:
        if (other.monster, other.actions) != (first.monster, first.actions):
            raise Refused(DifferentAttacks(first, other))
    choices = [*actions_of(draft, first), *draft.rules.mechanics.actions]
    if not intent.action:  # What anyone can do, or what a class's uses pay for, has to be named.
        unusual = [*draft.rules.mechanics.actions, *classes.actions(draft.rules, first)]
        choices = [found for found in choices if found not in unusual]
    action = next((found for found in choices if intent.action in ("", found.name)), None)
    if not action:
        raise Refused(Cannot(first, "no attacks"))
    _act(draft, attackers, action, draft.each(intent.targets), intent.manner)


@handles
def use(draft: Draft, intent: UseFeature) -> None:
    """Spend an ability's uses and bring its effect, or take the action of that name at nobody."""
    creature, rules = draft[intent.who], draft.rules
    definition = held.definition_of(rules, intent.name)
    brings_effect = definition is not None and definition.kind == "condition"
    for action in all_actions(draft, creature):
        is_aimed = action.save or action.to_hit is not None
        if (
            action.name == intent.name
            and action.kind != "trait"
            and (is_aimed or not brings_effect)
        ):
            _act(draft, [creature], action, [], d20.USUAL)
            return
    if brings_effect:
        _check_able(draft, creature, Action(intent.name), attacking=False)
    if creature.feature(intent.name) or not brings_effect:
        features.spend(draft, creature.id, features.named(creature, intent.name), intent.count)
    if brings_effect:
        effect = Effect(held.defined_as(rules, intent.name))
        giving.inflict(
            draft, creature.id, effect, None, classes.level_for(rules, creature, intent.name)
        )
    if intent.name.startswith(classes.SLOT):
        resting.disturb_one(draft, creature.id)
    if intent.name != features.LEGENDARY_RESISTANCE:
        return
    if outcome := draft.first_pending(Outcome):
        draft.amend_pending(saves.count_as_saved(outcome, [creature.id]))
        draft.emit(OutcomeWaits())
    else:
        draft.emit(ResistedTooLate())


def _check_able(draft: Draft, creature: Creature, action: Action, attacking: bool) -> None:
    if creature.down:
        if not is_on_its_feet(draft, creature):
            draft.refuse(Cannot(creature, "down"))
        return
    for each in held.of(draft.rules, creature):
        rule = each.definition
        if each.secret and creature.pc and not attacking:
            continue  # A player may be asking, and the refusal would name it.
        if (
            rule.incapacitates
            or rule.loses_turn
            or (rule.no_attacks and attacking)
            or (rule.no_reactions and action.kind == "reaction")
        ):
            draft.refuse(Hindered(creature, held.cause(each)))
            return


def _act(
    draft: Draft, attackers: list[Creature], action: Action, targets: list[Creature], manner: Manner
) -> None:
    """The attacks of a routine or of a crowd go round the targets. A single one is made on each."""
    actions = all_actions(draft, attackers[0])
    by_name = {found.name: found for found in actions}
    routine = [by_name[name] for name in action.routine if name in by_name] or [action]
    rolled = [part for part in routine if part.to_hit is not None] or routine
    rolls = [(part, bonus) for part in rolled for bonus in (part.to_hit, *part.further)]
    for attacker in attackers:
        _check_able(draft, attacker, action, attacking=bool(targets))
        _pay(draft, attacker.id, actions, action)
    variables = {
        name: draft.roll(formula, attackers[0]).total for name, formula in action.rolls.items()
    }
    hits: list[Hit] = []
    misses = 0
    manners = {attacker.id: manner for attacker in attackers}
    for number, (attacker, (part, bonus)) in enumerate(product(attackers, rolls)):
        if bonus is None:
            draft.emit(ActionTaken(attacker, part.name, variables))
            reached = [t for t in targets if not striking.resists_spell(draft, attacker, part, t)]
            hits += saves.area(draft, part, reached, manner, attacker) if reached else []
            continue
        goes_round = len(attackers) * len(rolls) > 1 and targets
        for target in [targets[number % len(targets)]] if goes_round else targets:
            hit = striking.strike(
                draft, Strike(draft[attacker.id], part, bonus, target, manners[attacker.id])
            )
            if hit:
                hits.append(hit)
                once = (e.name for e in held.of(draft.rules, attacker) if e.definition.once)
                manners[attacker.id] = replace(manner, off=(*manner.off, *once))
            misses += not hit
    if optional := tuple(part.name for part in routine if part not in rolled):
        draft.emit(OptionsLeft(attackers[0], optional))
    outcome = Outcome(tuple(hits), action.name, misses=misses, variables=variables)
    saves.hold(draft, saves.credited_to(outcome, attackers))


def _pay(draft: Draft, id: int, actions: list[Action], action: Action) -> None:
    if action.kind == "legendary" and (pool := draft[id].feature(features.LEGENDARY_ACTIONS)):
        features.spend(draft, id, pool, action.cost)
    if action.kind == "reaction":
        giving.use_reaction(draft, UseReaction((id,)))
    if feature := draft[id].feature(action.spends or action.name):
        features.spend(draft, id, feature)
    if _is_a_breath(action):  # A dragon's two breaths share one recharge.
        for twin in filter(_is_a_breath, actions):
            if feature := draft[id].feature(twin.name):
                features.put(draft, id, replace(feature, left=0))


def _is_a_breath(action: Action) -> bool:
    return bool(action.recharge) and "breath" in action.name.lower()
