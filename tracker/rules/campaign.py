"""The whole state of a game. Times are seconds since the campaign began."""

from typing import Literal

from tracker.rules.calendar import Calendar, day_number, time_of_day
from tracker.rules.creature import Creature
from tracker.rules.durations import MINUTE, seconds
from tracker.rules.monster import Monster, Save
from tracker.rules.ruleset import RuleSet
from tracker.rules.values import Activity, RestKind, Value
from tracker.rules.world import Band, Place, Table


class Shown(Value, frozen=True):
    """The last turn that players could see."""

    round: int
    now: int
    who: int | None = None


class Combat(Value, frozen=True):
    began: int
    round: int
    shown: Shown
    active: int | None = None
    fresh: bool = False  # No turn has ended yet.
    begun: tuple[int, ...] = ()  # Those whose turns have started and not ended.
    resume_at: int | None = None  # Who follows the place that the active creature left; 0: nobody.
    fallen: tuple[tuple[str, int], ...] = ()  # Kind and XP of beaten foes that left the table.
    morale_checks: int = 0
    ticked: tuple[int, ...] = ()  # Those who have had this round's start-of-turn rolls.


class Encounter(Value, frozen=True):
    text: str
    table: str
    bands: tuple[Band, ...] = ()  # With their counts rolled. None makes it an omen.
    distance: int = 0
    party_surprised: bool = False
    foes_surprised: bool = False
    reaction: str = ""


class Question(Value, frozen=True):
    """Something that has stopped the clock."""

    kind: Literal["check", "encounter", "timer", "light", "dying"]
    text: str
    who: int | None = None
    encounter: Encounter | None = None


class Reminder(Value, frozen=True):
    """Something that is due in a fight. It waits in view and blocks nothing."""

    kind: Literal["death", "concentration", "save", "morale", "notice"]
    text: str
    at: int
    who: int | None = None
    save: Save | None = None
    condition: str = ""


class Hit(Value, frozen=True):
    """Damage that has been rolled for one target."""

    target: int
    parts: tuple[tuple[int, str], ...]  # Amount and type.
    qualities: tuple[str, ...] = ()
    crit: bool = False
    saved: bool = False  # It takes half of the parts that allow a save, or none.
    on_save: tuple[Literal["all", "half", "none"], ...] = ()  # For each part. Without it, half.


class Offer(Value, frozen=True):
    """An attack that has been rolled and waits for the GM to apply it."""

    text: str
    hits: tuple[Hit, ...]
    public: str = ""  # What players read once it is applied.


class Step(Value, frozen=True):
    """Time that the GM asked for and that has not all passed."""

    until: int
    activity: Activity
    to_rest_end: bool = False
    everyone: bool = False  # Those in the middle of a rest take part too.
    by_turns: bool = False  # The party is exploring, and not just letting time go by.


class Rest(Value, frozen=True):
    kind: RestKind
    began: int  # For a rest of whole days, when the current day began.
    ends: int  # Likewise.
    resters: tuple[int, ...]
    earners: tuple[int, ...]  # The resters who will get its benefit.
    unfed: tuple[int, ...] = ()
    strain: int = 0
    days: str = ""  # G for each good day and X for each interrupted one, since it last started.
    spoiled: bool = False  # Today is interrupted.
    sleepers: tuple[int, ...] | None = None  # Who will get tonight's rest, once it has begun.


class Broken(Value, frozen=True):
    """A rest that was interrupted, and can be started again."""

    kind: RestKind
    resters: tuple[int, ...]
    lost: int
    unfed: tuple[int, ...] = ()


class Spending(Value, frozen=True):
    """Hit Dice spent since a rest ended, by each character who may spend them."""

    kind: RestKind
    spent: dict[int, int]


class Light(Value, frozen=True):
    name: str
    kind: str
    left: int  # When it was last lit or put out.
    ends: int | None = None  # None while it is out.


class Timer(Value, frozen=True):
    name: str
    due: int
    every: int = 0
    supply: bool = False  # It quietly uses up one of the supply of this name.


class Campaign(Value, frozen=True):
    rules: RuleSet
    seed: int
    thrown: int = 0
    now: int = 0
    calendar: Calendar = Calendar()
    creatures: dict[int, Creature] = {}
    order: tuple[int, ...] = ()
    last_id: int = 0
    blocks: dict[str, Monster] = {}
    prepared: dict[str, tuple[Band, ...]] = {}
    combat: Combat | None = None
    reminders: tuple[Reminder, ...] = ()
    offer: Offer | None = None
    questions: tuple[Question, ...] = ()
    step: Step | None = None
    activity: Activity = "light"
    rest: Rest | None = None
    broken: Broken | None = None
    spending: Spending | None = None
    watches: tuple[tuple[int, ...], ...] = ()  # The GM's own rota. Without one, it is dealt out.
    places: dict[str, Place] = {}
    tables: dict[str, Table] = {}
    place: str = "dungeon"
    ask_checks: bool = False
    since_check: int = 0
    toil: int = 0  # Exploring since the last whole turn of rest.
    repose: int = 0  # Unbroken rest.
    lights: tuple[Light, ...] = ()
    timers: tuple[Timer, ...] = ()
    supplies: dict[str, int] = {}

    @property
    def moment(self) -> int:
        return self.calendar.origin + self.now

    @property
    def round_length(self) -> int:
        return seconds(self.rules.game.round)

    @property
    def pending(self) -> Question | None:
        return self.questions[0] if self.questions else None

    @property
    def active(self) -> Creature | None:
        return self.creatures.get(self.combat.active or 0) if self.combat else None

    @property
    def table(self) -> list[Creature]:
        return [self.creatures[id] for id in self.order]

    @property
    def party(self) -> list[Creature]:
        """The characters who are alive and not on the bench."""
        return [one for one in self.table if one.pc and not one.benched and not one.dead]

    def present(self, ids: tuple[int, ...]) -> list[Creature]:
        """Those of `ids` who are still on the table and alive."""
        return [one for id in ids if (one := self.creatures.get(id)) and not one.dead]

    def when(self, time: int) -> str:
        """What the clock will read then, with the day unless that is today."""
        moment = self.calendar.origin + time
        if day_number(moment) == day_number(self.moment):
            return time_of_day(moment)
        return f"{time_of_day(moment)} on day {day_number(moment)}"

    def by_when(self, time: int) -> str:
        """The same, rounded up to the minute, so that waiting until then is enough."""
        return self.when(time + -(self.calendar.origin + time) % MINUTE)
