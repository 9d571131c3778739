"""A condition or other effect on a creature, and how long it lasts."""

from typing import Literal

from tracker.notation.damage import Damage
from tracker.notation.saves import Save
from tracker.notation.values import Ability, Count, RolledDice, Seconds, Value

Edge = Literal["start", "end"]
Until = Literal["start", "end", "save", "short", "long", "extended", "rest"]

# The effects that the rules themselves give and look for.
CONCENTRATING = "concentrating"
CARE = "care"
DELAYING = "delaying"
DRAINED = "drained"
REACTED = "reacted"
READY = "ready"
SURPRISED = "surprised"


class Point(Value, frozen=True):
    """A place in the turn order: the turn of `who`, or without one, just after that score."""

    score: int | None = None
    who: int | None = None


class Duration(Value, frozen=True):
    """It ends at `ends` or at `until`, whichever is first. With neither, the GM ends it."""

    began: Seconds = 0
    ends: Seconds | None = None
    point: Point | None = None  # Where in its last round it ends, while the fight lasts.
    counted: int = 0  # The round, as a time, in which the order last passed `point`.
    until: Until | None = None
    who: int | None = None  # Whose turn `until` means.
    armed: bool = False  # That turn has begun, so its end is the one meant.
    rests: Count = 1  # How many of the rests in `until` it still needs.
    save: Save | None = None
    edge: Edge = "end"  # When in its bearer's turn the save comes.


class Effect(Value, frozen=True):
    name: str
    duration: Duration = Duration()
    by: int | None = None  # Whose concentration holds it.
    implied: bool = False  # Concentration that lasts only as long as something hangs on it.
    secret: bool = False
    damage: Damage | None = None  # Each round.
    healing: RolledDice = ""  # Each round.
    drain: Count = 0  # Of the maximum HP.
    losses: dict[Ability, Count] = {}
