"""Stat blocks and character sheets, as the library holds them before they reach the table."""

from typing import Annotated, Literal

from msgspec import Meta, field

from tracker.model.steps import Step
from tracker.notation.damage import Damage
from tracker.notation.defences import NO_DEFENCES, Defences
from tracker.notation.saves import Save
from tracker.notation.text import fold
from tracker.notation.values import (
    Ability,
    Count,
    GameName,
    Modifier,
    Positive,
    RolledDice,
    Written,
)

Defended = Literal["ac", "touch", "cmd"]
Figure = Literal["touch", "flat-footed", "sr", "cmb", "cmd", "dc", "perception", "thac0"]


class Action(Written, frozen=True):
    """Anything that a stat block names. With both `to_hit` and `save`, the save follows a hit."""

    name: str
    kind: Literal["action", "bonus", "reaction", "legendary", "lair", "trait"] = "action"
    to_hit: Modifier | None = None
    damage: tuple[Damage, ...] = ()
    save: Save | None = None
    qualities: tuple[str, ...] = ()  # Of its hits: "magic", "spell", "silver".
    recharge: Annotated[int, Meta(ge=0, le=6)] = 0  # The lowest d6 face that brings it back.
    uses: Count = 0  # 0 is without limit.
    back: Literal["dawn", "short", "long"] = "dawn"  # When the uses return.
    cost: Positive = 1  # In legendary actions.
    routine: tuple[str, ...] = ()  # A multiattack's attacks, by name, one entry for each roll.
    inflicts: str = ""  # The condition that a failed save brings.
    text: str = ""
    ranged: bool = False
    against: Defended = "ac"
    further: tuple[Modifier, ...] = ()  # The bonuses of more attacks with it, in the same action.
    on_hit: tuple[Step, ...] = ()  # With no roll to hit, on every target.
    on_failure: tuple[Step, ...] = ()  # In place of `inflicts`.
    against_what: tuple[str, ...] = ()  # What else its save is against, such as "poison".
    rolls: dict[str, RolledDice] = {}  # Thrown once, as variables for its steps.
    spends: str = ""  # The ability whose uses it takes, if not the one of its own name.


class Regeneration(Written, frozen=True):
    amount: Positive
    stopped_by: tuple[str, ...] = ()  # Damage types that switch it off for a turn.
    from_zero: bool = False  # As a troll: it dies only on starting a turn at 0 HP without it.


class Monster(Written, frozen=True):
    name: str
    hp: Positive
    game: GameName = "5e"
    hit_dice: RolledDice = ""  # Dice for rolled HP, with their bonus.
    ac: Modifier | None = None  # Ascending, in every game.
    initiative_bonus: Modifier = field(default=0, name="bonus")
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
    skills: dict[str, Modifier] = {}
    figures: dict[Figure, Modifier] = {}

    @property
    def id(self) -> str:
        return monster_id(self.game, self.name)


def monster_id(game: str, name: str) -> str:
    """The same in every pack, library and campaign, whatever the monster's figures: `5e:goblin`."""
    return f"{game}:{fold(name)}"


class Sheet(Written, frozen=True):
    """A character as a file gives it. What the file lacks is None or empty."""

    name: str
    max_hp: Positive | None = None
    hp: int | None = None
    ac: Modifier | None = None
    initiative_bonus: Modifier | None = None
    level: Positive | None = None
    hit_dice: dict[int, int] = {}  # Sides to count.
    scores: dict[Ability, Count] = {}
    saves: dict[str, Modifier] = {}
    defences: Defences = NO_DEFENCES
    note: str = ""
    classes: str = ""  # As it is typed: "fighter 3/wizard 2".
    figures: dict[Figure, Modifier] = {}
    player: str = ""
