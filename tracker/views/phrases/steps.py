"""What steps and definitions do, in words."""

import re
from collections.abc import Iterable, Sequence

from tracker.model.definition import Definition, Step, Trigger, every_step
from tracker.notation.plurals import counted
from tracker.notation.saves import Save
from tracker.notation.text import listed
from tracker.notation.values import SIZES
from tracker.views.phrases.circumstances import when_text
from tracker.views.phrases.formulas import formula_words
from tracker.views.phrases.rolls import modifier_text, selectors_text

_LONGEST = 120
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
    "cast": "when it casts",
    "rested": "after a rest",
}
_FLAGS = {
    "incapacitates": "cannot act",
    "no_attacks": "cannot attack",
    "no_reactions": "no reactions",
    "loses_turn": "loses its turns",
    "hostile": "attacks on sight",
    "no_healing": "regains no HP",
    "used_up": "for one roll",
}
_COUNTERED = {
    "spell": "its spell fails",
    "spell but not slot": "its spell fails but keeps its slot",
}
_TESTED = {"hp": "its HP are", "level": "its level is", "total": "the save is", "xp": "its XP are"}
_SIGNS = {"<=": "{} or less", ">=": "{} or more", "<": "under {}", ">": "over {}", "=": "{}"}


def phrases(parts: Iterable[str], between: str = ", ") -> str:
    return between.join(dict.fromkeys(filter(None, parts)))


def save_text(save: Save) -> str:
    name = f"DC {save.dc} {save.ability.title()}" if save.dc else f"{save.ability.title()} save"
    return f"{name} for half" if save.half else name


def with_results(save: str, failed: str, saved: str) -> str:
    """`Con save or poisoned`."""
    failure = f"(failed: {failed})" if failed.startswith("if ") else failed and f"or {failed}"
    return phrases([save, failure, saved and f"(saved: {saved})"], " ")


def are_workings(steps: Iterable[Step]) -> bool:
    """Whether they work out their result by sums of their own, which a reminder says better."""
    every = list(every_step(steps))
    return any(step.let for step in every) and any(s.damage or s.temp or s.counter for s in every)


def steps_text(steps: Iterable[Step], brief: bool = False) -> str:
    """`brief` leaves out what an effect does, and how it ends."""
    steps = list(steps)
    renewed = [Step(end=step.give) for step in steps if step.give]
    return phrases(_step(step, brief) for step in steps if step not in renewed)


def _step(step: Step, brief: bool) -> str:
    is_loss = step.lose or step.drain  # The effect that carries it needs no mention.
    words = phrases(
        [
            step.damage and _damage(step.damage, step.type),
            step.revive and f"returns to life with {_amount(step.revive)} HP",
            step.stay_at and f"stays at {step.stay_at} HP",
            step.heal and f"heals {_amount(step.heal)}",
            step.temp and f"{_amount(step.temp)} temporary HP",
            f"{counted(step.lose_levels, 'level')} lost" if step.lose_levels else "",
            step.end and f"ends {step.end}",
            _COUNTERED[step.counter] if step.counter else "",
            _given(step, brief) if step.give and (step.lasts or step.effect or not is_loss) else "",
            step.drain and _drained(step.drain),
            *(f"{ability.title()} -{_amount(lost)}" for ability, lost in step.lose.items()),
            step.status or "",
            step.say.rstrip(".") if brief else "",
            "a random effect" if step.one_of else "",
            _branches(step, brief),
        ]
    )
    if not words or step.to != "other":
        return words
    return f"the attacker {words}" if words.startswith("heals") else f"{words} to the other"


def _drained(amount: str) -> str:
    return "maximum HP drained" if "damage" in amount else f"maximum HP drained by {amount}"


def _damage(amount: str, kind: str) -> str:
    if short := re.fullmatch(r"min\((.+), ?hp-1\)", amount):
        return f"{_damage(short[1], kind)} but never the last HP"
    if amount.endswith("/2") and "damage" not in amount:
        return f"half of {_damage(amount.removesuffix('/2'), kind)}"
    if re.fullmatch(r"\{[a-z]+\}", amount):
        return f"{kind or 'damage'} equal to {amount}"
    return f"{_amount(amount)} {kind or 'damage'}"


def _amount(formula: str) -> str:
    if re.fullmatch(r"(\w+_)?damage", formula):
        return "as much"
    return formula if "{" in formula else formula_words(formula)


def _given(step: Step, brief: bool) -> str:
    whose = "its" if step.whose == "subject" else "the attacker's"
    ends = [
        f"escape DC {step.escape}".replace("DC {dc}", "at the spell's DC") if step.escape else "",
        step.each_round and f"{step.each_round} {step.type or 'damage'} a round",
    ]
    if not brief:
        ends += [
            _in_short(step.effect) if step.effect else "",
            f"to the {step.until} of {whose} next turn" if step.until in ("start", "end") else "",
            f"until a {step.until} rest" if step.until in ("short", "long", "extended") else "",
            f"{save_text(step.save_ends)} each turn ends it" if step.save_ends else "",
            "damage ends it" if step.ends_on_damage else "",
            "attacking ends it" if step.ends_on_attack else "",
            step.part_of and f"while {step.part_of}",
        ]
    is_a_ward = step.effect and step.effect.wears_out
    count = step.count if step.count.isdecimal() or is_a_ward else ""
    name = phrases([step.give, count, step.lasts and f"for {step.lasts}"], " ")
    return f"{name} ({details})" if (details := phrases(ends)) else name


def _in_short(definition: Definition) -> str:
    """A poison's whole track would bury the attack that brings it."""
    text = definition_text(definition)
    is_whole = len(text) <= _LONGEST and not any(map(is_involved, definition.triggers))
    return text if is_whole or not definition.about else definition.about.rstrip(".")


def _branches(step: Step, brief: bool) -> str:
    passed, failed = steps_text(step.passed, brief), steps_text(step.failed, brief)
    if not (passed or failed):
        return ""
    if step.save:
        name = f"{step.save.title()} save"
        name = name if step.dc == "0" else f"DC {step.dc} {step.save.title()}"
        return with_results(name, failed, passed)
    if barred := _barred(step):
        # That the immune are spared goes without saying.
        kinds = [kind for kind in barred if not re.search("immun(e|ity)", kind)]
        kinds = [kind for kind in kinds if kind != passed]
        return f"{passed} (unless {listed(kinds, 'or')})" if kinds else passed
    if not (test := _test(step.test)):
        return f"perhaps {phrases([passed, failed], ' or ').replace('perhaps ', '')}"
    if not passed:
        return f"{failed} unless {test}"
    if failed:
        return f"if {test}: {passed}; otherwise {failed}"
    is_long = len(step.passed) > 1 or _forks(step.passed)
    return f"if {test}: {passed}" if is_long else f"{passed} if {test}"


def _barred(step: Step) -> list[str]:
    """The kinds of creature that it spares, if that is all its test is for."""
    kinds, is_wanted = _kinds(step.test)
    only_spares = all(other == Step(end=other.end, say=other.say) for other in step.failed)
    return kinds if step.passed and only_spares and not is_wanted else []


def _forks(steps: Sequence[Step]) -> bool:
    return any(_test(step.test) and not _barred(step) for step in every_step(steps))


def _kinds(test: str) -> tuple[list[str], bool]:
    """Those that it asks about, and whether one of them passes it."""
    found = re.fullmatch(r"((?:(?:is|immune)_[a-z_]+ ?\+? ?)+)(= ?0|>?= ?1)", test)
    if not found:
        return [], False
    names = re.sub(r"\bimmune_", "immune to ", re.sub(r"\bis_", "", found[1])).replace("_", " ")
    return [name.strip() for name in names.split("+")], found[2].endswith("1")


def _test(test: str) -> str:
    """Empty for one that is too involved to read out."""
    if size := re.fullmatch(r"size ?([<>])= ?([1-6])", test):
        return f"{SIZES[int(size[2]) - 1].title()} or {'smaller' if size[1] == '<' else 'larger'}"
    kinds, is_wanted = _kinds(test)
    if kinds:
        return ("" if is_wanted else "not ") + listed(kinds, "or")
    figure = r"(hp|level|xp|total|damage|[0-9]*d[0-9]+) ?([<>]=?|=) ?([0-9]+|\{[^{}]+\})"
    if simple := re.fullmatch(figure, test):
        return f"{_TESTED.get(simple[1], f'{simple[1]} is')} {_SIGNS[simple[2]].format(simple[3])}"
    return ""


def is_involved(trigger: Trigger) -> bool:
    """Whether it keeps tallies or brings triggers of its own, and so cannot be read out."""
    return any(
        step.let
        or (step.test and not _test(step.test))
        or (step.effect and (step.effect.triggers or step.effect.counter))
        for step in every_step(trigger.do)
    )


def definition_text(definition: Definition) -> str:
    parts = [listed(definition.implies) if definition.implies else ""]
    changes: dict[str, list[str]] = {}
    for modifier in definition.modifiers:
        level = f" (from {modifier.from_count})" if modifier.from_count > 1 else ""
        changes.setdefault(selectors_text(modifier.to), []).append(modifier_text(modifier) + level)
    for rolls, texts in changes.items():
        is_a_ladder = sum("(from " in text for text in texts) > 3
        parts.append(f"{rolls}: {phrases([texts[0], 'and upward'] if is_a_ladder else texts)}")
    parts += [
        definition.resist and f"resists {definition.resist}",
        definition.immune and f"immune to {definition.immune}",
        definition.vuln and f"vulnerable to {definition.vuln}",
        "wears out" if definition.wears_out else "",
        f"cannot be {listed(definition.immune_to, 'or')}" if definition.immune_to else "",
        f"healed by {listed(definition.absorbs)}" if definition.absorbs else "",
        *(words for flag, words in _FLAGS.items() if getattr(definition, flag)),
    ]
    # Its triggers work together, so some of them alone would mislead.
    for trigger in () if any(map(is_involved, definition.triggers)) else definition.triggers:
        if does := steps_text(trigger.do):
            moment = _MOMENTS.get(trigger.on, f"every {trigger.every}")
            parts.append(f"{phrases([moment, when_text(trigger.when)], ' ')}: {does}")
    return phrases(parts, "; ")
