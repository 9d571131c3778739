"""All the effects that a creature has just now: given, implied, automatic, and its traits."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from tracker.model.campaign import State
from tracker.model.creature import Creature, Stats
from tracker.model.definition import Definition, RollModifier
from tracker.model.effect import Effect
from tracker.model.ruleset import RuleSet
from tracker.notation import dice
from tracker.notation.defences import Defences
from tracker.rules.creatures import protections
from tracker.rules.creatures.automatic import own_states, table_states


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


class Profile:
    """What follows from a creature's figures and effects. Most hits leave it as it is."""

    def __init__(self, creature: Creature, held: list[Held]) -> None:
        self._keeps_alive = creature.stats, creature.effects  # It is filed under their ids.
        self.held = held
        self.memo: dict[object, Any] = {}
        self.selectors: set[str] = set()  # All that any of its modifiers applies to.
        self.moments: set[str] = set()  # At which it has triggers.
        self.is_steady = True  # No modifier depends on its hit points.
        self.minds_other = False  # One depends on who the other party is.
        self.incapacity = ""  # The name of what keeps it from acting.
        self.is_hindered = False  # From any kind of action.
        self.loses_turn = ""  # The name of what takes its turn away.
        self.has_rider = False
        self.absorbs: set[str] = set()
        self.at_zero: set[str] = set()
        for each in held:
            rule = each.definition
            self._note(rule.modifiers)
            if rule.triggers:
                self.moments.update([trigger.on for trigger in rule.triggers])
            if rule.incapacitates:
                self.incapacity = self.incapacity or cause(each)
            if rule.incapacitates or rule.loses_turn or rule.no_attacks or rule.no_reactions:
                self.is_hindered = True
            if rule.loses_turn:
                self.loses_turn = self.loses_turn or cause(each)
            if rule.rider:
                self.has_rider = True
            if rule.absorbs:
                self.absorbs.update(rule.absorbs)
            if rule.at_zero:
                self.at_zero.add(rule.at_zero)
        for effect in creature.effects:
            self._note(effect.modifiers)

    def _note(self, modifiers: tuple[RollModifier, ...]) -> None:
        for modifier in modifiers:
            self.selectors.update(modifier.to)
            by_health, by_other = _depends_on(modifier.value, modifier.when)
            self.is_steady &= not by_health
            self.minds_other |= by_other


@lru_cache(maxsize=2048)
def _depends_on(value: str, when: tuple[str, ...]) -> tuple[bool, bool]:
    """Whether a modifier depends on its bearer's health, and on the other party."""
    words = " ".join(when)
    by_state = re.search("self:(hurt|bloodied|dying|stable|dead)", words)
    by_figure = not {"hp", "max", "hit_dice"}.isdisjoint(dice.names(dice.parse(value)))
    return bool(by_state) or by_figure, "other:" in words or "source" in words


class Derived(Struct):
    """What has been worked out for one creature, which holds until it is replaced."""

    rules: RuleSet
    creature: Creature
    profile: Profile
    minds_the_table: bool  # These rules give some effects because of the fight or the day.
    memo: dict[object, Any] = {}

    @property
    def memo_of_modifiers(self) -> dict[object, Any]:
        """For whatever follows from its figures and its modifiers alone."""
        return self.profile.memo if self.profile.is_steady else self.memo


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
        self.minds_the_table = "weary" in self.automatic or "before-acting" in self.automatic

        self.profiles: dict[object, Profile] = {}
        self.traits: dict[int, tuple[Stats, list[Root]]] = {}


_indexes: list[_Index] = []  # For the last few rule sets, the latest first. The lab uses several.
_recent: dict[int, Derived] = {}  # The last for each creature's id.
_MOST_INDEXES = 8
_MOST_REMEMBERED = 5000


def _index(rules: RuleSet) -> _Index:
    if _indexes and _indexes[0].rules is rules:
        return _indexes[0]
    index = next((known for known in _indexes if known.rules is rules), None) or _Index(rules)
    _indexes[:] = [index, *(known for known in _indexes if known is not index)][:_MOST_INDEXES]
    return index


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
    known = _recent.get(creature.id)
    if known is not None and known.creature is creature and known.rules is rules:
        return known
    index, states = _index(rules), own_states(rules, creature)
    key = id(creature.stats), id(creature.effects), states, creature.health.exhaustion
    profile = index.profiles.get(key)
    if profile is None:
        if len(index.profiles) > _MOST_REMEMBERED:
            index.profiles.clear()
            index.traits.clear()
            _recent.clear()
        all_held = expanded(rules, _roots(rules, creature), creature.stats.defences.conditions)
        profile = index.profiles[key] = Profile(creature, all_held)
    known = _recent[creature.id] = Derived(rules, creature, profile, index.minds_the_table)
    return known


def of(rules: RuleSet, creature: Creature) -> list[Held]:
    """In order of name, so that the order of giving changes nothing."""
    return derived(rules, creature).profile.held


def from_the_table(state: State, creature: Creature) -> tuple[str, ...]:
    """The names of those that it has because of the fight or the day."""
    automatic = _index(state.rules).automatic
    return tuple(name for who in table_states(state, creature) for name in automatic.get(who, ()))


def at_the_table(state: State, creature: Creature) -> list[Held]:
    """All that it has, those included."""
    rules, names = state.rules, from_the_table(state, creature)
    if not names:
        return of(rules, creature)
    known: dict[object, list[Held]] = derived(rules, creature).profile.memo
    if names not in known:
        roots = [*_roots(rules, creature), *map(Root, names)]
        known[names] = expanded(rules, roots, creature.stats.defences.conditions)
    return known[names]


def _roots(rules: RuleSet, creature: Creature) -> Iterator[Root]:
    index = _index(rules)
    for effect in creature.effects:
        if name := name_of(rules, effect):
            yield Root(name, effect.count, effect, effect.definition)
    known = index.traits.get(id(creature.stats))
    if known is None:
        known = index.traits[id(creature.stats)] = creature.stats, [*_traits(rules, creature.stats)]
    yield from known[1]
    for who in own_states(rules, creature):
        for name in index.automatic.get(who, ()):
            yield Root(name, creature.health.exhaustion if who == "exhaustion" else 0)


def _traits(rules: RuleSet, stats: Stats) -> Iterator[Root]:
    for trait, definition in stats.own_traits.items():
        yield Root(trait_name(rules, trait), stats.level, None, definition)
    traits = [(trait, stats.level) for trait in stats.traits]
    for class_name, level in stats.classes.items():
        features = rules.classes[class_name].features if class_name in rules.classes else {}
        traits += [(name, level) for name, feature in features.items() if feature.level <= level]
    for trait, level in traits:
        if (name := defined_as(rules, trait)) and rules.effects[name].kind == "trait":
            yield Root(name, level)


def expanded(rules: RuleSet, roots: Iterable[Root], immune: Collection[str] = ()) -> list[Held]:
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
                names += [
                    other for other in held.definition.implies if other not in (*names, *immune)
                ]
    names_held = found.keys()
    return [
        each for _, each in sorted(found.items()) if names_held.isdisjoint(each.definition.ended_by)
    ]


def incapacity(rules: RuleSet, creature: Creature) -> str:
    """The name of what keeps it from acting; empty if nothing does."""
    return derived(rules, creature).profile.incapacity


def cause(held: Held) -> str:
    """What was given, where this only follows from it."""
    return min(effect.name for effect in held.given) if held.given else held.root or held.name


def defences(rules: RuleSet, creature: Creature) -> Defences:
    """Its own, and those that its effects give."""
    known: dict[object, Defences] = derived(rules, creature).profile.memo
    if defences not in known:
        definitions = (each.definition for each in of(rules, creature))
        known[defences] = protections.combined(creature, definitions)
    return known[defences]


def is_replaced(each: Held, modifier: RollModifier) -> bool:
    """A figure that the GM typed for an effect stands in place of the book's for the same thing."""
    return any(
        own.mode == modifier.mode and not set(own.to).isdisjoint(modifier.to)
        for effect in each.given
        for own in effect.modifiers
    )
