"""From an action as it is written to just what one creature's taking of it does."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from tracker.model.action import INDEFINITE, Action, Spell
from tracker.model.creature import Creature
from tracker.model.definition import Definition, Step, every_step
from tracker.model.ruleset import RuleSet
from tracker.notation import blanks, dice
from tracker.notation.values import by_identity
from tracker.rules.creatures import classes, figures, held

A = TypeVar("A", bound=Action)
_AS_WRITTEN = ("name", "text")


@by_identity
def variables_in(action: Action) -> tuple[str, ...] | None:
    """None where it has no blanks."""
    formulas: list[str] = []
    _each_text(msgspec.to_builtins(action), lambda text: formulas.extend(blanks.formulas(text)))
    names = {name for formula in formulas for name in dice.names(dice.parse(formula))}
    return tuple(sorted(names)) if formulas else None


def _each_text(value: Any, change: Callable[[str], object]) -> Any:
    if isinstance(value, dict):
        return {k: v if k in _AS_WRITTEN else _each_text(v, change) for k, v in value.items()}
    if isinstance(value, list | tuple):
        return [_each_text(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def filled(action: A, variables: dice.Variables, dc: int = 0) -> A:
    """With its blanks filled, and with this DC for each save that has none."""
    names = variables_in(action)
    if names is None and not dc:
        return action
    values = tuple((name, variables[name]) for name in names or () if name in variables)
    found: A = _filled(action, values, dc)
    return found


def for_creature(rules: RuleSet, action: Action, creature: Creature) -> Action:
    if variables_in(action) is None and not (action.dc or action.bonus):
        return action
    level = classes.level_for(rules, creature, action.name)
    variables = figures.variables(rules, creature, count=level)
    action = filled(action, variables, dice.average(action.dc or "0", variables))
    if action.bonus:
        return replace(action, bonus="", to_hit=dice.average(action.bonus, variables))
    return action


def partly_filled(action: A, known: dice.Variables) -> A:
    table = msgspec.to_builtins(action)
    return msgspec.convert(
        _each_text(table, lambda t: blanks.partly_filled(t, known)), type(action)
    )


@by_identity
def _filled(action: Action, values: tuple[tuple[str, int], ...], dc: int) -> Any:
    table = _each_text(msgspec.to_builtins(action), lambda t: blanks.filled(t, dict(values)))
    return msgspec.convert(_with_dc(table, dc) if dc else table, type(action))


def _with_dc(value: Any, dc: int) -> Any:
    if isinstance(value, list):
        return [_with_dc(item, dc) for item in value]
    if not isinstance(value, dict):
        return value
    table = {key: _with_dc(item, dc) for key, item in value.items()}
    if "ability" in table:  # It is a save.
        return {"dc": dc} | table
    return {"dc": str(dc)} | table if isinstance(table.get("save"), str) else table


def as_action(spell: Spell) -> Action:
    fields = asdict(spell)
    action = Action(**{name: fields[name] for name in Action.__struct_fields__})
    qualities = tuple(dict.fromkeys((*spell.qualities, "magic", "spell")))
    later = spell.later and replace(spell.later, qualities=(*spell.later.qualities, *qualities))
    return replace(action, qualities=qualities, later=later)


def with_steps(rules: RuleSet, action: Action) -> Action:
    """With all that it gives as steps, each with its duration and its definition."""
    if not (action.lasts or action.concentration or action.effect or action.steps):
        return action
    known = _spelt_out(action)
    if known.get("rules") is not rules:
        known.update(rules=rules, action=_with_steps(rules, action))
    found: Action = known["action"]
    return found


@by_identity
def _spelt_out(action: Action) -> dict[str, Any]:
    """A place to keep it, with the rules that it is for."""
    return {}


def _with_steps(rules: RuleSet, action: Action) -> Action:
    if action.inflicts and not action.on_failure:
        action = replace(action, inflicts="", on_failure=(Step(give=action.inflicts),))
    if _gives_own_name(action):
        own = Step(give=action.name.lower())
        if action.save:
            action = replace(action, on_failure=(*action.on_failure, own))
        else:
            action = replace(action, on_hit=(*action.on_hit, own))
    return with_each_step(action, lambda step: _completed(rules, action, step))


def _gives_own_name(action: Action) -> bool:
    if action.kind == "trait":
        return False
    given = {step.give for step in every_step(action.steps) if step.give}
    if action.effect:
        return action.name.lower() not in given
    does_more = given or action.damage or action.repeats or action.later or action.summons
    return bool(action.lasts or action.concentration) and not does_more


def _completed(rules: RuleSet, action: Action, step: Step) -> Step:
    if not step.give:
        return step
    effect = step.effect
    if not effect and step.give == action.name.lower() and action.kind != "trait":
        effect = action.effect
    if effect or (action.about and not held.defined_as(rules, step.give)):
        effect = effect or Definition()
        step = replace(step, effect=replace(effect, about=effect.about or action.about))
    if step.lasts or step.until or step.outlasts:
        return step
    lasts = "" if action.lasts == INDEFINITE else action.lasts
    return replace(step, lasts=lasts, concentration=step.concentration or action.concentration)


def with_each_step(action: Action, change: Callable[[Step], Step]) -> Action:
    def changed(steps: tuple[Step, ...]) -> tuple[Step, ...]:
        return tuple(
            replace(
                change(step),
                one_of=changed(step.one_of),
                passed=changed(step.passed),
                failed=changed(step.failed),
            )
            for step in steps
        )

    return replace(
        action,
        on_hit=changed(action.on_hit),
        on_failure=changed(action.on_failure),
        on_success=changed(action.on_success),
    )


def with_dice_doubled(action: Action) -> Action:
    def twice(formula: str) -> str:
        return f"{formula}+{formula}" if formula and dice.is_rolled(formula) else formula

    parts = tuple(replace(part, dice=twice(part.dice)) for part in action.damage)
    action = replace(action, damage=parts)
    return with_each_step(action, lambda step: replace(step, damage=twice(step.damage)))


def follow_up(rules: RuleSet, action: Action) -> Action | None:
    """What its taker can go on doing while it lasts."""
    if action.later:
        later = replace(action.later, caster_level=action.caster_level)
        own_length = later.lasts or action.lasts
        later = with_steps(
            rules, replace(later, lasts=own_length, concentration=action.concentration)
        )
    elif action.repeats:
        later = with_steps(rules, action)
    else:
        return None
    is_named = later.name != action.name
    return replace(
        later,
        name=later.name if is_named else f"{later.name} (again)",
        recharge=0,
        uses=0,
        cooldown="",
        spends="",
        effect=None,
        summons="",
        lasts="",
        concentration=False,
        repeats=False,
        later=None,
    )
