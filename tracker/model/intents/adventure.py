"""Rooms, experience and the purse."""

from tracker.model.adventure import Hoard, LedgerRules, Room, Trap
from tracker.model.intents.base import Ids, Intent, Manner, TurnBound
from tracker.model.intents.time import RollTreasure
from tracker.model.monster import Monster
from tracker.model.treasure import Coin, Item, TreasureTables
from tracker.model.world import Band, World


class WriteRooms(Intent, frozen=True):
    """Add or replace rooms, from a file or by hand. None takes one away."""

    rooms: dict[int, Room | None]
    world: World
    summary: str
    report: tuple[str, ...] = ()
    place: str = ""  # The party is there from now on.


class EnterRoom(Intent, frozen=True):
    room: int  # 0 is out of them all.


class StockRoom(Intent, frozen=True):
    room: int
    bands: tuple[Band, ...]
    monsters: dict[str, Monster]


class DeployRoom(Intent, frozen=True):
    room: int


class SpringTrap(Intent, frozen=True):
    targets: Ids
    trap: Trap
    manner: Manner = Manner()


class ReadAloud(Intent, frozen=True):
    room: int
    text: str
    number: int  # Of the passage, from 1.
    of: int


class SettleFight(TurnBound, frozen=True):
    """End the fight, award its XP, and leave its survivors in their rooms."""

    rules: LedgerRules
    beaten: Ids = ()  # Foes who count, though they stand.
    fled: bool = False  # They have left the table, too.


class AwardXp(Intent, frozen=True):
    targets: Ids
    amount: str
    rules: LedgerRules
    each: bool = False


class SetMilestones(Intent, frozen=True):
    milestones: bool


class FindTreasure(Intent, frozen=True):
    """Roll it, and keep it until it is looted."""

    roll: RollTreasure


class Loot(Intent, frozen=True):
    """Take a hoard, which may be a room's. With none, take what was rolled last."""

    rules: LedgerRules
    hoard: Hoard | None = None
    tables: TreasureTables | None = None
    room: int = 0


class Pay(Intent, frozen=True):
    coins: dict[Coin, int]
    rules: LedgerRules


class PartWith(Intent, frozen=True):
    item: Item
    price: dict[Coin, int] = {}


class Divide(Intent, frozen=True):
    targets: Ids
    rules: LedgerRules


class BeginEvening(Intent, frozen=True):
    title: str
