"""Hit Dice as people write them: `6d12`, `3d10+2d6`, or a bare `d8`."""

import re

from tracker.errors import TrackerError
from tracker.notation.patterns import pattern
from tracker.notation.text import quoted

Counts = dict[int, int]  # How many dice there are of each number of sides.
ONE_A_LEVEL = 0  # The count of a bare `d8`, until `for_level` is given the level.
_DIE = pattern(r"([1-9][0-9]?)? ?d([1-9][0-9]{0,2})")


def read_hit_dice(text: str) -> Counts:
    parts = [] if text.lower() in ("", "none") else re.split("[+,/&;]", text.lower())
    counts: Counts = {}
    for part in parts:
        found = _DIE.fullmatch(part.strip())
        if not found:
            raise TrackerError(f"Cannot read the Hit Dice {quoted(text)}. Try 6d12 or 3d10+2d6.")
        count = int(found[1] or (ONE_A_LEVEL if len(parts) == 1 else 1))
        counts[int(found[2])] = counts.get(int(found[2]), 0) + count
    return counts


def for_level(counts: Counts, level: int | None) -> Counts:
    return {sides: count or level or 1 for sides, count in counts.items()}
