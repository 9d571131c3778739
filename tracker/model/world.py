"""Places, their odds of an encounter, and the tables that say what turns up."""

from typing import Annotated

from msgspec import Meta

from tracker.model.monster import Monster
from tracker.notation.durations import MINUTE
from tracker.notation.values import Count, RolledDice, Sides, Value

Interval = Annotated[int, Meta(ge=MINUTE, le=10**13)]


class Odds(Value, frozen=True):
    """`chance`-in-`die`, every so many seconds. A chance of 0 means no checks."""

    chance: Count = 0
    die: Sides = 6
    every: Interval = 600
    table: str = ""

    def __str__(self) -> str:
        return f"{self.chance}-in-{self.die}"


class Place(Value, frozen=True):
    name: str
    day: Odds
    night: Odds
    resting_day: Odds
    resting_night: Odds
    distance: RolledDice = "2d6*10"  # In feet.
    outdoors: bool = False  # Daylight reaches it, and nobody counts dungeon turns.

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


class World(Value, frozen=True):
    """Places and tables under their names in lower case, and the monsters that they bring."""

    places: dict[str, Place] = {}
    tables: dict[str, Table] = {}
    monsters: dict[str, Monster] = {}
