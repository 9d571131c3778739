"""A character's levels and Hit Dice, from words such as "Fighter 3 / Rogue 2" or "3d10+2d8"."""

import re
from collections import Counter

from tracker.importers.reading.record import is_blank
from tracker.notation.hit_dice import for_level, read_hit_dice


def levels_in(classes: str) -> int | None:
    return sum(map(int, re.findall(r"\b[0-9]{1,2}\b", classes))) or None


def hit_dice_of(classes: str, level: int | None, sides: dict[str, int]) -> dict[int, int]:
    """Empty unless every level belongs to a class whose die is among `sides`."""
    pattern = rf"\b({'|'.join(sides)})\b(?: \([a-z ]*\))?[ (]*([0-9]{{1,2}}\b)?"
    found = re.findall(pattern, classes.lower()) if sides else []
    level = level or levels_in(classes)
    if len(found) == 1 and "/" not in classes:
        found = [(found[0][0], level)]
    dice: Counter[int] = Counter()
    for name, levels in found:
        dice[sides[name]] += int(levels or 0)
    whole = all(levels for _, levels in found) and dice.total() == level
    return dict(dice) if whole else {}


def hit_dice_in(text: str, level: int | None) -> dict[int, int]:
    """A lone "d8" is one for each level. A bare count says nothing of their size."""
    return {} if is_blank(text) or text.isdigit() else for_level(read_hit_dice(text), level)
