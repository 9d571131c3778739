"""What an action does, in words made from its mechanics, so that the two cannot disagree."""

import re
from collections import Counter

from msgspec.structs import replace

from tracker.model.action import INDEFINITE, OR, SELF, Action
from tracker.model.definition import Step, every_step
from tracker.notation.damage import Damage, damage_text
from tracker.notation.durations import is_duration, seconds, span
from tracker.views.phrases.circumstances import requirement_text
from tracker.views.phrases.formulas import in_words
from tracker.views.phrases.steps import (
    are_workings,
    definition_text,
    is_involved,
    phrases,
    save_text,
    steps_text,
    with_results,
)

_USUAL_REACH = "reach 5 ft."
_CUES = {
    "own-start": "as its turn starts",
    "own-end": "as its turn ends",
    "other-start": "on each who starts a turn there",
    "other-end": "on each who ends a turn there",
    "falls": "when it falls",
}
_IMMUNITIES = {"saved": "a save gives a day of immunity", "all": "then a day of immunity"}
_PERIODS = {"dawn": "a day", "short": "a rest", "long": "a Long Rest", "turn": "a turn"}


def action_label(action: Action, detail: str = "") -> str:
    is_plain = action.kind in ("action", "trait") or f"({action.kind}" in action.name.lower()
    details = phrases([detail, "" if is_plain else action.kind])
    return f"{action.name} ({details})" if details else action.name


def action_text(action: Action) -> str:
    """Its figures, and then its reminder."""
    later = (
        action.later
        and f"While it lasts, {action_label(action.later)}: {action_text(action.later)}"
    )
    figures = action_figures(action).rstrip(".")
    return phrases([figures and f"{figures}.", in_words(action.about), later or ""], " ")


def action_figures(action: Action, brief: bool = False) -> str:
    """`brief` leaves out what an effect does, and how it ends."""
    return ", ".join(figure_list(action, brief))


def figure_list(action: Action, brief: bool = False) -> list[str]:
    """What is rolled comes before when and for how long, since a narrow row cuts the end."""
    needs_no_saying = (
        (action.range == SELF and action.area)
        or (action.range == "touch" and action.against == "touch")
        or (action.range == _USUAL_REACH and brief)
    )
    parts = [
        _routine(action),
        action.casts and f"casts {action.casts}",
        f"{action.chance}% chance" if action.chance < 100 else "",
        "" if action.times in ("", "1") else f"{action.times} times",
        _attack(action),
        "" if needs_no_saying else action.range,
        action.area,
        "" if action.targets in ("", "1") else f"up to {action.targets} targets",
        "heals 1 for each use" if action.pool else action.heal and f"heals {action.heal}",
        *_with_rolls(action, _results(action, brief)),
        "" if brief else _own_effect(action),
        action.summons and f"summons {action.summons}",
        requirement_text(action.only_if),
        _CUES[action.cue] if action.cue else "",
        _length(action),
        _IMMUNITIES[action.immunity] if action.immunity and not brief else "",
        "repeatable" if action.repeats and not action.cue else "",
        *_limits(action),
    ]
    return [in_words(part) for part in dict.fromkeys(parts) if part]


def _results(action: Action, brief: bool) -> list[str]:
    """What comes whatever the save, and then the save with what hangs on it."""

    def text(steps: tuple[Step, ...]) -> str:
        is_a_table = any(step.one_of for step in steps)
        is_said = action.about and (is_a_table or are_workings(steps))
        return "" if is_said else steps_text(steps, brief)

    damage = " plus ".join(map(_damage, action.damage))
    damage += " (half on a miss)" if action.half_on_miss else ""
    always, success = text(action.on_hit), text(action.on_success)
    failure, save = text(action.on_failure) or action.inflicts, action.save
    if not save:
        return [damage, always, failure]
    if failure and failure == success:
        return [damage, always, failure, save_text(save)]
    if save.half:
        also = f" (failed: also {failure})" if failure else ""
        return [damage, always, with_results(save_text(save) + also, "", success)]
    if action.to_hit is None and not action.attack:  # The save is against the damage too.
        damage, failure = "", phrases([damage, failure], " and ")
    return [damage, always, with_results(save_text(save), failure, success)]


def _with_rolls(action: Action, results: list[str]) -> list[str]:
    """Dice that are thrown once stand where they are used, or else ahead of it."""
    amounts = [step.damage + step.heal + step.temp for step in every_step(action.steps)]
    ahead = []
    for name, dice in action.rolls.items():
        words = name.replace("_", " ")
        if any(name in amount for amount in amounts):
            results = [result.replace(words, dice) for result in results]
        else:
            ahead.append(f"{words} {dice}")
    return [*ahead, *results]


def _own_effect(action: Action) -> str:
    effect = action.effect
    if not effect or (action.about and any(map(is_involved, effect.triggers))):
        return ""
    return definition_text(effect)


def _damage(part: Damage) -> str:
    text = damage_text((replace(part, save=None, type=part.type or "damage"),))
    if re.fullmatch(r"\{[a-z_]+\}", part.dice):
        text = f"{part.type or 'damage'} equal to {part.dice}"
    if not part.save:
        return text
    return f"{text} ({save_text(part.save)}{'' if part.save.half else ' for none'})"


def _routine(action: Action) -> str:
    counts = Counter(entry.replace(OR, " or ") for entry in action.routine)
    between = "; " if any(OR in entry for entry in action.routine) else ", "
    return between.join(name if n == 1 else f"{n} × {name}" for name, n in counts.items())


def _attack(action: Action) -> str:
    defence = {"ac": "", "touch": "touch", "cmd": "against CMD"}[action.against]
    if action.attack:
        return f"{action.attack} {defence or 'spell'} attack"
    bonuses = () if action.to_hit is None else (action.to_hit, *action.further)
    if bonuses and action.against == "cmd":  # The attacker's own CMB is added to it.
        return f"CMB{f'{bonuses[0]:+}' if bonuses[0] else ''} {defence}"
    return phrases(["/".join(f"{bonus:+}" for bonus in bonuses), defence], " ")


def _length(action: Action) -> str:
    length = "" if action.lasts == INDEFINITE else action.lasts
    if length.endswith(("m", "h")) and is_duration(length):
        length = span(seconds(length))
    if action.concentration:
        return f"concentration up to {length}" if length else "concentration"
    return f"lasts {length}" if length else "until ended" if action.lasts else ""


def _limits(action: Action) -> list[str]:
    faces = f"{action.recharge}-6" if action.recharge < 6 else "6"
    return [
        f"recharge {faces}" if action.recharge else "",
        f"{action.uses} {_PERIODS.get(action.back, 'in all')}" if action.uses else "",
        action.cooldown and f"once in {action.cooldown}",
        action.spends and f"uses {action.spends}",
        f"costs {action.cost}{' actions' * (action.kind == 'legendary')}" * (action.cost > 1),
    ]
