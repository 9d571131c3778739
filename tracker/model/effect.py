"""A condition or other effect on a creature, and how long it lasts."""

from typing import Literal

from tracker.model.action import Action
from tracker.model.definition import Definition, RollModifier, Until
from tracker.notation.damage import Damage
from tracker.notation.defences import NO_DEFENCES, Defences
from tracker.notation.saves import Save
from tracker.notation.values import Ability, Count, RolledDice, Seconds, Value

Edge = Literal["start", "end"]

# The effects that the commands of the same names give, and that the rules look for.
CONCENTRATING = "concentrating"
CARE = "care"
DELAYING = "delaying"
DRAINED = "drained"
EXHAUSTION = "exhaustion"
REACTED = "reacted"
READY = "ready"
RECHARGING = "recharging"
SUMMONED = "summoned"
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


class Origin(Value, frozen=True):
    """The casting of a spell that lasts, which is what a dispelling goes by."""

    name: str
    level: Count
    caster_level: Count
    caster: int


class Effect(Value, frozen=True):
    """One instance. It also does whatever the rules' definition of its name does."""

    name: str
    duration: Duration = Duration()
    id: int = 0
    by: int | None = None  # Whose concentration holds it.
    source: int | None = None
    count: Count = 0  # A counter's figure, a class's level, or a poison's DC.
    escape: Count = 0  # The DC of the check that ends it.
    implied: bool = False  # Concentration that lasts only as long as something hangs on it.
    secret: bool = False
    damage: Damage | None = None  # Each round.
    healing: RolledDice = ""  # Each round.
    drain: Count = 0  # Of the maximum HP.
    losses: dict[Ability, Count] = {}
    modifiers: tuple[RollModifier, ...] = ()
    defences: Defences = NO_DEFENCES
    fragile: bool = False  # Damage ends it.
    ends_on_attack: bool = False
    is_spell: bool = False  # So saves against it are against magic.
    origin: Origin | None = None
    is_grip: bool = False  # It comes of holding its source, and not of being held.
    part_of: str = ""  # Another effect from the same source, with which it ends.
    holds: Literal["form", "presence"] | None = None  # What its bearer loses when it ends.
    definition: Definition | None = None  # In place of the rules' own for its name.
    spell: str = ""  # What a concentration is on.
    grants: Action | None = None  # What its bearer can do while it lasts.

    @property
    def heals(self) -> bool:
        """With no duration to end it, what it took from a score comes back with rest."""
        return self.duration.ends is None and not self.duration.until
