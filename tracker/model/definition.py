"""What a condition, a buff or a trait does. Packs and rule files write these."""

from typing import Literal

from tracker.model.steps import Step, Until
from tracker.notation.values import ABILITIES, Count, Formula, Length, Written

# What a modifier can apply to. Those in `NARROWED` may go on after a dot, as in `save.dex`.
SELECTORS = (
    *("attack", "attacks-against", "damage", "ac", "save", "check", "skill", "passive"),
    *("initiative", "death-save", "max-hp", "cmb", "cmd", *ABILITIES),
)
NARROWED = ("save", "check", "skill", "passive")

Mode = Literal[
    "add",
    "advantage",
    "disadvantage",
    "no-advantage",
    "fail",
    "hits",
    "critical",
    "no-critical",
    "critical-from",
    "miss-chance",
    "no-dex",
    "keeps-dex",
    "none-on-save",
    "half-on-failure",
    "set",
    "at-least",
]
Automatic = Literal[
    "everyone",
    "character",
    "monster",
    "down",
    "disabled",
    "staggered",
    "exhaustion",
    "weary",
    "before-acting",
]
Moment = Literal[
    "given",
    "ended",
    "damaged",
    "falling",
    "fell",
    "healed",
    "hit",
    "was-hit",
    "turn-start",
    "turn-end",
    "rested",
    "time",
]


class RollModifier(Written, frozen=True):
    to: tuple[str, ...]
    value: Formula = "0"
    mode: Mode = "add"
    type: str = ""  # Of one type, only the best bonus and the worst penalty count.
    when: tuple[str, ...] = ()  # Circumstances that must all hold. Each may begin with "not ".
    from_count: Count = 0  # Only while the effect's number is within these.
    to_count: Count | None = None
    least: int | None = None  # A floor under its value.
    damage_type: str = ""

    def applies_at(self, count: int) -> bool:
        return self.from_count <= count and (self.to_count is None or count <= self.to_count)


class Trigger(Written, frozen=True):
    on: Moment
    do: tuple[Step, ...]
    when: tuple[str, ...] = ()
    every: Length | None = None  # For "time".
    resting: bool = False  # Only unbroken rest counts toward `every`.


class Definition(Written, frozen=True):
    kind: Literal["condition", "trait", "situation"] = "condition"
    about: str = ""
    also_called: tuple[str, ...] = ()
    implies: tuple[str, ...] = ()
    modifiers: tuple[RollModifier, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    resist: str = ""  # These three are written as they are typed: "fire, cold:10".
    immune: str = ""
    vuln: str = ""
    immune_to: tuple[str, ...] = ()  # Conditions.
    absorbs: tuple[str, ...] = ()  # Damage types that heal it.

    automatic: tuple[Automatic, ...] = ()  # Who has it without being given it.
    situational: bool = False  # Off until the GM says that it applies.
    aura: bool = False  # The GM may say that it applies to its bearer's allies too.
    once: bool = False  # It adds to only the first hit of an action.
    rider: bool = False  # A hit gains the damage and save of the stat block's trait of this name.

    incapacitates: bool = False
    no_attacks: bool = False
    no_reactions: bool = False
    loses_turn: bool = False
    beaten: bool = False  # For morale, it counts as down.
    at_zero: Literal["up", "dying", "dead"] | None = (
        None  # In place of the game's own rule for 0 HP.
    )

    lasts: str = ""  # Unless it is given with a duration.
    until: Until | None = None
    ends_with_source: bool = False  # When that is incapacitated or gone.
    ended_by: tuple[str, ...] = ()  # Effects that end it, or that switch a trait off.
    used_up: bool = False  # The first d20 roll that it changes ends it.
    counter: bool = False
    again: str = ""  # What it becomes when it is given a second time.
