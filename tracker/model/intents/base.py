"""What every intent has."""

from typing import ClassVar

from msgspec import Struct

Ids = tuple[int, ...]


class Intent(Struct, frozen=True):
    # It is meant for this turn or this question, and is refused once someone else has moved on.
    turn_bound: ClassVar[bool] = False


class TurnBound(Intent, frozen=True):
    turn_bound = True
