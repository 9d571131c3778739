"""Time, rests, places and what the party carries."""

from typing import Literal

from tracker.model.calendar import Calendar
from tracker.model.intents.base import Ids, Intent, TurnBound
from tracker.model.treasure import TreasureTables
from tracker.model.world import Place, World
from tracker.notation.values import Activity, RestKind


class PassTime(Intent, frozen=True):
    length: int
    activity: Activity
    by_turns: bool = False
    to_time_of_day: bool = False
    dice: str = ""  # Such as "2d4t", to be rolled in place of its length.
    care: bool = False
    travelling: bool = False


class BeginRest(Intent, frozen=True):
    kind: RestKind
    resters: Ids = ()  # Without any, the whole party.
    unfed: Ids | None = ()  # None is all of them.
    length: int | None = None  # It pauses after so long.
    care: bool = False


class Resume(TurnBound, frozen=True):
    length: int | None = None


class Stop(TurnBound, frozen=True):
    pass


class Interrupt(TurnBound, frozen=True):
    pass


class SpendHitDice(Intent, frozen=True):
    who: int
    count: int = 1
    sides: int | None = None  # Without one, the largest first.
    heal: bool = True


class SetWatches(Intent, frozen=True):
    shifts: tuple[Ids, ...]  # Without any, they are dealt out.


class GoToPlace(Intent, frozen=True):
    key: str
    place: Place | None = None  # Where it is new or changed.
    brings: World = World()  # What it needs that the campaign does not have yet.


class LoadWorld(Intent, frozen=True):
    world: World
    from_file: bool = False
    report: tuple[str, ...] = ()
    brings: World = World()


class SetChecks(Intent, frozen=True):
    ask: bool


class MakeCheck(TurnBound, frozen=True):
    pass


class DrawEncounter(Intent, frozen=True):
    table: str
    brings: World = World()


class DrawRow(Intent, frozen=True):
    table: str
    brings: World = World()


class RollTreasure(Intent, frozen=True):
    types: tuple[str, ...]
    tables: TreasureTables


class Engage(TurnBound, frozen=True):
    count: int | None = None


class Meet(TurnBound, frozen=True):
    count: int | None = None


class RollReaction(Intent, frozen=True):
    speaker: int | None = None
    bonus: int = 0


class Evade(TurnBound, frozen=True):
    speed: int
    their_speed: int
    bonus: int = 0
    bait: Literal["food", "treasure", ""] = ""


class CheckLoyalty(Intent, frozen=True):
    who: Ids
    bonus: int = 0


class Ignore(TurnBound, frozen=True):
    pass


class Redraw(TurnBound, frozen=True):
    pass


class Kindle(Intent, frozen=True):
    kind: str
    length: int | None = None  # For a kind that the game does not know, or a part-used one.


class Relight(Intent, frozen=True):
    name: str


class Douse(Intent, frozen=True):
    names: tuple[str, ...]


class StartTimer(Intent, frozen=True):
    name: str
    length: int
    every: int = 0


class CancelTimer(Intent, frozen=True):
    name: str


class SetSupply(Intent, frozen=True):
    name: str
    left: int | None  # None stops tracking it.
    every: int = 0


class SetClock(Intent, frozen=True):
    moment: int


class SetCalendar(Intent, frozen=True):
    calendar: Calendar
