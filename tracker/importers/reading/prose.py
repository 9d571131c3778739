"""The attack bonus, damage and save in an action's sentences, in the 2014 or the 2024 wording."""

import re

from msgspec import Struct

from tracker.notation.damage import Damage
from tracker.notation.defences import DAMAGE_TYPES
from tracker.notation.saves import Save

DICE = r"[0-9]{1,4}d[0-9]{1,4}(?: ?[+-] ?[0-9]{1,4}(?:d[0-9]{1,4})?){0,4}"

_ABILITY = r"(str|dex|con|int|wis|cha)[a-z]{0,9}"
_TYPE = "|".join(DAMAGE_TYPES)
_TO_HIT = re.compile(r"attack(?: roll)?: ?([+-]? ?[0-9]{1,3})\b|([+-] ?[0-9]{1,3}) to hit(?! with)")
_SAVE_2014 = re.compile(rf"dc ?([0-9]{{1,3}}) {_ABILITY}(?: or [a-z]+)? sav")
_SAVE_2024 = re.compile(rf"{_ABILITY} saving throw:? \(?dc ?([0-9]{{1,3}})")
_DAMAGE = re.compile(
    rf"(?=[0-9])(?<![\w+-])(?:(?:[0-9]{{1,4}} ?\()?(?P<dice>{DICE})\)?"
    rf"|(?P<flat>[0-9]{{1,4}})(?: \([0-9]\))?) ?(?:(?:non)?magical )?"
    rf"(?:(?P<type>{_TYPE})(?:,? (?:or )?(?:{_TYPE})){{0,4}} )?damage"
)
_HALF = re.compile(r"half (?:as much|(?:(?:the|that|this) (?:[a-z]+ )?)?damage)|for half")
_ADDED = re.compile(r"(?:\bplus|\band|\+) (?:an extra |an additional )?$")
_FAILURE = re.compile(r"fail|\bunless\b|otherwise")
_LATER = re.compile(r" (?:at the (?:start|end) of|every|for every|each time|per )")
_CONDITIONAL = re.compile(r" (?:if|when|while|against|to an?) ")


class Mechanics(Struct):
    to_hit: int | None = None
    damage: tuple[Damage, ...] = ()
    save: Save | None = None
    save_is_apart: bool = False  # The damage lands whatever the save does.


def read_mechanics(text: str) -> Mechanics:
    """`text` is in lower case, on one line."""
    attack = _TO_HIT.search(text) if "attack" in text or "to hit" in text else None
    save, save_at = _save(text) if "dc" in text else (None, len(text))
    amounts = _amounts(text) if "damage" in text else []
    if not attack and "(included in" in text:
        amounts = []
    before_save = [one for one in amounts if one.start() < save_at]
    delayed = attack and before_save and "at the start of" in text[: before_save[0].start()]
    on_hit = () if delayed else _blow(text, before_save)
    on_failure = _blow(text, _after_failure(text, amounts, save_at)) if save else ()
    if not attack:
        apart = bool(save and on_hit and not on_failure and not save.half)
        return Mechanics(None, on_failure or on_hit, save, apart)
    to_hit = int((attack[1] or attack[2]).replace(" ", ""))
    riders = tuple(Damage(part.dice, part.type, save) for part in on_failure)
    return Mechanics(to_hit, on_hit + riders, None if riders else save)


def _save(text: str) -> tuple[Save | None, int]:
    found = _SAVE_2014.search(text)
    may_be_2024 = not found or "throw:" in text
    if may_be_2024 and (
        earlier := _SAVE_2024.search(text, 0, found.start() if found else len(text))
    ):
        found = earlier
        ability, dc = found.groups()
    elif found:
        dc, ability = found.groups()
    # A swallower's save to keep its meal down is not one that its victim makes.
    if not found or "damage or more" in text[: found.start()].rpartition(". ")[2]:
        return None, len(text)
    if text.endswith("rest, it is subjected to the following effect. ", 0, found.start()):
        return None, len(text)
    return Save(ability, int(dc), bool(_HALF.search(text))), found.start()


def _amounts(text: str) -> list[re.Match[str]]:
    """Every mention of damage. A bare number, as in "takes 30 damage", is only a threshold."""
    return [found for found in _DAMAGE.finditer(text) if found["dice"] or found["type"]]


def _after_failure(text: str, amounts: list[re.Match[str]], save_at: int) -> list[re.Match[str]]:
    """The mentions from the first that a failed save deals at once."""
    later = [one for one in amounts if one.start() > save_at]
    if not later or _LATER.match(text, later[0].end()):
        return []
    _, stop, sentence = text[save_at : later[0].start()].rpartition(". ")
    return later if not stop or _FAILURE.search(sentence) else []


def _blow(text: str, amounts: list[re.Match[str]]) -> tuple[Damage, ...]:
    """The first damage and all that is added to it, without alternatives such as two hands."""
    parts: list[Damage] = []
    end, alternative = 0, False
    for found in amounts:
        gap, end = text[end : found.start()], found.end()
        part = Damage((found["dice"] or found["flat"]).replace(" ", ""), found["type"] or "")
        if not parts:
            parts.append(part)
        elif ". " in gap:
            break
        elif not _ADDED.search(gap):
            alternative = True
        elif not (alternative and part.type in [one.type for one in parts]) and not (
            _CONDITIONAL.match(text, end) or _LATER.match(text, end)
        ):
            parts.append(part)
    return tuple(parts)
