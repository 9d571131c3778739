"""Tests of two formulas, such as `d20 <= str_score`."""

import operator
import re

from tracker.errors import TrackerError
from tracker.notation.text import quoted

_SIGNS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}


def read(text: str) -> tuple[str, str, str]:
    """The left side, the sign and the right side."""
    parts = re.split("(<=|>=|!=|=|<|>)", text.replace("==", "="))
    if len(parts) != 3:
        raise TrackerError(
            f'{quoted(text)} is not a test. Compare with < <= = != >= or >, as in "d20 >= 10".'
        )
    return parts[0].strip(), parts[1], parts[2].strip()


def holds(left: int, sign: str, right: int) -> bool:
    return bool(_SIGNS[sign](left, right))
