"""A table's dice, and which of their results each row covers."""

import re
from collections.abc import Sequence

from tracker.content.worlds.table_lines import AND_DOWN, AND_UP, RawRow
from tracker.errors import TrackerError
from tracker.model.world import Row
from tracker.notation import dice
from tracker.notation.patterns import pattern

MAX_ROLL = 10_000

_USUAL_DICE = {(2, 12): "2d6", (3, 18): "3d6"}
_WEIGHT = pattern(r",? ?\bweight ?= ?([^ ]*)", re.IGNORECASE)
_TWO_DIGITS = pattern(r"1?d([468])\1")
_TENS_AND_UNITS = pattern(r"d([468])\*10\+d\1")


def as_thrown(named: str, entries: Sequence[RawRow]) -> str:
    """A d66 whose rows begin at 11 is one d6 for the tens and one for the units."""
    digits = _TWO_DIGITS.fullmatch(named)
    if digits and min((entry.roll[0] for entry in entries if entry.roll), default=0) == 11:
        return f"d{digits[1]}*10+d{digits[1]}"
    return named


def needs_a_modifier(entry: RawRow, named: str) -> bool:
    """Whether it is a row such as "0 or less", which the bare dice never reach."""
    if not named or not entry.roll:
        return False
    (low, high), (least, most) = entry.roll, dice.bounds(named)
    return (low == AND_DOWN and high < least) or (high == AND_UP and low > most)


def without_weight(text: str) -> str:
    return _WEIGHT.sub("", text).strip()


def range_of(entry: RawRow, indexed: bool, next_roll: int, named: str) -> tuple[int, int]:
    weights = _WEIGHT.findall(entry.text)
    if indexed and not entry.roll:
        raise TrackerError(
            "it has no roll, though other rows do. Start it with one, as in 3: ogre."
        )
    if indexed and weights:
        raise TrackerError("it has both a roll and a weight. Keep one.")
    if len(weights) > 1 or (weights and not re.fullmatch("0*[1-9][0-9]{0,8}", weights[0])):
        raise TrackerError("a weight is one whole number from 1 up, as in weight=3.")
    low, high = entry.roll or (next_roll, next_roll + int(weights[0] if weights else 1) - 1)
    if high == AND_UP:
        high = dice.bounds(named)[1] if named else low
    if low == AND_DOWN:
        low = dice.bounds(named)[0] if named else min(1, high)
    if (digits := _TENS_AND_UNITS.fullmatch(named)) and high // 10 < high % 10 == int(digits[1]):
        high += 10 - high % 10  # Two d6 cannot show 17 to 20.
    if low > high:
        raise TrackerError(f"the range {low}-{high} runs backwards.")
    if high > MAX_ROLL:
        raise TrackerError(f"it reaches {high:,}. Rolls and total weights stop at {MAX_ROLL:,}.")
    return low, high


def implied_dice(low: int, high: int) -> str:
    if low == 1:
        return f"d{high}"
    if (low, high) not in _USUAL_DICE:
        raise TrackerError(
            f"its rows run from {low} to {high}, which does not say what to roll. "
            "Add the missing rows, or put the dice on a first line, such as 2d4."
        )
    return _USUAL_DICE[low, high]


def check_cover(rows: list[tuple[Row, str]], thrown: str) -> None:
    least, most = dice.bounds(thrown)
    due, previous = least, ""
    for row, where in rows:
        if row.low < least or row.high > most:
            raise TrackerError(f"{where} is outside {thrown}, which gives {least} to {most}.")
        if row.low < due:
            raise TrackerError(f"{where} overlaps {previous}: both cover {row.low}.")
        if row.low > due:
            raise TrackerError(f"there is a gap before {where}: {_missing(due, row.low - 1)}.")
        due, previous = row.high + 1, where
    if due <= most:
        raise TrackerError(f"there is a gap after {previous}: {_missing(due, most)} on {thrown}.")


def _missing(low: int, high: int) -> str:
    return f"no row covers {low}" if low == high else f"no row covers {low}-{high}"
