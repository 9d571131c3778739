"""Reading damage as it is typed: `2d6+3 slashing 1d8 fire magic`."""

import re

from msgspec import Struct

from tracker.commands.call import Call
from tracker.library.defences import DAMAGE_TYPES
from tracker.rules import dice
from tracker.rules.campaign import Campaign
from tracker.rules.damage import QUALITIES
from tracker.rules.errors import TrackerError
from tracker.rules.text import pick, quoted, starting_with

_DICE = re.compile(r"[0-9(\[+*/−-]|d[0-9%]")
_OPERATORS = ("+", "-", "*", "/")
_SPELLINGS = {"magical": "magic", "silvered": "silver", "critical": "crit"}


class Blow(Struct, frozen=True):
    parts: tuple[tuple[str, str], ...]  # Dice and type.
    qualities: tuple[str, ...]
    crit: bool


def damage_types(state: Campaign) -> list[str]:
    """The game's, and any other that someone on the table has a defence against."""
    kinds = dict.fromkeys(state.rules.game.damage_types)
    for held in {id(one.defences): one.defences for one in state.creatures.values()}.values():
        kinds |= dict.fromkeys(one.type for one in (*held.resist, *held.immune, *held.vuln))
    return [kind for kind in kinds if kind not in ("all", "physical", *QUALITIES)]


def damage_type(state: Campaign, word: str) -> str:
    return word if word in DAMAGE_TYPES else pick(word, damage_types(state), "damage type")


def amount(text: str, variables: dice.Variables = dice.NO_VARIABLES) -> str:
    low, high = dice.bounds(text, variables)
    if high < 0 or (low == high and text.lstrip().startswith(("-", "−"))):
        raise TrackerError(f"{quoted(text)} is below zero. Damage is dmg, and healing is heal.")
    return text


def read(call: Call) -> Blow:
    """Takes all the words that are left."""
    parts: list[list[str]] = []
    marks: list[str] = []
    words, call.words = call.words, []
    for text, exact in ((one.lower(), word.quoted) for word in words for one in word.pieces):
        text, untyped = _SPELLINGS.get(text, text), bool(parts) and not parts[-1][1]
        if text in ("and", "plus", "damage") or (text in ("+", "force") and parts and not untyped):
            continue
        if _DICE.match(text) or (not parts and text not in ("crit", *QUALITIES)):
            if untyped and (text.startswith(_OPERATORS) or parts[-1][0].endswith(_OPERATORS)):
                parts[-1][0] += text
            else:
                parts.append([text, ""])
        elif text in ("crit", *QUALITIES):
            marks.append(text)
        elif untyped and (exact or not _only_a_mark(call.state, text)):
            parts[-1][1] = text if exact else damage_type(call.state, text)
        else:
            marks.append(pick(text, ("crit", *QUALITIES), "quality of a blow"))
    if len(parts) > 1 and any(not kind for _, kind in parts[:-1]):
        raise TrackerError("Two amounts stand side by side. Join them with +, or give each a type.")
    qualities = tuple(mark for mark in marks if mark != "crit")
    return Blow(tuple((amount(text), kind) for text, kind in parts), qualities, "crit" in marks)


def _only_a_mark(state: Campaign, text: str) -> bool:
    marks = starting_with(text, ("crit", *QUALITIES))
    return bool(marks) and not starting_with(text, damage_types(state))
