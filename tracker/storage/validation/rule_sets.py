"""Refusing, when they are loaded, rules that would go wrong in play."""

from collections.abc import Callable, Iterator
from typing import get_args

from msgspec import structs
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.creature import blank_creature
from tracker.model.mechanics import Mechanics
from tracker.model.ruleset import HealthRule, PoolRule, Recovery, RuleSet
from tracker.notation import dice
from tracker.notation.durations import DAY, MINUTE, seconds
from tracker.notation.text import listed, printable, quoted
from tracker.notation.values import ABILITIES, Formula, Length, Sum, Written
from tracker.rules.creatures import figures
from tracker.storage.validation.mechanics import effect_faults

# The formulas that are not about one creature.
_OTHER_VARIABLES: dict[str, dice.Variables] = {
    "game.proficiency": {"level": 1},
    "game.vulnerability": {"damage": 1},
    "game.concentration.dc": {"damage": 1},
    "game.meeting.reaction": {},
    "game.morale": {},
}


def check_rules(rules: RuleSet, source: str) -> None:
    for faults in (
        _value_faults(rules),
        _health_faults(rules.health),
        _mix_faults(rules),
        effect_faults(rules),
    ):
        for fault in faults:
            raise TrackerError(f"{source}: {fault}")


def _leaves(value: object, kind: object, path: str) -> Iterator[tuple[str, object, object]]:
    yield path, value, kind
    if isinstance(value, Written):
        for field in structs.fields(value):
            key = f"{path}.{field.encode_name}".lstrip(".")
            yield from _leaves(getattr(value, field.name), field.type, key)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"a key of {path}", key, str
            yield from _leaves(item, get_args(kind)[1], f"{path}.{key}")
    elif isinstance(value, tuple):
        yield from ((path, item, str) for item in value)


def _value_faults(rules: RuleSet) -> Iterator[str]:
    sample = figures.variables(rules, blank_creature(""))

    def formula(text: str, key: str) -> None:
        dice.bounds(text, _OTHER_VARIABLES.get(key, sample))

    def total(text: str, key: str) -> None:
        formula(text, key)
        if dice.is_rolled(text):
            raise TrackerError("it must be a formula without dice.")

    checks: list[tuple[object, Callable[[str, str], object]]]
    checks = [(Length, lambda text, _: seconds(text)), (Formula, formula), (Sum, total)]
    leaves = list(
        _leaves(replace(rules, mechanics=Mechanics(), effects={}, classes={}), RuleSet, "")
    )
    for key, value, kind in leaves:
        if not isinstance(value, str):
            continue
        if printable(value) != value:
            yield f"{key} has a control character in it."
        for wanted, check in checks:
            if kind == wanted or wanted in get_args(kind):
                try:
                    check(value, key)
                except TrackerError as error:
                    yield f"{key}: {error}"
    for key, value, _ in leaves:
        if isinstance(value, Recovery) and seconds(value.every) < MINUTE:
            yield f"{key}.every must be at least 1m."


def _health_faults(health: HealthRule) -> Iterator[str]:
    pools = sorted(health.pools)
    for key, order in (("damage-order", health.damage_order), ("heal-order", health.heal_order)):
        if sorted(order) != pools or not pools:
            yield f"health.{key} must name each pool once: {listed(pools) or 'there are none'}."
    unsized = [name for name, pool in health.pools.items() if pool.size is None]
    if len(unsized) != (0 if health.class_hp == "ignored" else 1):
        yield (
            "health.pools: exactly one pool must have no size, to take the other HP; or none, "
            'where class-hp is "ignored".'
        )
    for name, pool in health.pools.items():
        key = f"health.pools.{name}"
        size = dice.parse(pool.size or "0")
        if "max" in dice.names(size) and (dice.throws(size) or health.class_hp == "ignored"):
            yield f"{key}.size cannot be a share of max and also be rolled or ignore class HP."
        if pool.never_above is not None and pool.never_above not in set(pools) - {name}:
            others = listed(sorted(set(pools) - {name}), "or") or "left out"
            yield f"{key}.never-above is {quoted(pool.never_above)}, but must be {others}."
        if pool.never_above and not _shields(health, name, pool.never_above):
            yield (
                f"{key} is never above {pool.never_above}, so it must come before it in "
                "damage-order and after it in heal-order."
            )
        yield from _ability_faults(pool, key)


def _shields(health: HealthRule, outer: str, inner: str) -> bool:
    lost, healed = health.damage_order.index, health.heal_order.index
    return lost(outer) < lost(inner) and healed(inner) < healed(outer)


def _ability_faults(pool: PoolRule, key: str) -> Iterator[str]:
    if pool.may_use is None:
        return
    allowed = listed(pool.may_use, "or") or "no ability"
    for label, recovery in pool.recovery.items():
        for field, formula in (("amount", recovery.amount), ("at-least", recovery.at_least)):
            for used in dice.names(dice.parse(formula)):
                if used[:3] in ABILITIES and used[:3] not in pool.may_use:
                    yield f"{key}.recovery.{label}.{field} uses {used}, but may use {allowed}."


def _mix_faults(rules: RuleSet) -> Iterator[str]:
    game, kinds = rules.game, rules.rests.kinds
    if game.death_saves and game.bleeding:
        yield "game has both death-saves and bleeding. Keep one way of dying."
    if game.bleeding and any(pool.vital for pool in rules.health.pools.values()):
        yield "a vital pool cannot work with game.bleeding, which goes by the sum of the pools."
    if not game.meeting.reactions:
        yield "game.meeting.reactions needs at least one word."
    if not all(count.isdecimal() for count in game.difficulty.crowds):
        yield "the keys of game.difficulty.crowds must be numbers of foes."
    for kind, rule in kinds.items():
        key = f"rests.{kind}"
        if not rule.title.strip():
            yield f'{key}.title is empty, but must be a name, such as "Short Rest".'
        named = {"falls-back-to": rule.falls_back_to, "days.night": rule.days and rule.days.night}
        for label, other in named.items():
            if other and (other == kind or other not in kinds or kinds[other].days):
                yield f"{key}.{label} is {quoted(other)}, but must be another, unbroken rest."
        if rule.days and seconds(rule.length) % DAY:
            yield f"{key}.length must be whole days, since it has a days table."
        if rule.days and seconds(kinds[rule.days.night].length) > DAY:
            yield f"{key} cannot work: its nights, rests.{rule.days.night}, are longer than a day."
