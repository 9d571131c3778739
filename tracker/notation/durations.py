"""Lengths of time, in whole seconds."""

from functools import lru_cache

from tracker.errors import TrackerError
from tracker.notation.patterns import pattern
from tracker.notation.text import quoted

MINUTE = 60
TURN = 10 * MINUTE
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
LONGEST = 10 * YEAR + 3 * DAY  # Ten years, with their leap days.

_UNITS = {
    "s sec secs second seconds": 1,
    "r rd rds round rounds": 0,
    "m min mins minute minutes": MINUTE,
    "t turn turns": TURN,
    "h hr hrs hour hours": HOUR,
    "d day days": DAY,
    "w wk week weeks": WEEK,
    "y yr year years": YEAR,
}
_SECONDS = {word: size for words, size in _UNITS.items() for word in words.split()}
_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_PART = pattern(r"([0-9]{1,12}) ?([a-z]+) ?")
_ROLLED = pattern(r"(\(?[0-9]*d[0-9]+(?:[-+*][0-9]+)?\)?)( ?)([a-z]+)")


def rolled_length(text: str) -> tuple[str, str] | None:
    """The dice and the unit of a length such as `2d4t` or `d6 hours`; None if it has no dice."""
    found = _ROLLED.fullmatch(text.lower())
    if not found or found[3] not in _SECONDS:
        return None
    formula, gap, unit = found.groups()
    if not gap and is_duration(text) and _SECONDS[unit] in (1, MINUTE, HOUR):
        days, _, rest = formula.partition("d")
        if int(rest) not in _USUAL_SIDES:  # Nobody means dice by 6d23h.
            return None
        raise TrackerError(
            f"{quoted(text)} could be dice, or days and more. For dice write ({formula}){unit}, "
            f"and otherwise {days}d {rest}{unit}."
        )
    return formula, unit


def is_duration(text: str) -> bool:
    parts = _PART.findall(text.lower())
    whole = bool(parts) and not _PART.sub("", text.lower())
    return whole and all(unit in _SECONDS for _, unit in parts)


@lru_cache(maxsize=256)
def seconds(text: str, round_length: int = 6) -> int:
    """Read `3r`, `2t`, `10m`, `1h30m`, `2 days` and the like."""
    if not is_duration(text):
        raise TrackerError(
            f"{quoted(text)} is not a length of time. Try 3r, 2t, 10m, 8h, 2d or 1w."
        )
    parts = _PART.findall(text.lower())
    total = sum(int(count) * (_SECONDS[unit] or round_length) for count, unit in parts)
    if total > LONGEST:
        raise TrackerError(f"{quoted(text)} is more than ten years, the longest step.")
    if not total:
        raise TrackerError(f"{quoted(text)} is no time at all. The shortest length is 1s.")
    return total


@lru_cache(maxsize=256)
def span(length: int) -> str:
    """A length of time as it is typed: `1h30m`."""
    parts = []
    for unit, size in (("d", DAY), ("h", HOUR), ("m", MINUTE), ("s", 1)):
        count, length = divmod(length, size)
        if count:
            parts.append(f"{count}{unit}")
    return "".join(parts) or "0m"


def time_left(length: int) -> str:
    """A countdown, rounded up to the unit that matters at that distance."""
    unit = HOUR if length > DAY else MINUTE if length > MINUTE else 1
    return span(-(-length // unit) * unit)
