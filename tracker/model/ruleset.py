"""The parts that every rule set is made of. The shipped TOML files explain each key."""

from typing import Annotated, Literal

from msgspec import Meta

from tracker.model.definition import Definition
from tracker.model.mechanics import CharacterClass, Mechanics
from tracker.notation.durations import DAY, seconds
from tracker.notation.values import (
    Ability,
    Activity,
    Count,
    Formula,
    GameName,
    Length,
    Modifier,
    Positive,
    RestKind,
    Sum,
    Written,
)

DESCENDING_FROM = 19  # An ascending AC and its descending one add up to this.


class Recovery(Written, frozen=True):
    """Hit points that time alone brings back."""

    every: Length
    amount: Formula
    during: Literal["rest", "light", "any"] = "any"
    at_least: Sum = "0"
    unbroken: bool = False
    restarts_on_damage: bool = False
    from_hp: Count | None = None
    below_hp: Count | None = None

    def applies_at(self, hp: int) -> bool:
        above = self.from_hp is None or hp >= self.from_hp
        return above and (self.below_hp is None or hp < self.below_hp)

    def counts_during(self, activity: Activity) -> bool:
        return self.during in ("any", activity) or activity == "rest"


class PoolRule(Written, frozen=True):
    size: Formula | None = None
    never_above: str | None = None
    vital: bool = False
    takes_crits: bool = False
    builds: tuple[str, ...] = ()
    may_use: tuple[Ability, ...] | None = None
    recovery: dict[str, Recovery] = {}


class HealthRule(Written, frozen=True):
    pools: dict[str, PoolRule]
    damage_order: tuple[str, ...]
    heal_order: tuple[str, ...]
    class_hp: Literal["includes", "raised", "on-top", "ignored"] = "includes"
    first_die_full: bool = False
    new_maximum_keeps: Literal["hp", "damage"] = "hp"
    split_monsters: bool = False
    injured_below: Count = 0


class DeathSaves(Written, frozen=True):
    dc: Positive
    successes: Positive
    failures: Positive
    wakes_after_hours: Formula
    massive_damage: bool = True


class Bleeding(Written, frozen=True):
    dc: Positive
    dead_at: Sum
    loses: Positive = 1


class Exhaustion(Written, frozen=True):
    kills: Positive
    halves_maximum: Positive | None = None


class Concentration(Written, frozen=True):
    dc: Sum
    lowest_dc: Count
    save: str
    ended_by: tuple[str, ...] = ()


class Fuel(Written, frozen=True):
    burns: Length
    supply: str
    refills: bool = False


class Meeting(Written, frozen=True):
    """The dice that colour a random encounter."""

    surprise_on: Annotated[int, Meta(ge=0, le=6)]
    reaction: Formula
    reactions: dict[str, Modifier]  # Each word, and the highest total that gives it.
    by_charisma: tuple[Modifier, ...] = ()  # For each score from 0 up. Without it, the modifier.
    sleepers: str = ""  # The condition in which they begin a night attack.
    sleepers_for: Length = "1r"


Percent = Annotated[int, Meta(ge=0, le=100)]
Steps = Annotated[tuple[tuple[Count, Percent], ...], Meta(min_length=1)]  # From so many on: chance.


class Evasion(Written, frozen=True):
    """Getting away from an encounter. Speeds are feet a turn."""

    usual_speed: Positive
    bait_on: Annotated[int, Meta(ge=0, le=6)]
    outdoors: Annotated[tuple[tuple[Count, Steps], ...], Meta(min_length=1)]
    twice_as_fast: Percent
    at_least: Percent
    caught: Percent
    afloat: Steps
    afloat_faster: Percent


class DifficultyRule(Written, frozen=True):
    measure: Literal["xp", "level"]
    steps: dict[str, Annotated[tuple[float, ...], Meta(min_length=1)]] = {}  # Or only a figure.
    crowds: dict[str, float] = {}  # From this many foes on, multiply by that.
    # With this word for what is past them all, each step is a ceiling and no floor.
    above: str = ""
    # With these, a party counts as the first so many of its average level. Outside them, its level
    # counts as one less or one more.
    usual_party: tuple[Positive, Positive] | None = None


class Game(Written, frozen=True):
    name: GameName
    round: Length
    modifiers: Annotated[tuple[Modifier, ...], Meta(min_length=1)]
    proficiency: Sum
    initiative: Formula
    vulnerability: Sum
    damage_types: tuple[str, ...]
    conditions: tuple[str, ...]
    lights: dict[str, Fuel]
    meeting: Meeting
    difficulty: DifficultyRule
    by_side: bool = False
    low_ac_descends: bool = False
    groups: bool = True
    ready_moves: bool = False
    fight_rounds_up_to: Length | None = None
    critical: Literal["dice", "confirm", "none"] = "none"
    resistance_halves: bool = True
    saves: dict[str, Ability | Literal["none"]] = {}
    death_saves: DeathSaves | None = None
    bleeding: Bleeding | None = None
    nonlethal: Recovery | None = None
    exhaustion: Exhaustion | None = None
    concentration: Concentration | None = None
    morale: Formula | None = None
    usual_morale: Count = 7
    rest_after: Length | None = None
    evasion: Evasion | None = None
    animals: tuple[str, ...] = ()


class Days(Written, frozen=True):
    """A rest made of whole days, each ending in a night."""

    night: RestKind
    restart_in_a_row: Positive
    restart_total: Positive
    restart_within: Positive


class RestRule(Written, frozen=True):
    title: str
    length: Length
    wait_after: dict[RestKind, Length] = {}
    once_in: Length | None = None
    needs_hp: bool = False
    survives: Length | None = None
    interruption_adds: Length | None = None
    falls_back_to: RestKind | None = None
    watch: Length | None = None
    days: Days | None = None
    restores: tuple[RestKind, ...] = ()
    ends_drain: bool = False
    hit_dice_back: Sum | None = None
    heal: Formula | None = None
    heal_to: Sum | None = None
    clears_failures: bool = False
    exhaustion_drop: Count = 0
    needs_food: bool = False
    ends_temp_hp: bool = False
    spend_limit: Sum | None = None
    spend_uses: str | None = None
    spend_needs_hp: bool = False

    @property
    def days_needed(self) -> int:
        return seconds(self.length) // DAY


class Rests(Written, frozen=True):
    bloodied: bool = False
    lingering_failures: bool = False
    hit_die_bonus: Sum = "con"
    care_multiplies: Positive = 1
    supplies: dict[str, Count] = {}
    meals: tuple[str, ...] = ()
    recovery: dict[str, Recovery] = {}
    short: RestRule | None = None
    long: RestRule | None = None
    extended: RestRule | None = None

    @property
    def kinds(self) -> dict[RestKind, RestRule]:
        rules: dict[RestKind, RestRule | None]
        rules = {"short": self.short, "long": self.long, "extended": self.extended}
        return {kind: rule for kind, rule in rules.items() if rule}


class RuleSet(Written, frozen=True):
    name: str
    game: Game
    health: HealthRule
    rests: Rests
    about: str = ""
    mechanics: Mechanics = Mechanics()
    effects: dict[str, Definition] = {}
    classes: dict[str, CharacterClass] = {}

    @property
    def rerolls(self) -> bool:
        """Whether initiative is rolled again each round."""
        return self.game.by_side or self.mechanics.reroll_initiative
