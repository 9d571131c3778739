"""Places, their odds of an encounter, and the tables that say what turns up."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tracker.model.calendar import TimeOfDay
from tracker.model.monster import Monster
from tracker.notation.durations import MINUTE
from tracker.notation.values import Count, Positive, RolledDice, Sides, Value

Interval = Annotated[int, Meta(ge=MINUTE, le=10**13)]


class Odds(Value, frozen=True):
    """`chance`-in-`die`, every so many seconds. A chance of 0 means no checks."""

    chance: Count = 0
    die: Sides = 6
    every: Interval = 600
    table: str = ""
    at: TimeOfDay | None = None  # A daily check, which no rest or change of place puts off.

    def __str__(self) -> str:
        return f"{self.chance}-in-{self.die}"


class Place(Value, frozen=True):
    name: str
    day: Odds
    night: Odds
    resting_day: Odds
    resting_night: Odds
    distance: RolledDice = "2d6*10"
    outdoors: bool = False  # Daylight reaches it, and nobody counts dungeon turns.
    yards: bool = False  # Its distances are in yards, and otherwise in feet.
    surprise_distance: RolledDice | None = None  # Where either side is surprised.
    afloat: bool = False
    board: bool = False  # Meals are to be had here, so the party's own stock is spared.
    daily: tuple[str, ...] = ()  # Tables that are drawn from at each dawn.
    marching: tuple[str, ...] = ()  # And those for each day of travel, as it sets out.

    @property
    def tables(self) -> list[str]:
        """All that it draws from."""
        times = (self.day, self.night, self.resting_day, self.resting_night)
        checked = (odds.table for odds in times if odds.chance or odds.table)
        return [*checked, *self.daily, *self.marching]

    @property
    def calmed(self) -> "Place":
        """With no checks and no draws, so that nothing turns up."""
        calm = Odds()
        unchecked = replace(self, day=calm, night=calm, resting_day=calm, resting_night=calm)
        return replace(unchecked, daily=(), marching=())

    def odds(self, night: bool, resting: bool) -> Odds:
        if resting:
            return self.resting_night if night else self.resting_day
        return self.night if night else self.day


class Band(Value, frozen=True):
    """Some creatures of one kind."""

    monster: str  # Its id among the campaign's monsters.
    count: RolledDice = "1"
    hidden: bool = False
    ally: bool = False
    hit_points: tuple[Positive, ...] = ()  # One for each creature, as far as they go.


class Row(Value, frozen=True):
    """Creatures, a call to another table, or with neither only its words."""

    low: int
    high: int
    text: str
    bands: tuple[Band, ...] = ()
    table: str = ""
    remark: str = ""  # What the text says of its creatures, beyond who and how many.

    @property
    def rolls(self) -> str:
        return f"{self.low}-{self.high}" if self.high > self.low else str(self.low)


class Table(Value, frozen=True):
    """Rows that cover every total of `dice` exactly once."""

    name: str
    dice: RolledDice
    rows: tuple[Row, ...]
    by_level: dict[int, str] = {}  # From this party level on, use that table instead.

    @property
    def tables(self) -> list[str]:
        """Those that it can call."""
        return [*self.by_level.values(), *(row.table for row in self.rows if row.table)]


class World(Value, frozen=True):
    """Places and tables under their names in lower case, and the monsters that they bring."""

    places: dict[str, Place] = {}
    tables: dict[str, Table] = {}
    monsters: dict[str, Monster] = {}
