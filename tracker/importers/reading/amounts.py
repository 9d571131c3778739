"""Amounts of damage in a sentence, and which of them make one blow."""

import re
from typing import NamedTuple

from tracker.notation.damage import Damage
from tracker.notation.defences import DAMAGE_TYPES

DICE = r"[0-9]{1,4}d[0-9]{1,4}(?: ?[+-] ?[0-9]{1,4}(?:d[0-9]{1,4})?){0,4}"
ANY_DIE = re.compile(r"(?<![a-z])d(?:[0-9]|%)")
_NUMERALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {"once": 1, "twice": 2, "thrice": 3} | {word: n for n, word in enumerate(_NUMERALS, 1)}

_TYPE = "|".join(DAMAGE_TYPES)
_SHORT_TYPES = {kind[:size]: kind for kind in DAMAGE_TYPES for size in range(5, len(kind))}
_TERM = r"(?:[0-9]{1,4}d[0-9]{1,4}|[0-9]{1,4})(?![0-9d])"
_SUM = rf"{_TERM}(?: ?[+-] ?{_TERM}){{0,4}}"
_AMOUNT = re.compile(
    rf"(?=[0-9(\[])(?<![\w/])(?:(?:[0-9]{{1,4}} ?)?[(\[] ?(?P<inner>{_SUM}(?: plus {_SUM})?) ?[)\]]"
    # The 3 of "1d8 + 3 (1d6)" is the average of the next amount.
    rf"|(?P<bare>{_TERM}(?: ?[+-] ?{_TERM}(?! ?\([0-9]+d)){{0,4}})(?: ?\([0-9]{{1,4}}\))?)"
    rf"(?: ?(?:points? of )?(?:(?:non)?magical )?(?:\(?(?P<type>{_TYPE}"
    rf"|{'|'.join(_SHORT_TYPES)})\b\)?"
    rf"(?:,? (?:or )(?:{_TYPE})|, (?:{_TYPE})(?=,)){{0,4}}|(?P<odd>[a-z]{{3,}})(?= damage)))?"
    r"(?P<word> ?(?:damage|dmg)\b)?"
)
_DEALT = re.compile(r"(?:\bhit:?|takes?|taking|deals?|dealing|damage:|\bplus|\bextra|[,;]) ?$")
_ENDS = re.compile(r"$|[.,;]| (?:plus|and|or|on|\+) ")
_ADDED = re.compile(
    r"(?:\bplus|\band|[+&]|^[,;]|^,? and (?:it |the target )?(?:also )?takes) ?"
    r"(?:an extra |an additional |another )?$"
)
_ALSO = re.compile(r"\. (?:it|the target) (?:also takes|takes an (?:extra|additional)) ")
_NOT_NOW = re.compile(
    r",? (?:at the (?:start|end|beginning) of|every|for every|for each|each|per|or more|or less"
    r"|if(?! it fails| they fail| the save fails)|when|while|against|vs|on a crit\w*|after"
    r"|to an? |instead)\b| \((?:if|when|while|against|vs|only|crit)"
)
_THRESHOLD = re.compile(r"\b(?:if|when|whenever|each time|for every) [^,.:]*(?:takes?|taken) $")
_GOES_ON = re.compile(r",? ?(?:plus |[+*×] ?|x ?[0-9]|times |minus |- ?[a-z]{2,3}\b)")
_TWO_HANDS = re.compile(r"[^.,]{0,40}(?:two|both|2)[ -]hand")


class Amount(NamedTuple):
    start: int
    end: int
    part: Damage
    is_now: bool  # It hangs on no circumstance, and does not come later.


class Blow(NamedTuple):
    parts: tuple[Damage, ...] = ()
    two_handed: tuple[Damage, ...] = ()
    is_doubtful: bool = False  # Some of it was not read, so that the parts would be too few.


def amounts_in(text: str) -> list[Amount]:
    """Every mention of damage. `text` is in lower case, on one line."""
    amounts = []
    for found in _AMOUNT.finditer(text):
        dice = (found["inner"] or found["bare"]).replace("plus", "+").replace(" ", "")
        kind, (start, end) = found["type"] or found["odd"] or "", found.span()
        if not kind and "d" not in dice and not (found["word"] and "hit" in text[:start]):
            continue
        before = text[max(0, start - 80) : start]
        if not (kind or found["word"] or (_DEALT.search(before) and _ENDS.match(text, end))):
            continue
        if "d" not in dice:
            dice = str(max(0, sum(map(int, re.findall("[+-]?[0-9]+", dice)))))
        is_now = not _NOT_NOW.match(text, end) and not (
            "take" in before and _THRESHOLD.search(before)
        )
        amounts.append(Amount(start, end, Damage(dice, _SHORT_TYPES.get(kind, kind)), is_now))
    return amounts


def blow(text: str, amounts: list[Amount], start: int) -> Blow:
    """The first damage after `start`, with all that is added to it."""
    if not amounts:
        return Blow()
    first = amounts[0]
    has_choice = len(amounts) > 1 and text[first.end : amounts[1].start].endswith(" or ")
    if not (first.is_now or has_choice):
        return Blow()
    parts, end, alternative, other_grip = [first.part], first.end, False, None
    lead = text[start : first.start]
    doubt = bool(ANY_DIE.search(lead)) or lead.endswith(("+", "+ ", "plus ", "-", "x", "x ", "×"))
    for one in amounts[1:]:
        gap = text[end : one.start]
        gap = " plus " if _ALSO.fullmatch(gap) else gap
        if ". " in gap:
            break
        end = one.end
        if not _ADDED.search(gap):
            alternative = True
            doubt |= bool(_GOES_ON.match(gap)) or (one.is_now and len(gap) < 4 and "or" not in gap)
            if "or " in gap and _TWO_HANDS.match(text, end):
                other_grip = one.part
        elif one.is_now and not (alternative and one.part.type in [p.type for p in parts]):
            doubt |= bool(ANY_DIE.search(gap))
            parts.append(one.part)
    rest = text[end:].partition(". ")[0]
    doubt |= bool(_GOES_ON.match(rest) or (rest.startswith(" and ") and rest[5:6].isdigit()))
    if doubt:
        return Blow(is_doubtful=True)
    if other_grip:
        other_grip = Damage(other_grip.dice, other_grip.type or first.part.type)
    return Blow(tuple(parts), (other_grip, *parts[1:]) if other_grip else ())
