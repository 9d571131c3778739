"""Damage as people write it: `2d6+3 slashing plus 1d8 poison (DC 12 con half) magic`."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.notation import blanks
from tracker.notation.defences import DAMAGE_TYPES
from tracker.notation.dice import NO_VARIABLES, Variables, bounds
from tracker.notation.names import pick, starting_with
from tracker.notation.patterns import pattern
from tracker.notation.saves import Save, read_save, save_text
from tracker.notation.text import quoted, tidy
from tracker.notation.values import RolledDice, Written

QUALITIES: tuple[str, ...] = (
    "magic",
    "silver",
    "adamantine",
    "cold-iron",
    "spell",
    "good",
    "evil",
    "nonlethal",
)
QUALITIES += ("channel", "ghost-touch")
_MARKS = ("crit", *QUALITIES)
_SPELLINGS = {"magical": "magic", "silvered": "silver", "critical": "crit"}
_WORD = pattern(r'\(dc[^()]*\)|"[^"]*"|(?:\{[^{}]*\}|[^\s,"])+')
_PLUS_AFTER_TYPE = pattern(r"(?<=[a-z]{3})\+(?![^{]*\})")
_DICE = pattern(r"[0-9({\[+*/×−)-]|d[0-9%]|x(?![a-z])")
_CRITICAL = pattern(r"(?:/(?:(1[0-9])[-–−])?20)?(?:/[x×]([2-9]))?$")
_OPERATORS = ("+", "-", "−", "*", "/", "×", "x", "(", ")")
_LONGEST_ABBREVIATION = 4  # In a stat block, where a longer word is a type of the GM's own.


class Damage(Written, frozen=True):
    dice: RolledDice
    type: str = ""
    save: Save | None = None  # Against this part alone, as for the poison on a bite.
    threat: Annotated[int, Meta(ge=2, le=20)] = 20  # The lowest face that can be a critical hit.
    multiplier: Annotated[int, Meta(ge=2, le=9)] = 2


class TypedDamage(Struct, frozen=True):
    """Damage as a GM types it in play, with the words that describe the hit."""

    parts: tuple[Damage, ...] = ()
    qualities: tuple[str, ...] = ()
    crit: bool = False


def read_damage(text: str, known: Sequence[str] = DAMAGE_TYPES) -> tuple[Damage, ...]:
    """The damage of a stat block, whose types may be of the GM's own invention."""

    def type_of(word: str) -> str:
        begun = starting_with(word, known) if len(word) <= _LONGEST_ABBREVIATION else []
        return damage_type(word, begun) if begun else word

    parts, stray = _read(text, type_of)
    if stray:
        raise TrackerError(f'Cannot read the damage {quoted(text)}. Try "1d6+2 slashing".')
    for part in parts:
        bounds(blanks.with_ones(part.dice))
    return parts


def read_typed_damage(text: str, known: Sequence[str]) -> TypedDamage:
    """A type must be one of the `known`, unless it is in quotes."""

    def type_of(word: str) -> str:
        is_mark = starting_with(word, _MARKS) and not starting_with(word, known)
        return "" if is_mark or _SPELLINGS.get(word, word) in _MARKS else damage_type(word, known)

    parts, others = _read(text, type_of)
    if any(not part.type for part in parts[:-1]):
        raise TrackerError("Two amounts stand side by side. Join them with +, or give each a type.")
    marks = [pick(_SPELLINGS.get(word, word), _MARKS, "quality of a hit") for word in others]
    for part in parts:
        check_amount(part.dice)
    return TypedDamage(parts, tuple(mark for mark in marks if mark != "crit"), "crit" in marks)


def _read(text: str, type_of: Callable[[str], str]) -> tuple[tuple[Damage, ...], list[str]]:
    """The parts, and the words that are neither dice nor their types."""
    parts: list[Damage] = []
    others = []
    for word in _WORD.findall(_PLUS_AFTER_TYPE.sub(" + ", tidy(text).lower())):
        untyped = parts[-1] if parts and not parts[-1].type else None
        if word in ("and", "plus", "damage") or (word == "+" and parts and not untyped):
            continue
        if word.startswith("(dc") and parts:
            parts[-1] = replace(parts[-1], save=read_save(word[1:-1]))
        elif untyped and _DICE.match(word) and _continues(untyped.dice, word):
            parts[-1] = replace(untyped, dice=untyped.dice + word)
        elif _DICE.match(word) or not (parts or _SPELLINGS.get(word, word) in _MARKS):
            parts.append(Damage(word))
        elif untyped and (kind := word.strip('"') if word[0] == '"' else type_of(word)):
            parts[-1] = replace(untyped, type=kind)
        else:
            others.append(word)
    return tuple(map(_with_critical, parts)), others


def _with_critical(part: Damage) -> Damage:
    """`2d4+7/18-20/x3` ends in a threat range and a multiplier, and not in arithmetic."""
    found = _CRITICAL.search(part.dice)
    if not found or not found[0] or "d" not in part.dice:
        return part
    threat, multiplier = int(found[1] or 20), int(found[2] or 2)
    return replace(part, dice=part.dice[: found.start()], threat=threat, multiplier=multiplier)


def _continues(dice: str, word: str) -> bool:
    return (word.startswith(_OPERATORS) and word[0] != "(") or (
        dice.endswith(_OPERATORS) and dice[-1] != ")"
    )


def damage_type(word: str, known: Sequence[str]) -> str:
    return word if word in DAMAGE_TYPES else pick(word, known, "damage type")


def check_amount(text: str, variables: Variables = NO_VARIABLES) -> str:
    low, high = bounds(text, variables)
    if high < 0 or (low == high and text.lstrip().startswith(("-", "−"))):
        raise TrackerError(f"{quoted(text)} is below zero. Damage is dmg, and healing is heal.")
    return text


def damage_text(parts: tuple[Damage, ...]) -> str:
    def text(part: Damage) -> str:
        threat = f"/{part.threat}-20" if part.threat < 20 else ""
        multiplier = f"/x{part.multiplier}" if part.multiplier > 2 else ""
        words = (
            part.dice + threat + multiplier,
            part.type,
            f"({save_text(part.save)})" if part.save else "",
        )
        return " ".join(filter(None, words))

    return " plus ".join(map(text, parts))
