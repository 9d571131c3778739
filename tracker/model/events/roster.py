"""Creatures that come, change and go."""

from tracker.model.creature import Creature
from tracker.model.events.base import Changed, Event
from tracker.model.intents.roster import Edits
from tracker.model.world import Band


class Arrived(Event, frozen=True):
    creatures: tuple[Creature, ...]
    hp_guessed: bool = False


class Deployed(Event, frozen=True):
    pass


class Prepared(Event, frozen=True):
    name: str
    bands: tuple[Band, ...]


class Edited(Changed, frozen=True):
    edits: Edits


class SheetUpdated(Changed, frozen=True):
    pass


class PoolsChanged(Changed, frozen=True):
    """Its maximum, or the way in which that is divided."""


class PoolsSplit(Changed, frozen=True):
    pass


class LevelledUp(Changed, frozen=True):
    gain: int


class HiddenSet(Changed, frozen=True):
    pass


class BenchSet(Changed, frozen=True):
    pass


class Removed(Event, frozen=True):
    creatures: tuple[Creature, ...]


class RulesSwitched(Event, frozen=True):
    changed: tuple[tuple[str, str], ...]
