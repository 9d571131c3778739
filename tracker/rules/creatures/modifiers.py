"""Which modifiers apply to a roll or a figure, in the circumstances."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from tracker.model.action import Action
from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.definition import Definition, Mode, RollModifier
from tracker.model.ruleset import RuleSet
from tracker.rules.creatures import held
from tracker.rules.creatures.held import Held


class Circumstances(Struct, frozen=True):
    tags: frozenset[str] = frozenset()  # Such as "melee", "magic" or "poison".
    other: Creature | None = None  # The other party to the roll.
    on: frozenset[str] = frozenset()  # What the GM has said applies.
    off: frozenset[str] = frozenset()


PLAIN = Circumstances()


class Applied(Struct, frozen=True):
    name: str
    modifier: RollModifier
    bearer: Creature  # Whose figures its value uses.
    count: int = 0
    secret: bool = False


def to_figure(rules: RuleSet, creature: Creature, selector: str) -> list[Applied]:
    """For a figure that depends on nothing but the creature."""
    profile = held.derived(rules, creature).profile
    if selector not in profile.selectors:
        return []
    return [*_matching(rules, creature, profile.held, {selector}, PLAIN)]


def to_roll(
    state: State, creature: Creature, selectors: Collection[str], now: Circumstances = PLAIN
) -> list[Applied]:
    rules, known = state.rules, held.derived(state.rules, creature)
    if is_its_own(state, known, now):
        if known.profile.selectors.isdisjoint(selectors):
            return []
        if not (known.profile.minds_other and now.other):
            memo = known.memo_of_modifiers
            key = creature.id, *selectors, now.tags, now.on, now.off
            if key not in memo:
                memo[key] = [*_matching(rules, creature, known.profile.held, set(selectors), now)]
            return list(memo[key])
    wanted = set(selectors)
    found = [*_matching(rules, creature, in_force(state, creature, now), wanted, now)]
    if now.on:
        own = {applied.name for applied in found}
        for bearer, aura in auras_around(state, creature):
            if aura.name in now.on and aura.name not in own:
                own.add(aura.name)
                found += _of_definitions(rules, creature, bearer, [aura], wanted, now)
    return found


def from_action(
    rules: RuleSet, action: Action, target: Creature, now: Circumstances
) -> Iterator[Applied]:
    """What an action does to the save that is made against it."""
    own = Held(action.name.lower(), Definition(modifiers=action.save_modifiers))
    return _of_definitions(rules, target, target, [own], {"save"}, now)


def is_its_own(state: State, known: held.Derived, now: Circumstances) -> bool:
    """Whether no situation, no aura and nothing about the table can add to its effects."""
    for name in now.on:
        definition = state.rules.effects.get(name)
        if not definition or definition.aura or definition.kind == "situation":
            return False
    return not (known.minds_the_table and held.from_the_table(state, known.creature))


def in_force(state: State, creature: Creature, now: Circumstances) -> list[Held]:
    """Its effects, and the situations that the GM has named."""
    rules, found = state.rules, held.at_the_table(state, creature)
    if not now.on:
        return found
    own = {each.name for each in found}
    named = [
        n for n in sorted(now.on) if n in rules.effects and rules.effects[n].kind == "situation"
    ]
    situations = held.expanded(rules, map(held.Root, named))
    return found + [each for each in situations if each.name not in own]


def auras_around(state: State, creature: Creature) -> Iterator[tuple[Creature, Held]]:
    for other in state.creatures.values():
        is_ally = other.foe == creature.foe and other.id != creature.id
        if is_ally and (other.stats.traits or other.stats.classes or other.effects):
            for each in held.of(state.rules, other):
                if each.definition.aura and other.takes_turns:
                    yield other, each


def is_on(each: Held, now: Circumstances) -> bool:
    if now.off and (each.name in now.off or (each.given and held.cause(each) in now.off)):
        return False
    return not each.definition.situational or each.name in now.on


def _matching(
    rules: RuleSet,
    creature: Creature,
    effects: Iterable[Held],
    selectors: set[str],
    now: Circumstances,
) -> Iterator[Applied]:
    yield from _of_definitions(rules, creature, creature, effects, selectors, now)
    own = [
        Applied(effect.name, modifier, creature, effect.count, effect.secret)
        for effect in creature.effects
        for modifier in effect.modifiers
        if not selectors.isdisjoint(modifier.to) and effect.name.casefold() not in now.off
    ]
    yield from sorted(own, key=lambda applied: (applied.name, applied.modifier.value))


def _of_definitions(
    rules: RuleSet,
    creature: Creature,
    bearer: Creature,
    effects: Iterable[Held],
    selectors: set[str],
    now: Circumstances,
) -> Iterator[Applied]:
    for each in effects:
        for modifier in each.definition.modifiers:
            if (
                not selectors.isdisjoint(modifier.to)
                and is_on(each, now)
                and modifier.applies_at(each.count)
                and not held.is_replaced(each, modifier)
                and all_hold(rules, modifier.when, creature, each, now)
            ):
                yield Applied(each.name, modifier, bearer, each.count, each.secret)


def all_hold(
    rules: RuleSet, wanted: Iterable[str], creature: Creature, each: Held, now: Circumstances
) -> bool:
    def holds(word: str) -> bool:
        whose, _, what = word.partition(":")
        if what:
            subject = creature if whose == "self" else now.other
            return subject is not None and is_a(rules, subject, what)
        if word == "source":
            sources = {effect.source or effect.by for effect in each.given}
            return now.other is not None and now.other.id in sources
        return word in now.tags or word in now.on

    return all(
        any(holds(word) for word in clause.removeprefix("not ").split(" or "))
        != clause.startswith("not ")
        for clause in wanted
    )


def is_a(rules: RuleSet, creature: Creature, what: str) -> bool:
    if what == "hurt":
        return creature.hp < creature.max_hp
    if what == "bloodied":
        return 2 * creature.hp <= creature.max_hp
    if what in ("character", "monster"):
        return creature.pc == (what == "character")
    if what in ("dying", "stable", "dead"):
        return creature.status == what
    return (
        what in map(str.casefold, creature.stats.traits)
        or what in creature.stats.classes
        or creature.effect(what) is not None
        or any(each.name == what for each in held.of(rules, creature))
    )


def named(applied: Iterable[Applied], mode: Mode) -> tuple[str, ...]:
    """The effects among these that work in this way."""
    names: tuple[str, ...] = ()
    for each in applied:  # There are mostly none, and a generator would cost more than the looking.
        if each.modifier.mode == mode and each.name not in names:
            names += (each.name,)
    return names


def could_apply(state: State, creature: Creature, selectors: Collection[str]) -> list[str]:
    """What is off for these rolls until the GM turns it on."""
    effects = [each for each in held.of(state.rules, creature) if each.definition.situational]
    effects += [aura for _, aura in auras_around(state, creature)]
    effects += [Held(n, d) for n, d in state.rules.effects.items() if d.kind == "situation"]
    return list(
        dict.fromkeys(
            each.name
            for each in effects
            if (each.definition.rider and "damage" in selectors)
            or any(to in selectors for modifier in each.definition.modifiers for to in modifier.to)
        )
    )
