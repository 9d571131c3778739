"""What an action does to its targets, with what hangs on their saves, in words."""

import re
from functools import partial

from msgspec.structs import replace

from tracker.model.action import Action
from tracker.model.definition import Step, every_step
from tracker.notation.damage import Damage, damage_text
from tracker.rules.actions.spelling_out import with_each_step
from tracker.views.phrases.circumstances import comparison_text
from tracker.views.phrases.formulas import with_value
from tracker.views.phrases.step_shapes import (
    are_obscure,
    are_workings,
    has_forks,
    is_a_guard,
    is_involved,
)
from tracker.views.phrases.steps import (
    AFFECTED,
    HALF,
    Voice,
    definition_text,
    phrases,
    save_text,
    steps_text,
    with_results,
)

_LONGEST = 100


def results_of(action: Action, brief: bool, is_cast: bool) -> list[str]:
    name = action.name.lower()
    ahead, action = _with_rolls(action)
    if action.effect and action.kind != "trait" and not brief:
        action = _with_own_effect(action)
    has_own = any(step.give == name and step.effect for step in every_step(action.steps))
    barred = " ".join(clause for clause in action.only_if if clause.startswith("not "))
    voice = Voice(
        brief,
        other="the caster" if is_cast else "the attacker",
        own=name if is_cast or (has_own and not brief) else "",
        is_alone=not action.about,
        spared=tuple(re.findall(r"other:(\w+)", barred)),
    )
    return [
        *ahead,
        "heals 1 for each use" if action.pool else action.heal and f"heals {action.heal}",
        *_by_save(action, voice),
        _trait(action) if action.kind == "trait" and not brief else "",
    ]


def _by_save(action: Action, voice: Voice) -> list[str]:
    """What comes whatever the save, and the save with what hangs on it."""

    def text(steps: tuple[Step, ...]) -> str:
        return "" if action.about and _are_for_a_reminder(steps) else steps_text(steps, voice)

    test, on_failure, on_success = "", action.on_failure, action.on_success
    if action.save and not (action.damage or action.save.half):
        test, on_failure, on_success = _shared_test(on_failure, on_success)
    failure, success = text(on_failure) or action.inflicts, text(on_success)
    both_fork = has_forks(on_failure) and has_forks(on_success)
    is_halved = failure.startswith(success.replace(HALF, ""))
    if action.about and both_fork and not is_halved and len(failure + success) > _LONGEST:
        failure = success = ""
    always = re.sub(rf"^{AFFECTED}(, |$)|, {AFFECTED}$", "", text(action.on_hit))
    always = re.sub(rf"{AFFECTED} \(([^()]*)\)", r"\1", always)
    always = re.sub("(^|, )to the ", r"\1lasts to the ", always)
    save, sure, at_stake = action.save, list(action.damage), []
    if save and not save.half and action.to_hit is None and not action.attack:
        sure, at_stake = [], sure
    elif not save and (failure or success) and sure and sure[-1].save:
        save = sure[-1].save  # It decides the steps too.
        (sure if save.half else at_stake).append(replace(sure.pop(), save=None))
    damage = _damage(sure) + (" (half on a miss)" if action.half_on_miss else "")
    if not save:
        return [damage, always, failure]
    if save.half:
        also = f" (failed: also {failure})" if failure else ""
        return [damage, with_results(save_text(save) + also, "", success), always]
    between = ", " if re.match(r"[^(]*(:| and )", failure) else " and "
    failure = phrases([_damage(at_stake), failure], between)
    result = with_results(save_text(save), failure, success)
    if failure == AFFECTED and not (damage or always or success):
        result = f"{save_text(save)} negates"
    return [damage, always, f"{test}: {result}" if test else result]


def _are_for_a_reminder(steps: tuple[Step, ...]) -> bool:
    """Tables and sums would read as gibberish."""
    sums = (formula for step in every_step(steps) for formula in (step.count, step.revive))
    has_sums = any(formula.startswith(("min(", "max(")) for formula in sums)
    return has_sums or any(s.one_of for s in steps) or are_workings(steps) or are_obscure(steps)


def _shared_test(
    failure: tuple[Step, ...], success: tuple[Step, ...]
) -> tuple[str, tuple[Step, ...], tuple[Step, ...]]:
    """One that both results of a save begin with, and what is left of each."""
    match failure, success:
        case [one], [] if one.passed and not one.failed and has_forks(one.passed):
            if not is_a_guard(one) and (test := comparison_text(one.test)):
                return test, one.passed, ()
        case [one], [other] if one.test == other.test and not (one.failed or other.failed):
            if is_a_guard(one) and has_forks(one.passed):
                inner = _shared_test(one.passed, other.passed)
                return inner if inner[0] else ("", failure, success)
            if not is_a_guard(one) and (test := comparison_text(one.test)):
                return test, one.passed, other.passed
    return "", failure, success


def _with_rolls(action: Action) -> tuple[list[str], Action]:
    """Dice that are thrown once stand where they are used, or else ahead of it."""
    ahead = []
    for name, dice in action.rolls.items():
        tests = [s.test for s in every_step(action.steps) if s.test.endswith(f"<= {name}")]
        before, action = action, with_each_step(action, partial(_with_dice, name, dice))
        if tests:  # The roll is shared out among the targets.
            ahead.append(f"{dice} {'HD' if 'level' in tests[0] else 'HP'} in all")
        elif action == before:
            ahead.append(f"{name.replace('_', ' ')} {dice}")
    return [*ahead, "weakest first" if action.weakest_first else ""], action


def _with_dice(name: str, dice: str, step: Step) -> Step:
    return replace(
        step,
        damage=with_value(step.damage, name, dice),
        heal=with_value(step.heal, name, dice),
        temp=with_value(step.temp, name, dice),
        count=with_value(step.count, name, dice),
        test="" if step.test.endswith(f"<= {name}") else step.test,
    )


def _with_own_effect(action: Action) -> Action:
    """As a step that gives it."""
    name, effect = action.name.lower(), action.effect
    if effect and action.about and any(map(is_involved, effect.triggers)):
        effect = None
    if not any(step.give == name for step in every_step(action.steps)):
        if action.save:
            action = replace(action, on_failure=(*action.on_failure, Step(give=name)))
        else:
            action = replace(action, on_hit=(*action.on_hit, Step(give=name)))
    return with_each_step(
        action, lambda s: replace(s, effect=s.effect or effect) if s.give == name else s
    )


def _trait(action: Action) -> str:
    """With no other reminder, that of its effect speaks for it."""
    effect = action.effect
    if not effect or (action.about and any(map(is_involved, effect.triggers))):
        return ""
    text = "" if action.about else effect.about.rstrip(".")
    text = text or definition_text(effect, action.name.lower())
    return "" if text == action.name.lower() else text


def _damage(parts: list[Damage]) -> str:
    def text(part: Damage) -> str:
        plain = replace(part, save=None, type=part.type or "damage")
        words = damage_text((plain,))
        words = words if "{" in words else words.replace("*", "×")
        if re.fullmatch(r"\{[a-z_]+\}", part.dice):
            words = f"{plain.type} equal to {part.dice}"
        if not part.save:
            return words
        return f"{words} ({save_text(part.save)}{'' if part.save.half else ' for none'})"

    return " plus ".join(map(text, parts))
