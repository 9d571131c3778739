"""A creature on the table."""

from typing import Literal

from tracker.rules.monster import NO_DEFENCES, Damage, Defences, Save
from tracker.rules.values import Ability, RestKind, Value

Status = Literal["up", "disabled", "dying", "stable", "dead"]
Edge = Literal["start", "end"]
Until = Literal["start", "end", "save", "short", "long", "extended", "rest"]
Back = Literal["short", "long", "extended", "dawn", "turn", "recharge", "never"]

CONCENTRATING = "concentrating"
CARE = "care"


class Pool(Value, frozen=True):
    name: str
    hp: int
    max: int


class HitDice(Value, frozen=True):
    sides: int
    left: int
    max: int


class Feature(Value, frozen=True):
    """A named ability with uses: Rage, a spell slot, a breath weapon."""

    name: str
    left: int
    max: int
    back: Back
    recharge: int = 0


class Point(Value, frozen=True):
    """A place in the turn order: the turn of `who`, or without one, just after that score."""

    score: int | None = None
    who: int | None = None


class Condition(Value, frozen=True):
    name: str
    began: int = 0
    ends: int | None = None
    point: Point | None = None  # Where in its last round it ends, while the fight lasts.
    until: Until | None = None
    who: int | None = None  # Whose turn `until` means.
    armed: bool = False  # That turn has begun, so its end is the one meant.
    rests: int = 1  # How many of the rests in `until` it still needs.
    by: int | None = None  # Whose concentration holds it.
    implied: bool = False  # Concentration that lasts only as long as something hangs on it.
    save: Save | None = None
    edge: Edge = "end"  # When in its bearer's turn the save comes.
    damage: Damage | None = None  # Each round.
    healing: str = ""  # Each round.
    drain: int = 0  # Of the maximum HP.
    losses: dict[Ability, int] = {}
    secret: bool = False
    counted: int = 0  # The round, as a time, in which the order last passed `point`.


class Creature(Value, frozen=True):
    id: int
    name: str
    base_max: int  # Before drains and exhaustion.
    pools: tuple[Pool, ...]  # In the order that damage takes them.
    tag: str = ""
    kind: str = ""  # The name before any number: one kind shares an initiative roll.
    block: str = ""  # Its key in the campaign's stat blocks.
    alias: str = ""  # What players see it called.
    note: str = ""
    pc: bool = False
    ally: bool = False
    hidden: bool = False
    benched: bool = False
    lair: bool = False
    split: bool = False  # A monster that uses the characters' pools.
    ac: int | None = None
    bonus: int | None = None  # None is the Dex modifier.
    initiative: int | None = None
    fixed: bool = False  # Its initiative is never rerolled.
    level: int = 1
    xp: int = 0
    morale: int = 0
    scores: dict[Ability, int] = {}
    saves: dict[str, int] = {}
    defences: Defences = NO_DEFENCES
    sizes: dict[str, int] = {}  # Of the pools that are settled once, such as Body.
    body_die: int = 0
    shelved_max: int = 0  # The maximum from before rules that ignore class HP.
    status: Status = "up"
    temp_hp: int = 0
    nonlethal: int = 0
    exhaustion: int = 0
    successes: int = 0
    failures: int = 0
    wakes: int | None = None
    scorched: bool = False  # Its regeneration is off for a turn.
    hit_dice: tuple[HitDice, ...] = ()
    features: tuple[Feature, ...] = ()
    conditions: tuple[Condition, ...] = ()
    counts: dict[str, int] = {}  # Seconds toward each recovery.
    rested: dict[RestKind, int] = {}  # When each kind of rest last ended.
    ate: int | None = None
    missed_meals: int = 0
    tallied: bool = False  # An earlier fight's summary has counted it as beaten.

    @property
    def hp(self) -> int:
        total = 0
        for pool in self.pools:  # Read so often that sum() and its generator show in a profile.
            total += pool.hp
        return total

    @property
    def max_hp(self) -> int:
        total = 0
        for pool in self.pools:
            total += pool.max
        return total

    @property
    def dead(self) -> bool:
        return self.status == "dead"

    @property
    def down(self) -> bool:
        return self.status in ("dying", "stable", "dead")

    @property
    def foe(self) -> bool:
        return not (self.pc or self.ally or self.lair)

    @property
    def drain(self) -> int:
        return sum(condition.drain for condition in self.conditions)

    @property
    def public_name(self) -> str:
        return self.alias or self.name

    def score(self, ability: Ability) -> int:
        lost = sum(condition.losses.get(ability, 0) for condition in self.conditions)
        return max(0, self.scores.get(ability, 10) - lost)

    def condition(self, name: str) -> Condition | None:
        wanted = name.casefold()
        return next((held for held in self.conditions if held.name.casefold() == wanted), None)
