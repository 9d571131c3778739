"""What an action does, in words made from its mechanics, so that the two cannot disagree."""

from collections import Counter

from tracker.model.action import INDEFINITE, OR, SELF, Action, Spell
from tracker.notation.durations import is_duration, seconds, span
from tracker.notation.plurals import singular
from tracker.views.phrases.circumstances import requirement_text
from tracker.views.phrases.formulas import in_words, length_words
from tracker.views.phrases.results import results_of
from tracker.views.phrases.rolls import modifier_text
from tracker.views.phrases.steps import phrases

_USUAL_REACH = "reach 5 ft."
_CUES = {
    "own-start": "as {} turn starts",
    "own-end": "as {} turn ends",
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


def action_text(action: Action, is_cast: bool = False) -> str:
    """Its figures, and then its reminder."""
    sentences = [", ".join(figure_list(action, is_cast=is_cast)), in_words(action.about)]
    if later := action.later:
        label = action_label(later)
        label = label.removeprefix(later.name) if later.name == action.name else f", {label}"
        sentences.append(f"While it lasts{label}: {action_text(later, _is_spell(action))}")
    return phrases((text + "." * (text[-1] not in ".!?") for text in sentences if text), " ")


def _is_spell(action: Action) -> bool:
    return isinstance(action, Spell) or "spell" in action.qualities


def action_figures(action: Action, brief: bool = False) -> str:
    """`brief` leaves out what an effect does, and how it ends."""
    return ", ".join(figure_list(action, brief))


def figure_list(action: Action, brief: bool = False, is_cast: bool = False) -> list[str]:
    """What is rolled comes before when and for how long, since a narrow row cuts the end."""
    is_cast, attack = is_cast or _is_spell(action), _attack(action)
    strokes = "times" if action.routine else "attacks" if attack else "hits"
    needs_no_saying = (
        (action.range == SELF and action.area)
        or action.area.endswith(f"within {action.range}")
        or (action.range == "touch" and action.against == "touch")
        or (action.range == _USUAL_REACH and brief)
    )
    parts = [
        _routine(action),
        action.casts and f"casts {action.casts}",
        f"{action.chance}% chance" if action.chance < 100 else "",
        "" if action.times in ("", "1") else f"{action.times} {strokes}",
        attack,
        "" if needs_no_saying else action.range,
        action.area,
        "" if action.targets in ("", "1") else f"up to {action.targets} targets",
        *results_of(action, brief, is_cast),
        *(f"save: {modifier_text(modifier)}" for modifier in action.save_modifiers if not brief),
        action.summons and f"summons {_summoned(action.summons)}",
        requirement_text(action.only_if),
        _CUES[action.cue].format("the caster's" if is_cast else "its") if action.cue else "",
        _length(action),
        _IMMUNITIES[action.immunity] if action.immunity and not brief else "",
        "repeatable" if action.repeats and not action.cue else "",
        *_limits(action),
    ]
    return [in_words(part) for part in dict.fromkeys(parts) if part]


def _summoned(creatures: str) -> str:
    return singular(creatures) if creatures.startswith("1 ") else creatures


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
    length = "" if action.lasts == INDEFINITE else length_words(action.lasts)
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
