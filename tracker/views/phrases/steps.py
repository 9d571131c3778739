"""What steps and triggers do, in words."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model.definition import Definition, Lift, Restore, Step, every_step
from tracker.notation.plurals import counted
from tracker.notation.saves import Save
from tracker.notation.text import listed
from tracker.views.phrases.circumstances import comparison_text, kinds_tested, when_text
from tracker.views.phrases.definitions import standing_parts
from tracker.views.phrases.formulas import formula_words, length_words, with_value
from tracker.views.phrases.step_shapes import as_told, has_forks, is_a_guard, is_involved

AFFECTED = "affected"  # For what a spell gives under its own name.
HALF = "half of "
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
_OTHERS = {"hit": "the target", "was-hit": "the attacker"}
_COUNTERED = {
    "spell": "its spell fails",
    "spell but not slot": "its spell fails but keeps its slot",
}


class Voice(NamedTuple):
    """What the words around some steps have settled already."""

    brief: bool = False  # Leaves out what an effect does, and how it ends.
    other: str = "the attacker"
    about: str = "subject"  # The party that they speak of.
    own: str = ""  # The name of the action or effect that they belong to.
    is_alone: bool = False  # No reminder follows, so their own remarks are needed.
    spared: tuple[str, ...] = ()  # Kinds of creature that are ruled out.


BRIEF = Voice(brief=True)


def phrases(parts: Iterable[str], between: str = ", ") -> str:
    return between.join(dict.fromkeys(filter(None, parts)))


def save_text(save: Save) -> str:
    name = f"DC {save.dc} {save.ability.title()}" if save.dc else f"{save.ability.title()} save"
    return f"{name} for half" if save.half else name


def with_results(save: str, failed: str, saved: str) -> str:
    """`Con save or poisoned`."""
    whole = saved.replace(HALF, "")
    if whole != saved and failed.startswith(whole):
        more = failed.removeprefix(whole).lstrip(", ")
        also = more and f" (failed: also {more})"
        if ":" in whole:
            return f"{save} for half damage{also}: {whole}"
        return f"{whole}, {save} for half{also}"
    if saved == "it ends":
        return f"{with_results(save, failed, '')} (a save ends it)" if failed else f"{save} ends it"
    is_a_list = re.match(r"[^(]*[:;]|ends |cannot |[^(]* save\b|DC ", failed)
    failure = f"(failed: {failed})" if is_a_list else failed and f"or {failed}"
    return phrases([save, failure, saved and f"(saved: {saved})"], " ")


def steps_text(steps: Iterable[Step], voice: Voice) -> str:
    said = as_told(steps)
    return phrases(
        f"as is {voice.other}"
        if step.to != voice.about and replace(step, to="subject") in said[:at]
        else _step(step, voice)
        for at, step in enumerate(said)
    )


def _step(step: Step, voice: Voice) -> str:
    if step.to != voice.about:
        who = voice.other if step.to == "other" else "the bearer"
        words = _step(step, voice._replace(about=step.to))
        return words and _said_of(who, step, words)
    is_loss = (step.lose or step.drain) and not step.effect  # Its effect needs no mention.
    ended = "it ends" if step.end == voice.own else f"ends {step.end}"
    is_a_remark = step == Step(say=step.say, dc=step.dc)
    losses = [
        step.drain and _drained(step.drain),
        *(f"{ability.title()} -{_amount(lost)}" for ability, lost in step.lose.items()),
    ]
    return phrases(
        [
            step.damage and _damage(step.damage, step.type),
            step.revive and f"returns to life with {_amount(step.revive)} HP",
            step.stay_at and f"stays at {step.stay_at} HP",
            step.heal and f"heals {_amount(step.heal)}{' HP' * (step.heal == 'max')}",
            step.temp and f"{_amount(step.temp)} temporary HP {_for(step.lasts)}".strip(),
            f"{counted(step.lose_levels, 'level')} lost" if step.lose_levels else "",
            f"what a {step.rest} rest gives" if step.rest else "",
            step.deflect and f"{_amount(step.deflect)} off a hit that waits",
            _COUNTERED[step.counter] if step.counter else "",
            _restored(step.restore) if step.restore else "",
            _lifted(step.lift) if step.lift else "",
            _given(step, voice) if step.give and not is_loss else "",
            phrases([phrases(losses), _for(step.lasts) if is_loss else ""], " "),
            step.status or "",
            "" if step.end in ("", step.give) else ended,
            step.say.rstrip(".") if voice.brief or (voice.is_alone and is_a_remark) else "",
            "a random effect" if step.one_of else "",
            _branches(step, voice),
        ]
    )


def _restored(restore: Restore) -> str:
    points = "that much" if restore.points.isalpha() else _amount(restore.points or "0")
    lost = f"{points if restore.points else 'all'} {restore.lost_to or 'damage'}"
    return f"mends {lost} of {'each' if restore.every_score else 'one'} score"


def _lifted(lift: Lift) -> str:
    what = f"a {lift.kind}" if lift.only_one else f"{lift.kind}s"
    if lift.up_to == "0":
        return f"names its {what}"
    if not lift.up_to.isdecimal():
        return f"{'may end' if lift.up_to else 'ends'} {what}"
    return f"ends {what} up to {lift.by if lift.kind == 'spell' else 'DC'} {lift.up_to}"


def _said_of(who: str, step: Step, words: str) -> str:
    if step.save:
        return f"{who}'s {words}"
    if step.test or step.lose:
        return f"for {who}: {words}"
    if step.end and words.startswith("ends "):
        return f"{words} for {who}"
    is_a_state = step.status or re.match(r"\w+(ed|ing)\b", step.give)
    verb = "takes" if step.damage else "" if step.heal else "is" if is_a_state else "gains"
    return phrases([who, verb, words], " ")


def _for(length: str) -> str:
    return length and f"for {length_words(length) or 'good'}"


def _drained(amount: str) -> str:
    return "maximum HP drained" if "damage" in amount else f"maximum HP drained by {amount}"


def _damage(amount: str, kind: str) -> str:
    if short := re.fullmatch(r"min\((.+), ?hp-1\)", amount):
        return f"{_damage(short[1], kind)} but never the last HP"
    if drop := re.fullmatch(r"hp(?:\+([0-9]+))?", amount):
        return f"drops to {-int(drop[1] or 0)} HP"
    if re.fullmatch(r"\{[a-z]+\}", amount):
        return f"{kind or 'damage'} equal to {amount}"
    return f"{_amount(amount)} {kind or 'damage'}"


def _amount(formula: str) -> str:
    if dealt := re.fullmatch(r"(?:\w+_)?damage(/2)?", formula):
        return "half as much" if dealt[1] else "as much"
    halved = formula.removesuffix("/2")
    return formula_words(formula) if halved == formula else HALF + formula_words(halved)


def _given(step: Step, voice: Voice) -> str:
    whose = "its" if step.whose == "subject" else f"{voice.other}'s"
    length = _for(step.lasts)
    does = [step.each_round and f"{step.each_round} {step.type or 'damage'} a round"]
    ends = [f"escape DC {step.escape}".replace("DC {dc}", "at the spell's DC") * bool(step.escape)]
    if not voice.brief:
        if step.effect and _is_a_story(step.effect, step.give, voice):
            does.append(step.effect.about.rstrip("."))
            length = "" if f"for {step.lasts[:-1]} " in does[-1] else length
        elif step.effect:
            does.append(definition_text(step.effect, step.give, step.count))
        ends += [
            f"to the {step.until} of {whose} next turn" if step.until in ("start", "end") else "",
            f"until a {step.until} rest" if step.until in ("short", "long", "extended") else "",
            f"{save_text(step.save_ends)} each turn ends it" if step.save_ends else "",
            "damage ends it" if step.ends_on_damage else "",
            "attacking ends it" if step.ends_on_attack else "",
            f"while {step.part_of}" if step.part_of not in ("", voice.own) else "",
        ]
    name = phrases([step.give, step.count if step.count.lstrip("-").isdecimal() else ""], " ")
    if step.give == voice.own and step.to == "subject" and not step.count.startswith("-"):
        is_short = any(does) and not (length and step.effect)
        name, does = (phrases(does, "; "), []) if is_short else (AFFECTED, does)
        name = name[0].lower() + name[1:] if step.effect and name in step.effect.about else name
    details = phrases([*does, phrases(ends)], "; ")
    return phrases([name, length, details and f"({details})"], " ")


def _is_a_story(definition: Definition, name: str, voice: Voice) -> bool:
    """Whether its reminder must speak for it: a poison's whole track would bury its attack."""
    if not definition.about:
        return False
    only_names_it = len(definition.about) < 20 and name.split()[-1] in definition.about.lower()
    text, triggers = definition_text(definition), definition.triggers
    return (
        any(is_involved(trigger) or trigger.when for trigger in triggers)
        or any(step.to == "other" for trigger in triggers for step in trigger.do)
        or len(text) > _LONGEST
        or (voice.is_alone and not text and not only_names_it)
    )


def _branches(step: Step, voice: Voice) -> str:
    passed, failed = steps_text(step.passed, voice), steps_text(step.failed, voice)
    if not (passed or failed):
        return ""
    if step.save:
        name = f"{step.save.title()} save"
        name = name if step.dc == "0" else f"DC {step.dc} {step.save.title()}"
        return with_results(name, failed, passed)
    if is_a_guard(step) or not step.test:
        # It goes without saying that it spares the immune, the fallen and those who have it.
        given = (later.give for later in every_step(step.passed))
        plain = {"dying", "stable", *voice.spared, *given}
        kinds = [kind for kind in kinds_tested(step.test)[0] if kind not in plain]
        kinds = [kind for kind in kinds if not re.search("immun(e|ity)|evasion", kind)]
        return f"{passed} (unless {listed(kinds, 'or')})" if kinds else passed
    if not (test := comparison_text(step.test, bool(passed))):
        return f"perhaps {phrases([passed, failed], ' or ').replace('perhaps ', '')}"
    if not (passed and failed):
        steps, words = (step.passed, passed) if passed else (step.failed, failed)
        is_long = has_forks(steps) or "," in re.sub(r"\(.*\)", "", words) or "(" in words
        return f"{test}: {words}" if is_long else f"{words} {test}"
    for amount in {_amount(s.heal) for s in every_step([step]) if s.heal}:
        if amount in failed and amount in passed and kinds_tested(step.test)[0]:
            return f"{failed}; {test}, instead: {passed.replace(amount, 'as much')}"
    is_a_rung = len(step.failed) == 1 and has_forks(step.failed[:1]) and not step.failed[0].save
    return f"{test}: {passed}; {'else' if is_a_rung else 'otherwise'} {failed}"


def definition_text(definition: Definition, name: str = "", count: str = "") -> str:
    """With the `name` and the `count` that it is given with, if those are known."""
    if count:
        modifiers = (
            replace(m, value=with_value(m.value, "count", count)) for m in definition.modifiers
        )
        definition = replace(definition, modifiers=tuple(modifiers))
    parts = standing_parts(definition, count)
    # Its triggers work together, so some of them alone would mislead.
    for trigger in () if any(map(is_involved, definition.triggers)) else definition.triggers:
        other = _OTHERS.get(trigger.on, "its source")
        if does := steps_text(trigger.do, Voice(other=other, own=name)):
            does = does.replace(", it ends", ", then it ends")
            moment = _MOMENTS.get(trigger.on, f"every {trigger.every}")
            parts.append(f"{phrases([moment, when_text(trigger.when, other)], ' ')}: {does}")
    return phrases(parts, "; ")
