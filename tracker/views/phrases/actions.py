"""What an action does, in words made from its mechanics, so that the two cannot disagree."""

import re
from collections import Counter
from collections.abc import Iterable

from tracker.model.action import INDEFINITE, OR, Action
from tracker.model.definition import Definition, Step
from tracker.notation import blanks
from tracker.notation.damage import damage_text
from tracker.notation.durations import is_duration, seconds, span
from tracker.notation.saves import Save
from tracker.notation.text import listed
from tracker.notation.values import SIZES
from tracker.views.phrases.rolls import modifier_text, selector_text, when_text

_LONGEST = 120
_CUES = {
    "own-start": "as its turn starts",
    "own-end": "as its turn ends",
    "other-start": "as another's turn starts there",
    "other-end": "as another's turn ends there",
    "falls": "when it falls",
}
_PERIODS = {"dawn": "a day", "short": "a rest", "long": "a Long Rest", "turn": "a turn"}
_MOMENTS = {
    "given": "at first",
    "ended": "when it ends",
    "damaged": "when damaged",
    "falling": "as it would fall",
    "fell": "when it falls",
    "healed": "when healed",
    "hit": "when it hits",
    "was-hit": "when it is hit",
    "turn-start": "as its turn starts",
    "turn-end": "as its turn ends",
    "rested": "after a rest",
}
_FLAGS = {
    "incapacitates": "cannot act",
    "no_attacks": "cannot attack",
    "no_reactions": "no reactions",
    "loses_turn": "loses its turns",
    "no_healing": "regains no HP",
    "used_up": "for one roll",
}


def _joined(parts: Iterable[str], between: str = ", ") -> str:
    return between.join(dict.fromkeys(filter(None, parts)))


def action_label(action: Action) -> str:
    is_plain = action.kind in ("action", "trait") or f"({action.kind}" in action.name.lower()
    return action.name if is_plain else f"{action.name} ({action.kind})"


def action_text(action: Action) -> str:
    """Its figures, and then its reminder."""
    later = (
        action.later
        and f"While it lasts, {action_label(action.later)}: {action_text(action.later)}"
    )
    figures = action_figures(action).rstrip(".")
    return _joined([figures and f"{figures}.", blanks.in_words(action.about), later or ""], " ")


def action_figures(action: Action, brief: bool = False) -> str:
    """`brief` leaves out what an effect does, and how it ends."""
    return ", ".join(figure_list(action, brief))


def figure_list(action: Action, brief: bool = False) -> list[str]:
    failure = steps_text(action.on_failure, brief) or action.inflicts
    success = steps_text(action.on_success, brief)
    parts = [
        _routine(action),
        action.casts and f"casts {action.casts}",
        _only_if(action),
        _CUES[action.cue] if action.cue else "",
        f"{action.chance}% chance" if action.chance < 100 else "",
        "" if action.times in ("", "1") else f"{action.times} times",
        _attack(action),
        action.range,
        action.area,
        "" if action.targets in ("", "1") else f"up to {action.targets} targets",
        _save(action.save) if action.save else "",
        damage_text(action.damage) + (" (half on a miss)" if action.half_on_miss else ""),
        action.heal and f"heals {action.heal}",
        *(f"{name.replace('_', ' ')} {dice}" for name, dice in action.rolls.items()),
        steps_text(action.on_hit, brief),
        f"{failure} on a failure" if failure else "",
        f"{success} on a success" if success else "",
        definition_text(action.effect) if action.effect and not brief else "",
        action.summons and f"summons {action.summons}",
        _length(action),
        "can be repeated meanwhile" if action.repeats else "",
        *_limits(action),
    ]
    return [blanks.in_words(part) for part in dict.fromkeys(parts) if part]


def _routine(action: Action) -> str:
    counts = Counter(entry.replace(OR, " or ") for entry in action.routine)
    return ", ".join(name if n == 1 else f"{n} × {name}" for name, n in counts.items())


def _only_if(action: Action) -> str:
    return f"only if {when_text(action.only_if)}" if action.only_if else ""


def _attack(action: Action) -> str:
    defence = {"ac": "", "touch": "touch", "cmd": "against CMD"}[action.against]
    if action.attack:
        return f"{action.attack} {defence or 'spell'} attack"
    bonuses = () if action.to_hit is None else (action.to_hit, *action.further)
    return _joined(["/".join(f"{bonus:+}" for bonus in bonuses), defence], " ")


def _save(save: Save) -> str:
    name = f"DC {save.dc} {save.ability.title()}" if save.dc else f"{save.ability.title()} save"
    return f"{name} half" if save.half else name


def _length(action: Action) -> str:
    length = "" if action.lasts == INDEFINITE else action.lasts
    if length.endswith(("m", "h")) and is_duration(length):
        length = span(seconds(length))
    if action.concentration:
        return f"concentration up to {length}" if length else "concentration"
    return f"lasts {length}" if length else "until ended" if action.lasts else ""


def _limits(action: Action) -> list[str]:
    return [
        f"recharge {action.recharge}{'-6' * (action.recharge < 6)}" if action.recharge else "",
        f"{action.uses} {_PERIODS.get(action.back, 'in all')}" if action.uses else "",
        action.cooldown and f"once in {action.cooldown}",
        action.spends and f"uses up {action.spends}",
        f"costs {action.cost}" if action.cost > 1 else "",
    ]


def steps_text(steps: Iterable[Step], brief: bool = False) -> str:
    return _joined(_step(step, brief) for step in steps)


def _step(step: Step, brief: bool) -> str:
    damage = f"{_amount(step.damage)} {step.type or 'damage'}" if step.damage else ""
    words = _joined(
        [
            damage,
            step.revive and f"returns to life with {step.revive} HP",
            step.stay_at and f"stays at {step.stay_at} HP",
            step.heal and f"heals {_amount(step.heal)}",
            step.temp and f"{_amount(step.temp)} temporary HP",
            f"{step.lose_levels} level{'s' * (step.lose_levels > 1)} lost" * bool(step.lose_levels),
            step.end and f"ends {step.end}",
            _given(step, brief) if step.give else "",
            step.drain
            and f"maximum HP drained{f' by {step.drain}' * ('damage' not in step.drain)}",
            *(f"{ability.title()} -{lost}" for ability, lost in step.lose.items()),
            step.status or "",
            step.say.rstrip(".") if brief else "",
            "a roll on a table" if step.one_of else "",
            _branches(step, brief),
        ]
    )
    return (
        f"{words.removesuffix(' to the other')} to the other"
        if words and step.to == "other"
        else words
    )


def _amount(formula: str) -> str:
    return re.sub(r"^(\w+_)?damage$", "as much", formula).replace("_", " ")


def _given(step: Step, brief: bool) -> str:
    whose = "its" if step.whose == "subject" else "the giver's"
    ends = [
        f"escape DC {step.escape}".replace("DC {dc}", "at the spell's DC") if step.escape else "",
        step.each_round and f"{step.each_round} {step.type or 'damage'} a round",
    ]
    if not brief:
        ends += [
            _in_short(step.effect) if step.effect else "",
            f"to the {step.until} of {whose} next turn" if step.until in ("start", "end") else "",
            f"until a {step.until} rest" if step.until in ("short", "long", "extended") else "",
            f"{_save(step.save_ends)} each turn ends it" if step.save_ends else "",
            "damage ends it" if step.ends_on_damage else "",
            "attacking ends it" if step.ends_on_attack else "",
            step.part_of and f"while {step.part_of}",
        ]
    name = _joined([step.give, step.count if step.count.isdecimal() else "", step.lasts], " ")
    details = _joined(ends)
    return _joined([name, details]) if brief or not details else f"{name} ({details})"


def _in_short(definition: Definition) -> str:
    """A poison's whole track would bury the attack that brings it."""
    text = definition_text(definition)
    return definition.about.rstrip(".") if len(text) > _LONGEST and definition.about else text


def _branches(step: Step, brief: bool) -> str:
    passed, failed = steps_text(step.passed, brief), steps_text(step.failed, brief)
    if not (passed or failed):
        return ""
    if step.save:
        dc = "" if step.dc == "0" else f"DC {step.dc} "
        outcomes = _joined([failed and f"or {failed}", passed and f"(saved: {passed})"], " ")
        return f"{dc}{step.save.title()} save {outcomes}"
    test = _test(step.test)
    if not test:
        return f"perhaps {_joined([passed, failed], ' or ').replace('perhaps ', '')}"
    if not passed:
        return f"{failed} unless {test}"
    return f"{passed} if {test}" + (f", or else {failed}" if failed else "")


def _test(test: str) -> str:
    """Empty for one that is too involved to read out."""
    if size := re.fullmatch(r"size ?([<>])= ?([1-6])", test):
        return f"{SIZES[int(size[2]) - 1].title()} or {'smaller' if size[1] == '<' else 'larger'}"
    if kinds := re.fullmatch(r"((?:(?:is|immune)_[a-z_]+ ?\+? ?)+)(= ?0|>?= ?1)", test):
        names = kinds[1].replace("is_", "").replace("immune_", "immune to ").replace("_", " ")
        return "not " * kinds[2].endswith("0") + listed(map(str.strip, names.split("+")), "or")
    if simple := re.fullmatch(r"(hp|level|total|damage|d[0-9]+) ?([<>=]+) ?([0-9]+)", test):
        name = {"hp": "HP", "total": "the save"}.get(simple[1], simple[1])
        return f"{name} {simple[2].replace('<=', '≤').replace('>=', '≥')} {simple[3]}"
    return ""


def definition_text(definition: Definition) -> str:
    parts = [listed(definition.implies) if definition.implies else ""]
    for modifier in definition.modifiers:
        parts.append(f"{listed(map(selector_text, modifier.to))}: {modifier_text(modifier)}")
    parts += [
        definition.resist and f"resists {definition.resist}",
        definition.immune and f"immune to {definition.immune}",
        definition.vuln and f"vulnerable to {definition.vuln}",
        f"cannot be {listed(definition.immune_to, 'or')}" if definition.immune_to else "",
        f"healed by {listed(definition.absorbs)}" if definition.absorbs else "",
        *(words for flag, words in _FLAGS.items() if getattr(definition, flag)),
    ]
    for trigger in definition.triggers:
        if does := steps_text(trigger.do):
            moment = _MOMENTS.get(trigger.on, f"every {trigger.every}")
            when = f" ({when_text(trigger.when)})" if trigger.when else ""
            parts.append(f"{moment}{when}: {does}")
    return _joined(parts, "; ")
