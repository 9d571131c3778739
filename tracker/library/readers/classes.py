"""A character's levels and Hit Dice, from words such as "Fighter 3 / Rogue 2" or "3d10+2d8"."""

import re
from collections import Counter

from tracker.library.readers.record import is_blank
from tracker.rules.errors import TrackerError
from tracker.rules.text import quoted

_SIDES = {
    name: sides
    for sides, names in {
        6: "sorcerer wizard",
        8: "artificer bard cleric druid monk rogue warlock",
        10: "fighter paladin ranger",
        12: "barbarian",
    }.items()
    for name in names.split()
}
_CLASS = re.compile(rf"\b({'|'.join(_SIDES)})\b(?: \([a-z ]*\))?[ (]*([0-9]{{1,2}}\b)?")
_DIE = re.compile(r"([0-9]{0,2}) ?d([1-9][0-9]?)")


def levels_in(classes: str) -> int | None:
    return sum(map(int, re.findall(r"\b[0-9]{1,2}\b", classes))) or None


def hit_dice_of(classes: str, level: int | None) -> dict[int, int]:
    """By the 5e classes. Empty unless every level belongs to a class that is known."""
    found = _CLASS.findall(classes.lower())
    level = level or levels_in(classes)
    if len(found) == 1 and "/" not in classes:
        found = [(found[0][0], level)]
    dice: Counter[int] = Counter()
    for name, levels in found:
        dice[_SIDES[name]] += int(levels or 0)
    whole = all(levels for _, levels in found) and dice.total() == level
    return dict(dice) if whole else {}


def hit_dice_in(text: str, level: int | None) -> dict[int, int]:
    """A lone "d8" is one for each level. A bare count says nothing of their size."""
    if is_blank(text) or text.isdigit():
        return {}
    found = [_DIE.fullmatch(part.strip()) for part in re.split("[+,/&;]", text.lower())]
    dice: Counter[int] = Counter()
    for die in found:
        if not die:
            raise TrackerError(f'the Hit Dice are {quoted(text)}. Write "5d8" or "3d10+2d8".')
        dice[int(die[2])] += int(die[1] or (level if len(found) == 1 and level else 1))
    return dict(+dice)
