"""Stat blocks and character sheets, as the library holds them before they reach the table."""

from typing import Literal

from msgspec import field

from tracker.model.action import Action
from tracker.notation.defences import NO_DEFENCES, Defences
from tracker.notation.text import fold
from tracker.notation.values import (
    Ability,
    Count,
    Experience,
    GameName,
    Modifier,
    Positive,
    RolledDice,
    Written,
)

Figure = Literal["touch", "flat-footed", "sr", "cmb", "cmd", "dc", "perception", "thac0", "bab"]


class Casting(Written, frozen=True):
    """One of a monster's ways of casting, with the spells that it has that way."""

    spells: dict[str, str] = {}  # As a stat block lists them: {"3/day": "fly, sleep (DC 13)"}.
    slots: tuple[Count, ...] = ()  # From level 1 up.
    level: Count = 0  # As a caster.
    ability: Ability | None = None
    dc: Count = 0
    to_hit: Modifier | None = None
    about: str = ""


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
    xp: Experience = 0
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
    casting: tuple[Casting, ...] = ()
    also_called: tuple[str, ...] = ()
    environments: tuple[str, ...] = ()
    languages: str = ""
    alignment: str = ""
    space: str = ""  # With its reach, where the game gives those.
    appearing: str = ""  # How many: "2d4 (6d10 in a lair)".
    treasure: str = ""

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
    xp: Experience = 0
