"""Holding an action against its text: which of the text's figures does it lack?

This looks for figures by their shape alone, so that it also finds what no reader knows.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from tracker.importers.reading.conditions import conditions_given
from tracker.importers.reading.prose import SAVE, save_in
from tracker.model.action import Action
from tracker.model.definition import Step, every_step
from tracker.notation.damage import Damage
from tracker.notation.defences import DAMAGE_TYPES
from tracker.notation.saves import Save

_FIGURE = re.compile(
    r"(?=[0-9dr+-]|^)(?:(?P<dice>(?<![a-z0-9])[0-9]*[dw](?:[0-9]++(?! test)|%)"
    r"(?: ?[+-] ?[0-9]+(?:d[0-9]+)?(?![0-9]| ?\([0-9]+d))*)"
    r"|\bdc(?::| of| is)? ?(?P<dc>[0-9]+)"
    r"|(?<![\w)])(?<![0-9] )(?P<bonus>[+-] ?[0-9]+)\b(?![ -]?(?:f[eot]|\([0-9]))"
    rf"|\b(?P<flat>[0-9]+)(?: \([0-9 +-]+\))? (?:(?:{'|'.join(DAMAGE_TYPES)})\b|(?:[a-z]+ )?damage)"
    r"|(?P<limit>^(?:str|dex|con|int|wis|cha)[a-z]* [0-9]+|\brecharg\w*:? ?(?:on )?"
    r"(?:a )?[0-9](?:-[0-9])?"
    r"|\b[0-9]+ ?(?:x|times)? ?(?:/|per |a )(?:day|week|rest|short|long|turn|round|encounter)"
    r"|\b[0-9]+ (?:hit points|hp) or (?:fewer|less)|\b[0-9]+ (?:to hit|charges)"
    r"|regains [0-9]+ h\w+))"
)
_SUM_IN_WORDS = re.compile(r"(?<=[0-9]) plus (?=[0-9]+d[0-9]+\))")
_LIMIT_WORDS = re.compile(
    r"recharg|cost|[0-9] ?/|[0-9] (?:per|use|charge)|(?:/|per )(?:day|short|long|rest)", re.I
)
_LENGTH = re.compile(r"\bfor ((?:[0-9]+|an?|one|two|three) (?:round|turn|minute|min|hour|day)s?)\b")
_HALF_DAMAGE = re.compile(r"half (?:as much|(?:\w+ ){0,3}damage)")
_ANY_SAVE = re.compile(
    r"must (?:make|succeed on) an? (\w+ sav(?:e|ing throw))|damage on a (failed sav(?:e|ing throw))"
)


def figures_in(text: str) -> Iterator[str]:
    """Each die, bonus, DC and limit of a `plain` text, spelt in one way."""
    if "dc" in text:
        yield from dict.fromkeys(_save(save_in(found)) for found in SAVE.finditer(text))
        text = SAVE.sub("", text)
    text = _SUM_IN_WORDS.sub("+", text) if " plus " in text else text
    dcs = set()
    for found in _FIGURE.finditer(text):
        if not found["dc"]:
            yield found["limit"] or found[found.lastgroup or 0].replace(" ", "")
        elif found["dc"] not in dcs:
            dcs.add(found["dc"])
            yield f"DC {found['dc']}"


def figures_of(action: Action) -> Iterator[str]:
    """The same of what it rolls and gives."""
    if action.to_hit is not None:
        yield from (f"{bonus:+}" for bonus in (action.to_hit, *action.further))
        yield f"{action.to_hit} to hit"
    yield from _parts(action.damage)
    if action.save:
        yield from (_save(action.save), f"DC {action.save.dc}")
    if action.heal:
        yield from (action.heal, f"regains {action.heal} hit", f"regains {action.heal} hp")
    for step in every_step(action.steps):
        yield from _step(step)


def unread_in(text: str, actions: Iterable[Action]) -> tuple[str, ...]:
    """What a `plain` text has that none of the actions made from it has."""
    first, *others = actions
    held = Counter(figures_of(first))
    for other in others:
        held |= Counter(figures_of(other))
    missing = []
    for figure in figures_in(text):
        held[figure] -= 1
        if held[figure] < 0:
            missing.append(figure)
    missing += (part.type for part in first.damage if part.type not in (*DAMAGE_TYPES, ""))
    if first.harms:
        missing += _riders(text, (first, *others))
    saves = [first.save, *(part.save for part in first.damage)]
    if "hal" in text and any(saves) and first.damage and _HALF_DAMAGE.search(text):
        missing += [] if any(save and save.half for save in saves) else ["half damage"]
    if not any(saves) and "sav" in text and (found := _ANY_SAVE.search(text)):
        missing.append(found[1] or found[2])
    if first.save and not missing and not others and not _failure_matters(first):
        missing.append("what a failure brings")
    return tuple(dict.fromkeys(missing))


def unread_in_name(name: str) -> tuple[str, ...]:
    """A heading has lost the limits that were understood."""
    words = name.partition("(")[2].removesuffix(")")
    return (words,) if words and _LIMIT_WORDS.search(words) else ()


def _failure_matters(action: Action) -> bool:
    """An attack's damage lands whatever the save does."""
    return bool(action.inflicts or action.on_failure or (action.damage and action.to_hit is None))


def _riders(text: str, actions: tuple[Action, ...]) -> list[str]:
    if not (named := conditions_given(text)):
        return []
    steps = [step for action in actions for step in every_step(action.steps)]
    said = " ".join([*(a.inflicts for a in actions), *(step.give + step.say for step in steps)])
    missing = [name for name in named if name not in said]
    if not any(step.lasts or step.until for step in steps) and (found := _LENGTH.search(text)):
        missing.append(found[1])
    return missing


def _save(save: Save) -> str:
    return f"DC {save.dc} {save.ability.title()}"


def _parts(parts: tuple[Damage, ...]) -> Iterator[str]:
    for part in parts:
        yield part.dice
        if part.save:
            yield from (_save(part.save), f"DC {part.save.dc}")


def _step(step: Step) -> Iterator[str]:
    yield from filter(None, (step.damage, step.each_round, *step.lose.values()))
    if step.lasts:
        yield step.lasts.partition(" ")[0]
    if step.escape:
        yield f"DC {step.escape}"
    if step.save_ends:
        yield _save(step.save_ends)
