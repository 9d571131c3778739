"""All that waits for someone. It is one list, kept in the order in which it is to be answered."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from tracker.model.action import Immunity
from tracker.model.definition import Step
from tracker.model.effect import Effect, Origin
from tracker.model.world import Band
from tracker.notation.saves import Save
from tracker.notation.values import Count, RestKind, Seconds, Value

CommandName = Literal[
    "apply",
    "check",
    "deathsave",
    "dismiss",
    "engage",
    "heal",
    "ignore",
    "light",
    "morale",
    "reroll",
    "resume",
    "save",
    "spend",
    "stabilize",
    "stop",
]


class Pending(Value, frozen=True, kw_only=True, tag_field="kind"):
    id: int = 0
    since: Seconds = 0
    owner: int | None = None  # The creature that it is about. With none, it is the GM's alone.
    stops_clock: bool = False

    # The commands that answer it, the usual one first.
    answers: ClassVar[tuple[CommandName, ...]]

    @property
    def rank(self) -> tuple[bool, int]:
        """Lower goes first. Items of one rank stay in the order in which they came."""
        return not self.stops_clock, _RANKS.get(type(self), _REMINDER)

    @property
    def is_reminder(self) -> bool:
        """Whether it only waits in view, and is dropped once a round has gone by."""
        return self.rank == (True, _REMINDER)

    @property
    def can_be_dismissed(self) -> bool:
        return self.is_reminder or "dismiss" in self.answers


class Encounter(Pending, frozen=True, tag="encounter"):
    table: str
    omen: str = ""  # Its words, where it has no creatures.
    bands: tuple[Band, ...] = ()  # With their counts rolled.
    distance: int = 0
    party_surprised: bool = False
    foes_surprised: bool = False
    reaction: str = ""
    remark: str = ""  # What else its row says.
    yards: bool = False
    chase: Literal["", "pursued", "caught"] = ""  # Since the party tried to get away.

    answers = ("engage", "ignore", "reroll")


class CheckDue(Pending, frozen=True, tag="check"):
    """An encounter check that the GM rolls."""

    chance: int
    die: int

    answers = ("check",)


class TimerRang(Pending, frozen=True, tag="timer"):
    name: str
    is_a_death: bool = False  # Of the character with this name, while time was passing.

    answers = ("resume", "stop")


class LastLightOut(Pending, frozen=True, tag="light"):
    name: str

    answers = ("light", "resume", "stop")


class DeathSaveDue(Pending, frozen=True, tag="dying"):
    answers = ("deathsave", "stabilize", "heal")


class SaveDue(Pending, frozen=True, tag="save"):
    """A save that ends an effect, or one that keeps it, as for concentration."""

    effect: str
    save: Save | None = None
    keeps: bool = False
    instance: int = 0  # The effect's id. With none, it is for all of that name.

    answers = ("save",)

    def is_for(self, effect: Effect) -> bool:
        return effect.name == self.effect and self.instance in (0, effect.id)


class MoraleDue(Pending, frozen=True, tag="morale"):
    half_down: bool = False

    answers = ("morale",)


Share = Literal["all", "half", "none"]


class HitRoll(Value, frozen=True):
    face: int  # 0 for a hit that needed no roll.
    total: int
    needed: int | None = None
    usual_ac: int | None = None  # The target's at the time, by which a later change is measured.
    tags: tuple[str, ...] = ()
    on: tuple[str, ...] = ()  # What the GM said applies.


class Hit(Value, frozen=True):
    """What has been rolled for one target."""

    target: int
    parts: tuple[tuple[Annotated[int, Meta(ge=0)], str], ...]  # Amount and type.
    qualities: tuple[str, ...] = ()
    crit: bool = False
    saved: bool = False  # It takes half of the parts that allow a save, or none.
    on_save: tuple[Share, ...] = ()  # For each part. Without it, half.
    half_on_failure: bool = False
    is_added_to: bool = False  # A smite has had its critical.
    halved: bool = False  # By the GM, whatever the save.
    attacker: int | None = None
    roll: HitRoll | None = None
    save_roll: tuple[int | None, int] | None = None  # Its total, if it took a die, and the DC.
    on_hit: tuple[Step, ...] = ()
    on_failure: tuple[Step, ...] = ()
    on_success: tuple[Step, ...] = ()
    immunity: tuple[str, Immunity] | None = None  # With the name of the action that gives it.

    @property
    def steps(self) -> tuple[Step, ...]:
        """Those that will be taken, as the save stands."""
        return (*self.on_hit, *(self.on_success if self.saved else self.on_failure))


class SpellPaid(Value, frozen=True):
    """What it takes to counter a spell, and to give back what it cost."""

    who: int
    level: Count
    slot: str = ""


class Outcome(Pending, frozen=True, tag="outcome"):
    """Hits that have been rolled, and wait for the GM to apply them."""

    hits: tuple[Hit, ...]
    action: str = ""  # Without one, it follows a save that the GM called for.
    attackers: tuple[str, ...] = ()  # Their names.
    seen_attackers: tuple[str, ...] = ()  # The labels of those that players can see.
    misses: Count = 0
    variables: dict[str, int] = {}  # What its action threw for its steps.
    unfit: tuple[int, ...] = ()  # Targets of a type that its action is not for.
    caster: int | None = None  # Who is concentrating on it.
    spell: SpellPaid | None = None
    origin: Origin | None = None  # For the effects that it gives.
    reminder: str = ""  # Of what its action leaves to the GM.

    answers = ("apply", "dismiss")

    def with_hit(self, old: Hit, new: Hit) -> Self:
        """By identity, since two hits may be equal."""
        return replace(self, hits=tuple(new if hit is old else hit for hit in self.hits))


class HitDiceToSpend(Pending, frozen=True, tag="hit-dice"):
    rest: RestKind
    spent: dict[int, Count]  # Since the rest ended, by each character who may spend any.

    answers = ("spend",)


class BrokenRest(Pending, frozen=True, tag="broken-rest"):
    """A rest that was interrupted, and can be started again."""

    rest: RestKind
    resters: tuple[int, ...]
    lost: Seconds
    unfed: tuple[int, ...] = ()

    answers = ("resume", "stop")


_REMINDER = 2
_RANKS: dict[type[Pending], int] = {Encounter: 0, Outcome: 1, HitDiceToSpend: 3, BrokenRest: 4}
AnyPending = (
    Encounter
    | CheckDue
    | TimerRang
    | LastLightOut
    | DeathSaveDue
    | SaveDue
    | MoraleDue
    | Outcome
    | HitDiceToSpend
    | BrokenRest
)
