"""Stat blocks and character sheets, as the library holds them before they reach the table."""

from typing import Annotated, Literal

from msgspec import Meta

from tracker.rules.values import Ability, Count, GameName, Modifier, Positive, Written

PHYSICAL = ("bludgeoning", "piercing", "slashing")


class Defence(Written, frozen=True):
    """One resistance, immunity or vulnerability.

    `type` is a damage type, "physical" for the three of weapons, or "all". `unless` and `only` name
    qualities of a blow, such as "magic", "silver", "adamantine" or "spell": any one of `unless`
    gets past it, and it applies only to blows with all of `only`. A resistance with an `amount`
    subtracts that much instead of halving.
    """

    type: str
    amount: Count = 0
    unless: tuple[str, ...] = ()
    only: tuple[str, ...] = ()

    def __str__(self) -> str:
        words = [self.type, str(self.amount or "")]
        words += [f"unless {'/'.join(self.unless)}"] if self.unless else []
        words += [f"if {'+'.join(self.only)}"] if self.only else []
        return " ".join(filter(None, words))


class Defences(Written, frozen=True):
    resist: tuple[Defence, ...] = ()
    immune: tuple[Defence, ...] = ()
    vuln: tuple[Defence, ...] = ()
    conditions: tuple[str, ...] = ()  # That it is immune to.


NO_DEFENCES = Defences()


class Save(Written, frozen=True):
    ability: str  # "dex" and the like, or another game's "fort", "ref" or "will".
    dc: Count
    half: bool = False  # A success takes half the damage instead of none.


class Damage(Written, frozen=True):
    dice: str
    type: str = ""
    save: Save | None = None  # Against this part alone, as for the poison on a bite.


class Action(Written, frozen=True):
    """Anything that a stat block names. With both `to_hit` and `save`, the save follows a hit."""

    name: str
    kind: Literal["action", "bonus", "reaction", "legendary", "lair", "trait"] = "action"
    to_hit: Modifier | None = None
    damage: tuple[Damage, ...] = ()
    save: Save | None = None
    qualities: tuple[str, ...] = ()  # Of its blows: "magic", "spell", "silver".
    recharge: Annotated[int, Meta(ge=0, le=6)] = 0  # The lowest d6 face that brings it back.
    uses: Count = 0  # 0 is without limit.
    back: Literal["dawn", "short", "long"] = "dawn"  # When the uses return.
    cost: Positive = 1  # In legendary actions.
    routine: tuple[str, ...] = ()  # A multiattack's attacks, by name, one entry a blow.
    inflicts: str = ""  # The condition that a failed save brings.
    text: str = ""


class Regeneration(Written, frozen=True):
    amount: Positive
    stopped_by: tuple[str, ...] = ()  # Damage types that switch it off for a turn.
    from_zero: bool = False  # As a troll: it dies only on starting a turn at 0 HP without it.


class Monster(Written, frozen=True):
    name: str
    hp: Positive
    game: GameName = "5e"
    hit_dice: str = ""  # Dice for rolled HP, with their bonus.
    ac: Modifier | None = None  # Ascending, in every game.
    bonus: Modifier = 0  # To initiative.
    scores: dict[Ability, Count] = {}
    saves: dict[str, Modifier] = {}  # Where a save is not the plain modifier.
    cr: str = ""
    xp: Count = 0
    level: Count = 0  # Hit Dice, in the games that rank monsters by them.
    morale: Count = 0
    size: str = ""
    type: str = ""
    speed: str = ""
    senses: str = ""
    defences: Defences = NO_DEFENCES
    actions: tuple[Action, ...] = ()
    legendary_actions: Count = 0
    legendary_resistances: Count = 0
    regeneration: Regeneration | None = None


class Sheet(Written, frozen=True):
    """A character as a file gives it. What the file lacks is None or empty."""

    name: str
    max_hp: Positive | None = None
    hp: int | None = None
    ac: Modifier | None = None
    bonus: Modifier | None = None
    level: Positive | None = None
    hit_dice: dict[int, int] = {}  # Sides to count.
    scores: dict[Ability, Count] = {}
    saves: dict[str, Modifier] = {}
    defences: Defences = NO_DEFENCES
    note: str = ""
