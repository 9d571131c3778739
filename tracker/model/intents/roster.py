"""Adding, changing and removing creatures."""

from msgspec import Struct

from tracker.model.creature import Side
from tracker.model.intents.base import Ids, Intent
from tracker.model.monster import Monster, Sheet
from tracker.model.ruleset import RuleSet
from tracker.model.world import Band, World
from tracker.notation.defences import Defence
from tracker.notation.hit_dice import Counts
from tracker.notation.values import Ability


class Edits(Struct, frozen=True):
    """Figures to set on a creature. None leaves one as it is."""

    name: str | None = None
    alias: str | None = None
    note: str | None = None
    side: Side | None = None
    initiative: int | None = None
    ac: int | None = None  # Of either kind, in a game that has two.
    descending_ac: int | None = None
    initiative_bonus: int | None = None
    level: int | None = None
    xp: int | None = None
    morale: int | None = None
    scores: dict[Ability, int] = {}
    saves: dict[str, int] = {}
    resist: tuple[Defence, ...] | None = None
    immune: tuple[Defence, ...] | None = None
    vuln: tuple[Defence, ...] | None = None
    immune_to_conditions: tuple[str, ...] | None = None
    hit_dice: Counts | None = None
    hit_dice_left: Counts | int | None = None
    body_die: int | None = None
    sizes: dict[str, int] = {}
    max_hp: int | None = None
    hp: int | None = None
    pools_left: dict[str, int] = {}
    temp: int | None = None
    nonlethal: int | None = None
    exhaustion: int | None = None
    successes: int | None = None
    failures: int | None = None
    drain: int | None = None
    classes: dict[str, int] | None = None  # A level of 0 is whatever the creature's leaves over.
    traits: tuple[str, ...] | None = None
    figures: dict[str, int] = {}
    skills: dict[str, int] = {}
    player: str | None = None
    retainer: bool | None = None
    shifts: dict[str, int] = {}  # By the key that was typed, how far to move a figure.
    typed: tuple[tuple[str, str], ...] = ()  # The GM's own keys and values, for the journal.


class AddCreatures(Intent, frozen=True):
    name: str
    monster: Monster | None = None
    count: str = "1"  # Dice.
    hp: str = ""  # Dice for each one's class HP. Without any, its Hit Dice are rolled.
    hp_is_maximum: bool = False  # It is the finished total, with any Body inside it.
    hidden: bool = False
    edits: Edits = Edits()
    by: int | None = None  # Whose concentration keeps them here.


class AddLair(Intent, frozen=True):
    name: str
    score: int = 20


class ImportSheets(Intent, frozen=True):
    sheets: tuple[Sheet, ...]


class Prepare(Intent, frozen=True):
    """Save an encounter by name, or with no bands forget it."""

    name: str
    bands: tuple[Band, ...] = ()
    monsters: dict[str, Monster] = {}


class Deploy(Intent, frozen=True):
    name: str


class EditCreatures(Intent, frozen=True):
    targets: Ids
    edits: Edits


class Remove(Intent, frozen=True):
    targets: Ids


class SetHidden(Intent, frozen=True):
    targets: Ids
    hidden: bool


class SetBenched(Intent, frozen=True):
    targets: Ids
    benched: bool


class SplitPools(Intent, frozen=True):
    targets: Ids


class LevelUp(Intent, frozen=True):
    targets: Ids
    gain: int | None = None
    sides: int | None = None


class SwitchRules(Intent, frozen=True):
    rules: RuleSet
    changed: tuple[tuple[str, str], ...] = ()  # Keys and values, where it is only a house rule.
    world: World | None = None  # The places and tables that come with another game.
