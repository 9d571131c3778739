"""Time, rests, places and what the party carries."""

from typing import Literal

from msgspec import Struct

from tracker.model.campaign import Rest, Timer
from tracker.model.creature import Creature
from tracker.model.events.base import Changed, CreatureEvent, Event
from tracker.model.intents.time import Evade, PassTime
from tracker.model.pending import AnyPending, Encounter
from tracker.model.refusals import Bar
from tracker.model.treasure import Treasure
from tracker.model.world import Odds, Place, World
from tracker.notation.dice import Roll
from tracker.notation.values import RestKind


class TimePasses(Event, frozen=True):
    asked: PassTime


class JourneyEnded(Event, frozen=True):
    pass


class JourneyHalted(Event, frozen=True):
    left: int


class Mended(Event, frozen=True):
    """All the healing of a long stretch: each creature as it was left, and its gain."""

    gains: tuple[tuple[Creature, int], ...]


class WaitGivenUp(Event, frozen=True):
    pass


class RestBegan(Event, frozen=True):
    kind: RestKind
    resters: tuple[Creature, ...]
    whole_party: bool


class RestBarred(CreatureEvent, frozen=True):
    bar: Bar
    instead_of: RestKind | None = None  # The lesser rest that one given up would have counted as.


class WatchesSet(Event, frozen=True):
    kind: RestKind
    shifts: tuple[tuple[Creature, ...], ...]
    in_the_open: bool


class RestEnded(Event, frozen=True):
    kind: RestKind


class RestBroken(Event, frozen=True):
    kind: RestKind
    lost: int


class RestSetBack(Event, frozen=True):
    kind: RestKind
    longer: int
    counts_as: RestKind | None = None  # What the time before it has earned.


class RestGivenUp(Event, frozen=True):
    kind: RestKind
    after: int | None = None  # How long it had lasted, where that is enough for a lesser rest.
    counts_as: RestKind | None = None


class RestDeserted(Event, frozen=True):
    pass


class DayInterrupted(Event, frozen=True):
    kind: RestKind


class NightBroken(Event, frozen=True):
    kind: RestKind


class DayOfRestEnded(Event, frozen=True):
    rest: Rest
    good: bool
    starts_over: bool


class HitDiceRegained(Changed, frozen=True):
    pass


class HitDiceBurned(CreatureEvent, frozen=True):
    sizes: tuple[int, ...]


class SupplyUsed(CreatureEvent, frozen=True):
    name: str
    left: int


class StaysExhausted(CreatureEvent, frozen=True):
    pass


class Ate(Event, frozen=True):
    stock: dict[str, int]
    alone: Creature | None = None
    hungry: tuple[Creature, ...] = ()


class SupplySet(Event, frozen=True):
    name: str
    left: int | None
    every: int = 0


class SupplyRanOut(Event, frozen=True):
    name: str


class LightChanged(Event, frozen=True):
    name: str
    change: Literal["lit", "relit", "put out", "low", "refilled", "burned out"]
    left: int = 0


class TimerStarted(Event, frozen=True):
    timer: Timer


class TimerCancelled(Event, frozen=True):
    name: str


class TurnOfRestOwed(Event, frozen=True):
    weary: bool


class DayOfRestOwed(Event, frozen=True):
    weary: bool


class ClockSet(Event, frozen=True):
    pass


class CalendarSet(Event, frozen=True):
    pass


class PlaceEntered(Event, frozen=True):
    place: Place


class WorldLoaded(Event, frozen=True):
    world: World
    from_file: bool
    report: tuple[str, ...] = ()


class ChecksSet(Event, frozen=True):
    ask: bool


class CheckRolled(Event, frozen=True):
    odds: Odds
    face: int
    hit: bool


class Watch(Struct, frozen=True):
    awake: tuple[Creature, ...]
    asleep: tuple[Creature, ...]


class EncounterDrawn(Event, frozen=True):
    encounter: Encounter
    watch: Watch | None


class RowDrawn(Event, frozen=True):
    table: str
    total: int
    words: tuple[str | Roll, ...]  # The row's text, with each of its dice rolled.


class TreasureRolled(Event, frozen=True):
    types: tuple[str, ...]
    treasure: Treasure


class OmenTold(Event, frozen=True):
    text: str


class Ignored(Event, frozen=True):
    item: AnyPending


class ReactionRolled(Event, frozen=True):
    roll: Roll
    reaction: str
    speaker: Creature | None


class LoyaltyRolled(CreatureEvent, frozen=True):
    roll: Roll
    score: int
    holds: bool


class EvasionTried(Event, frozen=True):
    asked: Evade
    result: Literal["unseen", "outran", "lost them", "baited", "chased", "trailed", "caught"]
    rolls: tuple[tuple[int, int, int], ...] = ()  # The die, its face, and the most that succeeds.
