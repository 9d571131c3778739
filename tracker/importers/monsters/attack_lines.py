"""What Pathfinder's and the old school's lines of attacks have in common."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from tracker.importers.reading.amounts import DICE
from tracker.model.action import Action
from tracker.notation.plurals import singular
from tracker.notation.text import MAX_NAME, tidy

MAX_LINE = 4_000
MAX_COUNT = 30
_ROLLED = re.compile(rf"{DICE}|\bDC ?[0-9]+", re.IGNORECASE)

Routine = list[tuple[int, Action]]  # Attacks made together, each with how many times.


def split_outside(text: str, between: str) -> list[str]:
    """At each match of a pattern that is not inside brackets."""
    parts, depth, start = [], 0, 0
    for found in re.finditer(rf"([(\[])|([)\]])|{between}", text, re.IGNORECASE):
        if found[1] or found[2]:
            depth = max(0, depth + (1 if found[1] else -1))
        elif not depth:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


def title(name: str, count: int = 1) -> str:
    name = tidy(name).strip(" .,:")[: MAX_NAME - 8]
    name = re.sub(r"(?<=hoo)ves$", "f", name)
    name = singular(name) if count > 1 else name
    return name[:1].upper() + name[1:]


def noted(name: str, words: str = "") -> Action:
    """Words go in `about`, since `text` would be read by the rules of 5e."""
    return Action(title(name), "trait", about=tidy(words))


def not_rolled(trait: Action) -> Action:
    """Any dice or DC in a trait's words are unread."""
    figures = _ROLLED.findall(f"{trait.name} {trait.about}")
    return replace(trait, unread=tuple(dict.fromkeys(figures))) if figures else trait


def unread(name: str, words: str) -> Action:
    return Action(title(name), unread=(tidy(words),))


def with_routines(routines: Sequence[Routine], label: str) -> list[Action]:
    """Each attack once, after an action for each routine of more than one roll."""
    attacks: dict[str, Action] = {}
    together: list[Action] = []
    for routine in routines:
        names: list[str] = []
        for count, attack in routine:
            name, number = attack.name, 1
            while attacks.setdefault(name, mine := replace(attack, name=name)) != mine:
                number += 1
                name = f"{attack.name} {number}"
            names += [name] * count if attack.to_hit is not None else []
        if len(names) > 1:
            name = f"{label} {len(together) + 1}" if together else label
            together.append(Action(name, routine=tuple(names)))
    return [*together, *attacks.values()]
