"""What happens to rooms, experience and the purse."""

from msgspec import Struct

from tracker.model.adventure import Room
from tracker.model.creature import Creature
from tracker.model.events.base import Event
from tracker.model.treasure import Coin, Item, Treasure
from tracker.model.world import Odds


class RoomsWritten(Event, frozen=True):
    summary: str
    report: tuple[str, ...]


class RoomEntered(Event, frozen=True):
    room: Room | None  # As it was before.


class RoomStocked(Event, frozen=True):
    room: Room


class StayedBehind(Event, frozen=True):
    room: Room
    creatures: tuple[Creature, ...]


class DeadLeft(Event, frozen=True):
    creatures: tuple[Creature, ...]


class NotBrought(Event, frozen=True):
    """A fight begins without the room's own creatures."""

    room: Room


class TriggerRolled(Event, frozen=True):
    creature: Creature
    odds: Odds
    face: int


class StillHere(Event, frozen=True):
    creatures: tuple[Creature, ...]
    on_the_table_already: bool = False


class PassageRead(Event, frozen=True):
    text: str
    number: int
    of: int


class Award(Struct, frozen=True):
    creature: Creature  # With it.
    gained: int
    percent: int = 0  # For their prime requisite.
    lost: int = 0  # Past the most that they may have.
    reached: int = 0  # The level that it brings within reach.


class XpAwarded(Event, frozen=True):
    awards: tuple[Award, ...]
    for_gold: bool = False


class MilestonesSet(Event, frozen=True):
    milestones: bool


class Looted(Event, frozen=True):
    treasure: Treasure


class Paid(Event, frozen=True):
    coins: dict[Coin, int]


class PartedWith(Event, frozen=True):
    item: Item
    price: dict[Coin, int]


class Divided(Event, frozen=True):
    shares: tuple[tuple[Creature, dict[Coin, int]], ...]


class EveningBegan(Event, frozen=True):
    title: str
