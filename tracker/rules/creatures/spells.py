"""The spells that a creature has, and the figures with which it casts one."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.action import Action, Spell
from tracker.model.campaign import State
from tracker.model.creature import Creature, Feature
from tracker.model.monster import Casting, Monster
from tracker.model.ruleset import RuleSet
from tracker.notation import dice, spell_lists
from tracker.notation.spell_lists import Listed
from tracker.notation.text import fold
from tracker.notation.values import by_identity
from tracker.rules.creatures import bonuses, figures, modifiers
from tracker.rules.creatures.classes import SLOT


class Known(Struct, frozen=True):
    """A spell of a stat block."""

    listed: Listed
    casting: Casting
    via: Action | None = None  # The action that casts it, and whose cost it has.

    @property
    def takes_slot(self) -> bool:
        return self.listed.by_level and bool(self.casting.slots)

    @property
    def feature(self) -> str:
        """The ability that counts its uses; empty if none does."""
        return self.listed.name if self.listed.uses and not self.takes_slot else ""


class Caster(Struct, frozen=True):
    """All that a spell needs to know of whoever casts it."""

    spell_level: int  # For this caster.
    dc: int | None
    to_hit: int | None
    variables: dict[str, int]


@by_identity
def known_by(monster: Monster) -> list[Known]:
    return list(_listed_in(monster))


def _listed_in(monster: Monster) -> Iterator[Known]:
    for casting in monster.casting:
        for heading, text in casting.spells.items():
            yield from (Known(listed, casting) for listed in spell_lists.read(heading, text))
    for action in monster.actions:
        for listed in spell_lists.read(spell_lists.AT_WILL, action.casts):
            yield Known(listed, next(iter(monster.casting), Casting()), action)


def known(state: State, creature: Creature) -> list[Known]:
    monster = state.monsters.get(creature.monster)
    return known_by(monster) if monster else []


def features_of(monster: Monster) -> Iterator[Feature]:
    """A spell that stands in two lists has the uses of both."""
    for casting in monster.casting:
        for level, count in enumerate(casting.slots, 1):
            if count:
                yield Feature(f"{SLOT} {level}", count, count, "long")
    counts: dict[str, int] = {}
    for spell in known_by(monster):
        if name := spell.feature:
            counts[name] = count = counts.get(name, 0) + spell.listed.uses
            yield Feature(name, count, count, spell.listed.back, spell.listed.recharge)


def other_features(state: State, creature: Creature) -> list[Feature]:
    """All its abilities but those that count one spell's uses."""
    counted = {entry.feature for entry in known(state, creature)}
    return [feature for feature in creature.features if feature.name not in counted]


def entry_for(state: State, creature: Creature, name: str, via: str = "") -> Known | None:
    """Of several ways that it has to cast it, the first that is not used up."""

    def is_spent(entry: Known) -> bool:
        feature = creature.feature(entry.feature)
        return feature is not None and not feature.left

    wanted = fold(name)
    entries = [entry for entry in known(state, creature) if fold(entry.listed.name) == wanted]
    if via:
        return next((entry for entry in entries if entry.via and entry.via.name == via), None)
    return min(entries, key=lambda entry: (bool(entry.via), is_spent(entry)), default=None)


def slots(creature: Creature) -> list[tuple[int, Feature]]:
    """Each kind of slot with its level: the lowest first, and of those the soonest back."""
    return _slots_among(creature.features)


@by_identity
def _slots_among(features: tuple[Feature, ...]) -> list[tuple[int, Feature]]:
    found = []
    for feature in features:
        word, _, rest = feature.name.partition(" ")
        if word == SLOT and (level := rest.partition(" ")[0]).isdecimal():
            found.append((int(level), feature))
    return sorted(found, key=lambda slot: (slot[0], slot[1].back != "short"))


def caster(
    state: State,
    creature: Creature,
    spell: Spell,
    entry: Known | None = None,
    caster_level: int | None = None,
) -> Caster:
    rules, mechanics = state.rules, state.rules.mechanics
    casting, spell_level = _by_class(rules, creature, spell)
    level = creature.stats.level
    if entry:
        casting, level = entry.casting, entry.casting.level or level
        spell_level = (entry.listed.level or 0) if entry.listed.by_level else spell.level
    modifier = figures.modifier(rules, creature, casting.ability) if casting.ability else None
    dc = casting.dc or creature.stats.figures.get("dc")
    if mechanics.spell_dc:
        bare = figures.figure(rules, creature, mechanics.spell_dc, casting=0)
        modifier = dc - bare if modifier is None and dc else modifier
        dc = dc or (None if modifier is None else bare + modifier)
    to_hit = _to_hit(state, creature, spell, dc) if casting.to_hit is None else casting.to_hit
    if dc and mechanics.dc_adds_spell_level:
        dc += spell_level
    dc = (entry and entry.listed.dc) or dc
    dc = dc and dc + bonuses.spell_dc_bonus(rules, creature)
    own_level = figures.modified(
        rules, casting.level or level, modifiers.to_figure(rules, creature, "caster-level")
    )
    variables = {
        "level": caster_level or level,
        "caster_level": caster_level or max(1, own_level),
        "casting": modifier or 0,
        "dc": dc or 0,
    }
    return Caster(spell_level, dc, to_hit, with_game_variables(rules, variables))


def with_game_variables(rules: RuleSet, variables: dict[str, int]) -> dict[str, int]:
    formulas = rules.mechanics.spell_variables.items()
    return variables | {name: dice.average(formula, variables) for name, formula in formulas}


def _by_class(rules: RuleSet, creature: Creature, spell: Spell) -> tuple[Casting, int]:
    """As one of its classes casts it, one that has the spell if any does; and at what level."""
    casters = [
        (name, rules.classes[name], level)
        for name, level in creature.stats.classes.items()
        if name in rules.classes and (rules.classes[name].casts_with or rules.classes[name].slots)
    ]
    if not casters:
        return Casting(), spell.level
    name, own, level = min(casters, key=lambda each: each[0] not in spell.classes)
    casting = Casting(level=max(1, level - own.casts_levels_late), ability=own.casts_with)
    return casting, spell.levels.get(name, spell.level)


def _to_hit(state: State, creature: Creature, spell: Spell, dc: int | None) -> int | None:
    rules = state.rules
    if formula := rules.mechanics.spell_attack:
        own = figures.variables(rules, creature, dc=dc or 0)
        return None if dc is None else dice.average(formula, own)
    attack = spell.attack or (spell.later and spell.later.attack)
    monster = state.monsters.get(creature.monster)
    by_size = rules.mechanics.attack_by_size.get(monster.size.lower(), 0) if monster else 0
    ability = figures.modifier(rules, creature, "dex" if attack == "ranged" else "str")
    return bonuses.base_attack(rules, creature) + ability + by_size


def level_to_cast(creature: Creature, own: Caster, entry: Known | None) -> int:
    """Unless the GM names one. A pact's slots, which are all of one level, raise it."""
    if entry and not entry.takes_slot:
        return own.spell_level if entry.listed.level is None else entry.listed.level
    high_enough = (level for level, _ in slots(creature) if level >= own.spell_level)
    return next(high_enough, own.spell_level) if own.spell_level else 0


def with_attack(action: Action, to_hit: int) -> Action:
    if action.later:
        action = replace(action, later=with_attack(action.later, to_hit))
    if not action.attack:
        return action
    bonus = to_hit + (action.to_hit or 0)
    return replace(action, attack=None, to_hit=bonus, ranged=action.attack == "ranged")
