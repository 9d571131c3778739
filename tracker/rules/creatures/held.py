"""All the effects that a creature has just now: given, implied, automatic, and its traits."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.definition import Automatic, Definition, RollModifier
from tracker.model.effect import Effect
from tracker.model.ruleset import RuleSet
from tracker.notation.defences import Defence, Defences, read_defences
from tracker.notation.durations import TURN, seconds


class Held(Struct):
    name: str
    definition: Definition
    count: int = 0
    given: tuple[Effect, ...] = ()  # The instances that it comes from, if any.
    root: str = ""  # What implies it, where that was not given.

    @property
    def secret(self) -> bool:
        return bool(self.given) and all(effect.secret for effect in self.given)


class Root(NamedTuple):
    """An effect that a creature has in its own right, and not because another implies it."""

    name: str
    number: int = 0
    effect: Effect | None = None
    definition: Definition | None = None  # In place of the rules' own.


class Derived(Struct):
    """What has been worked out for one creature, which holds until it is replaced."""

    creature: Creature
    held: list[Held]
    selectors: set[str]  # All that any of its modifiers applies to.
    memo: dict[object, Any] = {}  # For whatever each frame would otherwise work out again.


class _Index:
    """A rule set's definitions, arranged for looking up."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.names = {
            spelling.casefold(): name
            for name, definition in rules.effects.items()
            for spelling in definition.also_called
        } | {name.casefold(): name for name in rules.effects}
        self.automatic: dict[str, list[str]] = {}
        for name, definition in rules.effects.items():
            for who in definition.automatic:
                self.automatic.setdefault(who, []).append(name)
        self.recent: dict[int, Derived] = {}


_indexes: list[_Index] = []  # For the last two rule sets, as a change of rules uses both.
_MOST_REMEMBERED = 5000


def _index(rules: RuleSet) -> _Index:
    for index in _indexes:
        if index.rules is rules:
            return index
    _indexes[:] = [_Index(rules), *_indexes[:1]]
    return _indexes[0]


@lru_cache(maxsize=4096)
def _without_remarks(name: str) -> str:
    return re.sub(r" ?\(.*", "", name).casefold()


def defined_as(rules: RuleSet, name: str) -> str:
    """The name under which the rules define this; empty if they do not."""
    names = _index(rules).names
    return names.get(name.casefold()) or names.get(_without_remarks(name), "")


def definition_of(rules: RuleSet, name: str) -> Definition | None:
    return rules.effects.get(defined_as(rules, name))


def definition_for(rules: RuleSet, effect: Effect) -> Definition | None:
    return effect.definition or definition_of(rules, effect.name)


def name_of(rules: RuleSet, effect: Effect) -> str:
    """The name under which it is held; empty if nothing defines it."""
    return effect.name.casefold() if effect.definition else defined_as(rules, effect.name)


def trait_name(rules: RuleSet, name: str) -> str:
    return defined_as(rules, name) or _without_remarks(name)


def derived(rules: RuleSet, creature: Creature) -> Derived:
    recent = _index(rules).recent
    known = recent.get(creature.id)
    if known is None or known.creature is not creature:
        if len(recent) > _MOST_REMEMBERED:
            recent.clear()
        found = expanded(rules, _roots(rules, creature))
        lists = [each.definition.modifiers for each in found]
        lists += [effect.modifiers for effect in creature.effects]
        selectors = {to for each in lists for modifier in each for to in modifier.to}
        known = recent[creature.id] = Derived(creature, found, selectors)
    return known


def of(rules: RuleSet, creature: Creature) -> list[Held]:
    """In order of name, so that the order of giving changes nothing."""
    return derived(rules, creature).held


def from_the_table(state: State, creature: Creature) -> tuple[str, ...]:
    """The names of those that it has because of the fight or the day."""
    automatic = _index(state.rules).automatic
    if "weary" not in automatic and "before-acting" not in automatic:
        return ()
    return tuple(name for who in _table_states(state, creature) for name in automatic.get(who, ()))


def at_the_table(state: State, creature: Creature) -> list[Held]:
    """All that it has, those included."""
    rules, names = state.rules, from_the_table(state, creature)
    if not names:
        return of(rules, creature)
    return expanded(rules, [*_roots(rules, creature), *map(Root, names)])


def _roots(rules: RuleSet, creature: Creature) -> Iterator[Root]:
    index = _index(rules)
    for effect in creature.effects:
        if name := name_of(rules, effect):
            yield Root(name, effect.count, effect, effect.definition)
    for trait, definition in creature.stats.own_traits.items():
        yield Root(trait_name(rules, trait), creature.stats.level, None, definition)
    traits = [(trait, creature.stats.level) for trait in creature.stats.traits]
    for class_name, level in creature.stats.classes.items():
        features = rules.classes[class_name].features if class_name in rules.classes else {}
        traits += [(name, level) for name, feature in features.items() if feature.level <= level]
    for trait, level in traits:
        if (name := defined_as(rules, trait)) and rules.effects[name].kind == "trait":
            yield Root(name, level)
    for who in _own_states(rules, creature):
        for name in index.automatic.get(who, ()):
            yield Root(name, creature.health.exhaustion if who == "exhaustion" else 0)


def expanded(rules: RuleSet, roots: Iterable[Root]) -> list[Held]:
    """With all that they imply. One that is had twice counts once, at its higher number."""
    found: dict[str, Held] = {}
    for root, count, effect, own in roots:
        names = [root]
        for name in names:
            held = found.get(name)
            if held is None:
                definition = own if own and name == root else rules.effects.get(name)
                if not definition:  # The rules have changed since an effect that implies it came.
                    continue
                held = found[name] = Held(name, definition, count, root=root)
            elif count > held.count:
                held.count = count
            if effect:
                held.given += (effect,)
            if held.definition.implies:
                names += [other for other in held.definition.implies if other not in names]
    in_order = (found[name] for name in sorted(found))
    return [each for each in in_order if found.keys().isdisjoint(each.definition.ended_by)]


def _own_states(rules: RuleSet, creature: Creature) -> Iterator[Automatic]:
    health = creature.health
    yield "everyone"
    yield "character" if creature.pc else "monster"
    is_knocked_out = health.nonlethal > max(0, creature.hp) or _has_lost_a_score(rules, creature)
    if health.status in ("dying", "stable") or is_knocked_out:
        yield "down"
    elif health.status == "disabled":
        yield "disabled"
    elif health.nonlethal and health.nonlethal == creature.hp:
        yield "staggered"
    if health.exhaustion:
        yield "exhaustion"


def _has_lost_a_score(rules: RuleSet, creature: Creature) -> bool:
    return any(
        0
        < creature.stats.scores.get(ability, 10)
        <= sum(e.losses.get(ability, 0) for e in creature.effects)
        for ability in (rules.mechanics.down_at_zero if creature.effects else ())
    )


def _table_states(state: State, creature: Creature) -> Iterator[Automatic]:
    limit, combat, id = state.rules.game.rest_after, state.combat, creature.id
    if limit and not creature.foe and state.exploration.seconds_explored >= seconds(limit) + TURN:
        yield "weary"
    if combat and combat.round <= 2:
        lost_a_turn = id in combat.lost_first_turn
        has_begun = id == combat.active or id in (
            combat.acted_unseen if combat.fresh else combat.ticked
        )
        if (not has_begun or lost_a_turn) if combat.round == 1 else (lost_a_turn and not has_begun):
            yield "before-acting"


def incapacity(rules: RuleSet, creature: Creature) -> str:
    """The name of what keeps it from acting; empty if nothing does."""
    for held in of(rules, creature):
        if held.definition.incapacitates:
            return cause(held)
    return ""


def cause(held: Held) -> str:
    """What was given, where this only follows from it."""
    return min(effect.name for effect in held.given) if held.given else held.root or held.name


@lru_cache(maxsize=512)
def _read(text: str) -> tuple[Defence, ...]:
    return read_defences(text)


def defences(rules: RuleSet, creature: Creature) -> Defences:
    """Its own, and those that its effects give."""
    sets = [effect.defences for effect in creature.effects]
    for held in of(rules, creature):
        given = held.definition
        if (
            given.resist or given.immune or given.vuln or given.immune_to
        ) and not given.situational:
            sets.append(
                Defences(
                    _read(given.resist), _read(given.immune), _read(given.vuln), given.immune_to
                )
            )
    if not sets:
        return creature.stats.defences
    sets.insert(0, creature.stats.defences)
    return Defences(
        tuple(dict.fromkeys(defence for each in sets for defence in each.resist)),
        tuple(dict.fromkeys(defence for each in sets for defence in each.immune)),
        tuple(dict.fromkeys(defence for each in sets for defence in each.vuln)),
        tuple(dict.fromkeys(name for each in sets for name in each.conditions)),
    )


def is_replaced(each: Held, modifier: RollModifier) -> bool:
    """A figure that the GM typed for an effect stands in place of the book's for the same thing."""
    return any(
        own.mode == modifier.mode and not set(own.to).isdisjoint(modifier.to)
        for effect in each.given
        for own in effect.modifiers
    )
