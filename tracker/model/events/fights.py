"""The turn order, attacks and saves."""

from msgspec import Struct

from tracker.model.creature import Creature
from tracker.model.events.base import CreatureEvent, Event
from tracker.model.intents.fights import Advantage
from tracker.model.pending import AnyPending, BrokenRest, Outcome
from tracker.notation.dice import Roll
from tracker.notation.saves import Save


class D20(Struct, frozen=True):
    face: int  # The one that counts.
    faces: tuple[int, ...]
    advantage: Advantage
    bonus: int

    @property
    def total(self) -> int:
        return self.face + self.bonus


class FightBegan(Event, frozen=True):
    pass


class FightHasBegun(Event, frozen=True):
    """It was asked for again before the first turn had ended."""


class FightEnded(Event, frozen=True):
    rounds: int
    length: int
    beaten: tuple[tuple[str, int], ...]  # The kind and XP of each.
    party_size: int
    standing: tuple[Creature, ...]


class RestCanResume(Event, frozen=True):
    broken: BrokenRest


class InitiativeRolled(Event, frozen=True):
    groups: tuple[tuple[int, tuple[Creature, ...]], ...]  # Each score, and who shares it.


class InitiativeEntered(CreatureEvent, frozen=True):
    score: int


class MovedInOrder(CreatureEvent, frozen=True):
    beside: Creature
    after: bool


class TurnBegan(CreatureEvent, frozen=True):
    round: int


class TurnStartedEarly(Event, frozen=True):
    """The events before this one are the start of a turn that players have been shown."""


class TurnEndedEarly(CreatureEvent, frozen=True):
    pass


class NobodyToAct(Event, frozen=True):
    round: int


class MoraleRolled(Event, frozen=True):
    roll: Roll
    scores: dict[str, int]  # By kind.


class FellDue(Event, frozen=True):
    item: AnyPending
    owner: Creature | None = None


class Dropped(Event, frozen=True):
    """Something that was waiting will not be dealt with."""

    item: AnyPending


class ActionTaken(CreatureEvent, frozen=True):
    name: str


class AttackRolled(CreatureEvent, frozen=True):
    action: str
    target: Creature
    roll: D20
    needed: int | None
    confirming_face: int | None
    hit: bool
    crit: bool = False
    damage: tuple[tuple[int, str], ...] = ()


class OptionsLeft(CreatureEvent, frozen=True):
    """A routine allows these too, but has no roll for them."""

    names: tuple[str, ...]


class SaveRolled(CreatureEvent, frozen=True):
    save: Save
    roll: D20
    saved: bool
    inflicts: str


class OutcomeWaits(Event, frozen=True):
    pass


class SavesOverruled(Event, frozen=True):
    saved: tuple[Creature, ...]


class OutcomeApplied(Event, frozen=True):
    outcome: Outcome


class ResistedTooLate(Event, frozen=True):
    pass


class DiceRolled(Event, frozen=True):
    roll: Roll
    in_the_open: bool
    who: Creature | None


class Noted(Event, frozen=True):
    text: str
    in_the_open: bool
