"""The actions that a creature has."""

from collections.abc import Iterable

from tracker.model.action import Action
from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.definition import Definition
from tracker.model.monster import Monster
from tracker.rules.creatures import classes, held, modifiers
from tracker.rules.creatures.modifiers import Circumstances


def all_actions(state: State, creature: Creature) -> list[Action]:
    return list(by_name(state, creature).values())


def by_name(state: State, creature: Creature) -> dict[str, Action]:
    """Its own, its stat block's, its class's, its spells'. Of two with a name, the first stands."""
    known = held.derived(state.rules, creature).profile.memo
    monster = state.monsters.get(creature.monster)
    key = by_name, id(monster), id(creature.actions)
    if key not in known:
        # With the last two kept, their ids stay theirs.
        known[key] = _gathered(state, creature, monster), monster, creature.actions
    actions: dict[str, Action] = known[key][0]
    return actions


def _gathered(state: State, creature: Creature, monster: Monster | None) -> dict[str, Action]:
    from_block = monster.actions if monster else ()
    from_class = classes.actions(state.rules, creature)
    granted = (effect.grants for effect in creature.effects if effect.grants)
    found: dict[str, Action] = {}
    for action in (*creature.actions, *from_block, *from_class, *granted):
        found.setdefault(action.name.casefold(), action)
    return {action.name: action for action in found.values()}


def actions_of(state: State, creature: Creature) -> list[Action]:
    """Those that the GM can have it take, the usual one first."""

    def can_be_taken(action: Action) -> bool:
        if action.kind == "trait":
            return action.harms and bool(action.cue or action.save or action.on_hit)
        return action.has_mechanics or action.kind == "legendary"

    def rank(action: Action) -> tuple[bool, ...]:
        is_own = action in creature.actions
        return not is_own, not action.harms, action.kind != "action", not action.routine

    return sorted(filter(can_be_taken, all_actions(state, creature)), key=rank)


def usual_action(state: State, creature: Creature, target: Creature | None) -> Action | None:
    """What a class's uses pay for has to be named."""
    unusual = classes.actions(state.rules, creature)
    attacks = [a for a in actions_of(state, creature) if a.harms and a not in unusual]
    possible = (action for action in attacks if is_possible(state, action, creature, target))
    return next(possible, attacks[0] if attacks else None)


def is_possible(state: State, action: Action, actor: Creature, target: Creature | None) -> bool:
    """Whether what it needs is known to hold."""
    now, nothing = Circumstances(other=target), held.Held("", Definition())
    return modifiers.all_hold(state.rules, action.only_if, actor, nothing, now)


def is_on_its_feet(state: State, creature: Creature) -> bool:
    """One that was felled at the very moment of its own turn still strikes."""
    return not creature.down or bool(state.combat and creature.id in state.combat.striking_back)


def unfit(state: State, action: Action, targets: Iterable[Creature]) -> list[Creature]:
    """Those whose type is known not to be what it needs. The GM may choose them all the same."""
    rules, nothing = state.rules, held.Held("", Definition())
    types = {"character", *rules.mechanics.creature_types}
    types |= {name for name, rule in rules.effects.items() if rule.kind == "trait"}
    clauses = [
        clause
        for clause in action.only_if
        if all(
            word.startswith("other:") and word.removeprefix("other:") in types
            for word in clause.removeprefix("not ").split(" or ")
        )
    ]
    return [
        target
        for target in targets
        if (target.pc or target.stats.traits)
        and not modifiers.all_hold(rules, clauses, target, nothing, Circumstances(other=target))
    ]
