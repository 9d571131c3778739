"""What every event has."""

from msgspec import Struct

from tracker.model.creature import Creature
from tracker.model.refusals import Reason


class Event(Struct, frozen=True):
    pass


class CreatureEvent(Event, frozen=True):
    creature: Creature  # As it was just then.


class Changed(Event, frozen=True):
    """A creature as it was, and as it is with all that follows from the change."""

    before: Creature
    after: Creature


class Forced(Event, frozen=True):
    reason: Reason
