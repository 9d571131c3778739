"""A creature on the table."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tracker.model.action import Action
from tracker.model.definition import Definition
from tracker.model.effect import Effect
from tracker.notation.defences import NO_DEFENCES, Defences
from tracker.notation.values import (
    Ability,
    Back,
    Count,
    Experience,
    Modifier,
    RestKind,
    Seconds,
    Sides,
    Value,
)

Side = Literal["pc", "ally", "foe"]
Status = Literal["up", "disabled", "dying", "stable", "dead"]
HitPoints = Annotated[int, Meta(ge=0, le=10**12)]


class Pool(Value, frozen=True):
    name: str
    hp: Annotated[int, Meta(ge=-(10**15), le=10**12)]
    max: HitPoints


class HitDice(Value, frozen=True):
    sides: Sides
    left: Count
    max: Count


class Feature(Value, frozen=True):
    """A named ability with uses: Rage, a spell slot, a breath weapon."""

    name: str
    left: Count
    max: Count
    back: Back
    recharge: int = 0
    short_gives: Count = 0  # Uses that a short rest brings back, where it does not bring all.


class Stats(Value, frozen=True):
    """Its figures as they were entered. `rules.creatures.figures` gives them as they are now."""

    ac: int | None = None  # Ascending, in every game.
    initiative_bonus: Modifier | None = None  # None is the Dex modifier.
    level: Count = 1
    xp: Experience = 0
    morale: Count = 0
    scores: dict[Ability, Count] = {}
    saves: dict[str, int] = {}
    defences: Defences = NO_DEFENCES
    classes: dict[str, Count] = {}  # The level in each, the first class first.
    traits: tuple[str, ...] = ()
    figures: dict[str, int] = {}  # Such as touch AC and passive Perception.
    skills: dict[str, int] = {}
    own_traits: dict[str, Definition] = {}  # Those that its stat block defines for itself.


class Health(Value, frozen=True):
    base_max: HitPoints  # Before drains and exhaustion.
    pools: Annotated[tuple[Pool, ...], Meta(min_length=1)]  # In the order that damage takes them.
    status: Status = "up"
    temp: HitPoints = 0
    temp_from: str = ""  # The effect with which the temporary HP end.
    nonlethal: Annotated[int, Meta(ge=0, le=10**15)] = 0
    exhaustion: Count = 0
    successes: Count = 0
    failures: Count = 0
    wakes: Seconds | None = None
    regeneration_off: bool = False  # Its regeneration is off for a turn.
    waited: dict[str, Seconds] = {}  # Toward each recovery.
    split: bool = False  # A monster that uses the characters' pools.
    sizes: dict[str, HitPoints] = {}  # Of the pools that are settled once, such as Body.
    body_die: Count = 0
    former_max: HitPoints = 0  # The maximum from before rules that ignore class HP.


class Appearance(Value, frozen=True):
    """What players know of it."""

    hidden: bool = False
    alias: str = ""
    label: str = ""  # Its name and number on their screens; empty until they have seen it.


class Initiative(Value, frozen=True):
    score: int | None = None
    fixed: bool = False  # It is never rerolled.
    called: bool = False  # Its player has entered it for this fight.


class Upkeep(Value, frozen=True):
    rested: dict[RestKind, Seconds] = {}  # When each kind of rest last ended.
    ate: Seconds | None = None
    missed_meals: Count = 0


class Spared(Value, frozen=True):
    """Someone whom one of a creature's actions cannot affect for now."""

    action: str
    who: int
    until: Seconds


class TrueForm(Value, frozen=True):
    """What a creature goes back to when it leaves another's shape."""

    stats: Stats
    monster: str
    health: Health
    actions: tuple[Action, ...] = ()
    by_spell: bool = False


class Creature(Value, frozen=True):
    id: int
    name: str
    health: Health
    tag: str = ""
    kind: str = ""  # The name before any number: one kind shares an initiative roll.
    monster: str = ""  # Its id among the campaign's monsters.
    note: str = ""
    side: Side = "foe"
    lair: bool = False
    benched: bool = False
    tallied: bool = False  # An earlier fight's summary has counted it as beaten.
    stats: Stats = Stats()
    appearance: Appearance = Appearance()
    initiative: Initiative = Initiative()
    hit_dice: tuple[HitDice, ...] = ()
    features: tuple[Feature, ...] = ()
    effects: tuple[Effect, ...] = ()
    upkeep: Upkeep = Upkeep()
    actions: tuple[Action, ...] = ()  # Besides those of its stat block and its class.
    spares: tuple[Spared, ...] = ()
    true_form: TrueForm | None = None
    player: str = ""
    retainer: bool = False

    @property
    def hp(self) -> int:
        total = 0
        for pool in self.health.pools:  # Read so often that sum() shows in a profile.
            total += pool.hp
        return total

    @property
    def max_hp(self) -> int:
        total = 0
        for pool in self.health.pools:
            total += pool.max
        return total

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.health.pools

    @property
    def status(self) -> Status:
        return self.health.status

    @property
    def dead(self) -> bool:
        return self.health.status == "dead"

    @property
    def down(self) -> bool:
        return self.health.status in ("dying", "stable", "dead")

    @property
    def takes_turns(self) -> bool:
        return not self.benched and self.health.status != "dead"

    @property
    def pc(self) -> bool:
        return self.side == "pc"

    @property
    def foe(self) -> bool:
        return self.side == "foe" and not self.lair

    @property
    def hidden(self) -> bool:
        return self.appearance.hidden

    @property
    def label(self) -> str:
        """What players call it."""
        return self.appearance.label or self.appearance.alias or self.name

    def effect(self, name: str) -> Effect | None:
        wanted = name.casefold()
        for effect in self.effects:
            if effect.name.casefold() == wanted:
                return effect
        return None

    def feature(self, name: str) -> Feature | None:
        wanted = name.casefold()
        for feature in self.features:
            if feature.name.casefold() == wanted:
                return feature
        return None

    def with_health(self, health: Health) -> "Creature":
        return replace(self, health=health)

    def with_pools(self, pools: tuple[Pool, ...]) -> "Creature":
        return replace(self, health=replace(self.health, pools=pools))

    def with_status(self, status: Status) -> "Creature":
        return replace(self, health=replace(self.health, status=status))

    def with_score(self, score: int | None) -> "Creature":
        return replace(self, initiative=replace(self.initiative, score=score))


def blank_creature(name: str, hp: int = 1) -> Creature:
    """A creature that is not on the table yet."""
    return Creature(0, name, Health(hp, (Pool("hp", hp, hp),)), kind=name)
