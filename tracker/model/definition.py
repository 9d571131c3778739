"""What a condition, a buff or a trait does, and the steps that triggers and actions take."""

from collections.abc import Iterable, Iterator
from typing import Literal

from tracker.notation.saves import Save
from tracker.notation.values import (
    ABILITIES,
    Ability,
    Count,
    Formula,
    Length,
    Positive,
    RestKind,
    Written,
)

# What a modifier can apply to. Those in `NARROWED` may go on after a dot, as in `save.dex`.
SELECTORS = (
    *("attack", "attacks-against", "damage", "ac", "save", "check", "skill", "passive"),
    *("initiative", "death-save", "max-hp", "touch", "cmb", "cmd", "morale", "spell-dc"),
    "caster-level",
    *ABILITIES,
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
    "times",
    "set",
    "at-least",
    "base",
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
Until = Literal["start", "end", "save", "short", "long", "extended", "rest"]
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
    "cast",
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
    qualities: tuple[str, ...] = ()  # That it gives to the damage, such as "magic".

    def applies_at(self, count: int) -> bool:
        return self.from_count <= count and (self.to_count is None or count <= self.to_count)


class Lift(Written, frozen=True):
    """Ends the effects of one kind that are weak enough, and names the rest."""

    kind: str  # "spell"; or what an effect's own saves are against, such as "poison".
    by: Literal["level", "caster level"] = "level"  # A spell's strength. Any other's is its DC.
    up_to: Formula = ""  # The greatest strength that it ends. Without one, it ends all.
    only_one: bool = False  # The strongest that it can.
    dc_from: Count = 0  # With a spell's strength added, the DC of a check to end it.


class Restore(Written, frozen=True):
    """Gives lost points back to the score that has lost most."""

    points: Formula = ""  # Without it, all.
    every_score: bool = False
    lost_to: str = ""  # An effect. Without it, any that has no length of its own.


class Step(Written, frozen=True):
    """Its keys are carried out in the order in which they stand here."""

    to: Literal["subject", "other"] = "subject"  # The other one is the attacker, or the source.
    use: str = ""  # An ability to spend. With none of it left, the step is skipped.
    regain: str = ""  # An ability to get back, if any of it is spent.
    uses: Formula = ""  # How many of it come back, if not all.
    let: dict[str, Formula] = {}  # Variables for this step and later ones.
    say: str = ""  # Without a save, a `dc` is worked out and said after it.

    stay_at: Formula = ""  # Only on "falling": the hit leaves it with these HP.
    damage: Formula = ""
    type: str = ""
    revive: Formula = ""  # The dead come back with these HP.
    heal: Formula = ""
    temp: Formula = ""
    lose_levels: Count = 0
    leaves_xp: Literal["halfway", "least"] = "halfway"  # Within the level that is left.
    rest: RestKind | None = None  # It gains what this rest gives.
    deflect: Formula = ""  # Taken off the worst attack on it that is waiting.
    restore: Restore | None = None
    lift: Lift | None = None
    end: str = ""
    counter: Literal["spell", "spell but not slot"] | None = None  # What the waiting one loses.

    give: str = ""
    effect: "Definition | None" = None  # What that does, in place of what the rules say.
    count: Formula = ""  # The effect's own number. A counter goes up or down by it.
    drain: Formula = ""  # Of the maximum HP.
    lose: dict[Ability, Formula] = {}
    each_round: Formula = ""  # Damage of `type`, while the effect lasts.
    lasts: str = ""
    until: Until | None = None
    whose: Literal["subject", "other"] = "subject"  # The turn that `until` means.
    save_ends: Save | None = None
    escape: Count | Formula = 0  # The DC of the check that ends it.
    ends_on_damage: bool = False
    ends_on_attack: bool = False  # Or on any other harm that its bearer tries, or a spell.
    concentration: bool = False  # It ends with the giver's.
    outlasts: bool = False  # It ends neither with the action's own duration nor with the giver.
    # An effect of its own, or else of its source's, that it ends with, as do `temp` HP.
    part_of: str = ""  # Without that effect, nothing is given.

    status: Literal["dying", "stable", "dead"] | None = None
    one_of: tuple["Step", ...] = ()  # A table, from which one row is drawn.
    weight: Positive = 1  # As such a row.

    test: str = ""  # Such as "d20 <= str_score".
    save: str = ""
    dc: Formula = "0"  # 0 is the creature's own number, in a game that has those.
    passed: tuple["Step", ...] = ()
    failed: tuple["Step", ...] = ()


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
    immune_to_spells: tuple[str, ...] = ()  # Conditions, where a spell gives them.
    absorbs: tuple[str, ...] = ()  # Damage types that heal it.
    wears_out: bool = False  # Its defences stop only as much damage as its number, if it has one.

    automatic: tuple[Automatic, ...] = ()  # Who has it without being given it.
    situational: bool = False  # Off until the GM says that it applies.
    aura: bool = False  # The GM may say that it applies to its bearer's allies too.
    once: bool = False  # It adds to only the first hit of an action.
    rider: bool = False  # A hit gains the damage and save of the stat block's trait of this name.

    incapacitates: bool = False
    no_attacks: bool = False
    no_reactions: bool = False
    no_spells: bool = False
    no_speech: bool = False  # So no spells that need words.
    no_healing: bool = False
    most_healing: bool = False  # The dice of a cure come to their highest.
    needs_no_food: bool = False
    loses_turn: bool = False
    hostile: bool = False  # It is met with the worst reaction.
    beaten: bool = False  # For morale, it counts as down.
    at_zero: Literal["up", "dying", "dead"] | None = None  # In place of the game's rule for 0 HP.

    lasts: str = ""  # Unless it is given with a duration.
    until: Until | None = None
    ends_with_source: bool = False  # When that is incapacitated or gone.
    ended_by: tuple[str, ...] = ()  # Effects that end it, or that switch a trait off.
    used_up: bool = False  # The first d20 roll that it changes ends it.
    counter: bool = False
    # Each hit that its miss chance turns aside takes 1 off it, and so does a miss by at most this.
    decoy: Count | None = None
    again: str = ""  # What it becomes when it is given a second time.


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from every_step((*step.one_of, *step.passed, *step.failed))
