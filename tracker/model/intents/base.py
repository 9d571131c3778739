"""What every intent has."""

from typing import ClassVar, Literal

from msgspec import Struct

Ids = tuple[int, ...]


class Intent(Struct, frozen=True):
    # It is meant for this turn or this question, and is refused once someone else has moved on.
    turn_bound: ClassVar[bool] = False


class TurnBound(Intent, frozen=True):
    turn_bound = True


WILLING = "willing"  # For `on`: those on its source's side fail the save by choice.
CRITICAL = "critical"  # For `on`: the hit that a smite adds to was one.
GROUP = "group"  # For `on`: a single target counts as one of several.


class Manner(Struct, frozen=True):
    """What the GM says about a roll, beyond what the tracker knows."""

    advantage: Literal["advantage", "disadvantage"] | None = None
    bonus: int = 0
    distance: Literal["near", "far", ""] = ""
    on: tuple[str, ...] = ()  # Situations and traits that apply.
    off: tuple[str, ...] = ()  # Effects to leave out.
