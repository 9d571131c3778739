"""What is to be simulated, and what one go at it comes to. It can all go to another process."""

from typing import Literal

from msgspec import Struct

from tracker.model.action import Spell
from tracker.model.campaign import Campaign

Picks = Literal["random", "weakest", "toughest"]
Slots = Literal["freely", "sparingly", "never"]


class Assumptions(Struct, frozen=True):
    """What the tracker cannot know, and the GM can change."""

    picks: Picks = "random"  # Whom each monster goes for.
    catches: int = 0  # Creatures in an area. 0 goes by its size, and by half of the other side.
    slots: Slots = "freely"  # How characters spend them in a fight.
    finishes: bool = False  # Monsters strike the fallen.


class Kit(Struct, frozen=True):
    """What the fighters know, besides all that is on the table."""

    spells: dict[str, Spell] = {}  # By folded name.
    prepared: dict[int, tuple[str, ...]] = {}  # Each character's spells.
    openers: dict[int, tuple[str, ...]] = {}  # Abilities that each keeps going, such as Rage.
    with_an_ally: tuple[str, ...] = ()  # Traits that count while another of its side is up.
    stands_from: tuple[str, ...] = ()  # Conditions that a creature ends on its own turn.
    after_a_hit: tuple[str, ...] = ()  # How the names begin of actions that can only follow one.


class Job(Struct, frozen=True):
    """One table for the odds, and one for each rule set for the lab."""

    tables: tuple[Campaign, ...]
    kits: tuple[Kit, ...]  # One for each table.
    assumptions: Assumptions
    seed: int
    count: int
    fights: tuple[str, ...] = ()  # Prepared encounters, to deploy.
    days: int = 0  # Of each run of the lab. Without any, it is for the odds.


class Fate(Struct, frozen=True, array_like=True):
    """What one fight did to one character."""

    fell: bool
    died: bool
    hp_lost: int
    slots: int


class Fought(Struct, frozen=True, array_like=True, tag="fight"):
    result: Literal["won", "lost", "undecided"]
    rounds: int
    fates: tuple[Fate, ...]  # Of the party, in order of id.


class Expedition(Struct, frozen=True, array_like=True, tag="run"):
    """One run of the lab, under one rule set."""

    table: int
    fights_won: int
    days: int
    deaths: int
    healing: int  # Hit points restored by spells and abilities.
    hit_dice: int
    rests_broken: int
    days_laid_up: int | None  # None where nobody lived.
    wiped_out: bool
