"""Why the rules will not do what was asked."""

from typing import Literal

from msgspec import Struct

from tracker.model.creature import Creature, Feature
from tracker.model.pending import AnyPending
from tracker.notation.values import RestKind


class Reason(Struct, frozen=True):
    pass


class Refused(Exception):
    def __init__(self, reason: Reason, can_force: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.can_force = can_force


class NotNow(Reason, frozen=True):
    """Something about the whole table."""

    why: Literal[
        "gone",
        "dealt with",
        "empty table",
        "no fight",
        "already fighting",
        "fight holds time",
        "nobody is up",
        "no foes standing",
        "no outcome",
        "no encounter",
        "no checks here",
        "no evasion",
        "too late to evade",
        "no party",
        "no rest",
        "nothing to resume",
        "nothing to stop",
        "no watches",
        "no split pools",
        "no care",
        "needs verdict",
        "same or benched",
        "ongoing too long",
        "first turn",
        "empty room",
        "foes in doubt",
        "not in a fight",
        "room cleared",
        "room looted",
        "no treasure",
        "cannot afford",
        "too little to share",
        "milestones",
    ]


class Cannot(Reason, frozen=True):
    """Something about one creature."""

    creature: Creature
    why: Literal[
        "down",
        "cannot concentrate",
        "not dying",
        "no death save",
        "not their turn",
        "not waiting",
        "own turn",
        "reacted",
        "no attacks",
        "bench unchanged",
        "no hit dice",
        "too few hit dice",
        "above maximum",
        "gain unknown",
        "watches twice",
        "no save number",
        "no spell dc",
        "own form",
        "secret changes hp",
    ]


class NoFigureToShift(Reason, frozen=True):
    creature: Creature
    key: str


class TriggersLoop(Reason, frozen=True):
    effect: str
    depth: int


class Hindered(Reason, frozen=True):
    """An effect keeps it from acting."""

    creature: Creature
    cause: str


class PastLimit(Reason, frozen=True):
    what: Literal["creatures", "work", "watches"]
    limit: int


class OutOfRange(Reason, frozen=True):
    key: str
    value: int
    highest: int


class NameTaken(Reason, frozen=True):
    name: str


class ClockStopped(Reason, frozen=True):
    question: AnyPending
    holds_time: bool = False  # What was asked for would have moved the clock.


class Immune(Reason, frozen=True):
    creatures: tuple[Creature, ...]
    condition: str


class UnknownDamageType(Reason, frozen=True):
    name: str
    nearest: str


class ResistanceNeedsAmount(Reason, frozen=True):
    type: str


class DifferentAttacks(Reason, frozen=True):
    first: Creature
    other: Creature


class NoSuchFeature(Reason, frozen=True):
    creature: Creature
    name: str


class UsesLeft(Reason, frozen=True):
    """It has too few to spend, or none to regain."""

    creature: Creature
    feature: Feature
    regaining: bool = False


class CannotCast(Reason, frozen=True):
    creature: Creature
    spell: str
    why: Literal["unknown", "too low", "no slot", "totals"]
    level: int = 0
    higher: int = 0  # The lowest level above that at which it has a slot left.


class OutOfSupply(Reason, frozen=True):
    name: str


class NoSuchRest(Reason, frozen=True):
    kind: RestKind


class RestUnderWay(Reason, frozen=True):
    kind: RestKind
    against: Literal["rest", "time", "rules"]


class Bar(Struct, frozen=True):
    """What keeps a character from the benefit of a rest."""

    why: Literal["dead", "too soon", "once only", "no hp"]
    kind: RestKind  # The rest that ended too lately, or else the one that is wanted.
    wait: str = ""
    lifts: int | None = None  # None: time alone does not lift it.


class NobodyWouldBenefit(Reason, frozen=True):
    kind: RestKind
    bars: tuple[tuple[Creature, Bar], ...]


class CannotSpend(Reason, frozen=True):
    creature: Creature
    why: Literal["no rest", "no benefit", "no hp", "allowance", "no supply", "unhurt"]
    rest: RestKind = "short"
    allowance: int = 0
