"""Anything that a creature can do or has: an attack, a breath, a spell, a trait."""

from typing import Annotated, Literal

from msgspec import Meta

from tracker.model.definition import Definition, RollModifier, Step
from tracker.notation.damage import Damage
from tracker.notation.saves import Save
from tracker.notation.values import (
    Count,
    Formula,
    GameName,
    Modifier,
    Positive,
    RolledDice,
    Sum,
    Written,
)

Defended = Literal["ac", "touch", "cmd"]
Kind = Literal["action", "bonus", "swift", "move", "free", "reaction", "legendary", "lair", "trait"]
Cue = Literal["own-start", "own-end", "other-start", "other-end", "falls"]
Immunity = Literal["saved", "all"]
INDEFINITE = "indefinite"  # For `lasts`: until something ends it.
SELF = "self"  # For `range`.
TWO_HANDED = "two-handed"  # Among `qualities`.
OR = " | "  # Between the attacks that one roll of a routine may be.


class Action(Written, frozen=True):
    """With both `to_hit` and `save`, the save follows a hit.

    A formula in braces, in any of its texts, is worked out for whoever takes it: `{slot+5}d6`.
    """

    name: str
    kind: Kind = "action"

    # What it costs.
    recharge: Annotated[int, Meta(ge=0, le=6)] = 0  # The lowest d6 face that brings it back.
    uses: Count = 0  # 0 is without limit.
    back: Literal["dawn", "short", "long", "turn", "never"] = "dawn"  # When the uses return.
    cooldown: str = ""  # How long until it can be taken again.
    cost: Positive = 1  # In legendary actions; or for any other kind, in uses.
    pool: bool = False  # It heals a hit point for each use that it spends.
    spends: str = ""  # The ability whose uses it takes, if not the one of its own name.

    # Whom it reaches. There is no map, so these guide the GM and limit nothing.
    range: str = ""
    area: str = ""
    targets: Formula = ""  # How many, if more than one.
    for_allies: bool = False  # With nobody named, it reaches all on its taker's side.
    cue: Cue | None = None  # The moment at which it comes due by itself, as an aura does.
    only_if: tuple[str, ...] = ()  # Circumstances, as for a modifier: "other:grappled".
    weakest_first: Literal["hp", "level"] | None = None

    # What is rolled.
    routine: tuple[str, ...] = ()  # A multiattack's attacks, by name, one entry for each roll.
    casts: str = ""  # A spell, written as in a list of them.
    chance: Annotated[int, Meta(ge=1, le=100)] = 100  # Of its working at all.
    times: Formula = ""  # So many rays or darts, which go round the targets.
    to_hit: Modifier | None = None
    bonus: Sum = ""  # A formula for `to_hit`.
    further: tuple[Modifier, ...] = ()  # The bonuses of more attacks with it, in the same action.
    attack: Literal["melee", "ranged"] | None = None  # With the caster's own bonus.
    ranged: bool = False
    against: Defended = "ac"
    damage: tuple[Damage, ...] = ()
    half_on_miss: bool = False
    adds_to_a_hit: bool = False  # So a critical hit doubles its dice, as with a smite.
    qualities: tuple[str, ...] = ()  # Of its hits: "magic", "spell", "silver".
    save: Save | None = None
    dc: Sum = ""  # For each of its saves that has none, in place of the spell DC.
    against_what: tuple[str, ...] = ()  # What else its save is against, such as "poison".
    save_modifiers: tuple[RollModifier, ...] = ()  # Its targets have these for its save.
    against_one: tuple[str, ...] = ()  # More of the same, when it has a single target.
    immunity: Immunity | None = None  # Who is then safe from this creature's use of it for a day.
    ignores_sr: bool = False
    caster_level: Count = 0  # Against spell resistance, if that is not its own level.
    cast_at: Count = 0  # The level of spell that it counts as, against being dispelled.
    heal: Formula = ""  # Rolled once, for all targets.
    rolls: dict[str, RolledDice] = {}  # Thrown once, as variables for its steps.

    # What it brings.
    inflicts: str = ""  # The condition that a failed save brings.
    on_hit: tuple[Step, ...] = ()  # With no roll to hit, on every target.
    on_failure: tuple[Step, ...] = ()  # In place of `inflicts`.
    on_success: tuple[Step, ...] = ()
    harmful: bool = False  # It waits to be applied, though it has no attack, damage or save.
    effect: Definition | None = None  # Of its own name: a trait's own, or else its targets'.
    summons: str = ""
    slots_back: Formula = ""  # The levels of spent slots that its taker may choose to regain.
    highest_slot: Count = 9  # Among those.
    lasts: str = ""  # Also for what it gives, unless a step says otherwise.
    concentration: bool = False
    repeats: bool = False  # It can be taken again, for nothing, while it lasts.
    later: "Action | None" = None  # What can be done in its place while it lasts.

    about: str = ""  # A reminder of whatever the rest does not say.
    text: str = ""  # As the book has it.
    unread: tuple[str, ...] = ()  # What an import found in that text, and did not understand.

    @property
    def harms(self) -> bool:
        is_attack = self.to_hit is not None or self.attack or self.routine
        return bool(is_attack or self.damage or self.save or self.harmful)

    @property
    def steps(self) -> tuple[Step, ...]:
        return (*self.on_hit, *self.on_failure, *self.on_success)

    @property
    def choices(self) -> tuple[str, ...]:
        """The attacks that its routine can make in place of the usual ones."""
        return tuple(dict.fromkeys(name for entry in self.routine for name in entry.split(OR)[1:]))

    @property
    def has_mechanics(self) -> bool:
        brings = self.on_hit or self.heal or self.effect or self.summons or self.later or self.casts
        return self.harms or self.pool or bool(brings)


class Spell(Action, frozen=True):
    game: GameName = "5e"
    level: Annotated[int, Meta(ge=0, le=20)] = 0
    school: str = ""
    classes: tuple[str, ...] = ()
    levels: dict[str, Count] = {}  # For the classes that have it at another level.
    time: str = ""  # To cast it, where that is longer than its `kind` says.
    components: str = ""
    ritual: bool = False
    also_called: tuple[str, ...] = ()
