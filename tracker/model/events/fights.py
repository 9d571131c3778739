"""The turn order, attacks and saves."""

from tracker.model.action import Action, Defended
from tracker.model.creature import Creature
from tracker.model.definition import Lift
from tracker.model.effect import Effect
from tracker.model.events.base import CreatureEvent, Event
from tracker.model.events.rolls import D20, Part
from tracker.model.pending import AnyPending, BrokenRest, Outcome
from tracker.notation.dice import Roll
from tracker.notation.saves import Save
from tracker.notation.values import Value


class FightBegan(Event, frozen=True):
    pass


class FightHasBegun(Event, frozen=True):
    """It was asked for again before the first turn had ended."""


class FightEnded(Event, frozen=True):
    rounds: int
    length: int
    beaten: tuple[tuple[str, int], ...]  # The kind and XP of each.
    party_size: int
    standing: tuple[Creature, ...]


class GaveUp(Event, frozen=True):
    """Foes who are said to have fled or yielded after the fight has ended."""

    beaten: tuple[tuple[str, int], ...]


class RestCanResume(Event, frozen=True):
    broken: BrokenRest


class InitiativeRolled(Event, frozen=True):
    groups: tuple[tuple[int, tuple[Creature, ...]], ...]  # Each score, and who shares it.
    modified: tuple[tuple[Creature, D20], ...] = ()  # The rolls that effects had a part in.


class InitiativeEntered(CreatureEvent, frozen=True):
    score: int


class MovedInOrder(CreatureEvent, frozen=True):
    beside: Creature
    after: bool


class TurnBegan(CreatureEvent, frozen=True):
    round: int


class TurnStartedEarly(Event, frozen=True):
    """The events before this one are the start of a turn that players have been shown."""


class TurnEndedEarly(CreatureEvent, frozen=True):
    pass


class NobodyToAct(Event, frozen=True):
    round: int


class MoraleRolled(Event, frozen=True):
    roll: Roll
    scores: dict[str, int]  # By kind.
    lowest: int  # That the dice can show. With such a score, a creature never stands.

    def breaks(self, kind: str) -> bool:
        return self.scores[kind] < self.roll.total or self.scores[kind] <= self.lowest


class FellDue(Event, frozen=True):
    item: AnyPending
    owner: Creature | None = None


class Dropped(Event, frozen=True):
    """Something that was waiting will not be dealt with."""

    item: AnyPending


class ActionDefined(CreatureEvent, frozen=True):
    action: Action


class ActionTaken(CreatureEvent, frozen=True):
    name: str
    thrown: dict[str, int]


class SpellCast(CreatureEvent, frozen=True):
    name: str
    level: int  # 0 where it is the spell's own.


class SecondSlotSpent(CreatureEvent, frozen=True):
    pass


class Lingering(Value, frozen=True):
    """A spell or an affliction, and how hard it is to end."""

    name: str
    effects: tuple[Effect, ...]
    strength: int | None  # None if it is not known.


class NotLifted(CreatureEvent, frozen=True):
    lift: Lift
    left: tuple[Lingering, ...]  # Empty if it had nothing of the kind.


class Reminded(Event, frozen=True):
    """Of what an action leaves to the GM."""

    text: str


class AlreadyImmune(CreatureEvent, frozen=True):
    action: str


class Countered(Event, frozen=True):
    outcome: Outcome | None  # None if no spell was waiting.


class Deflected(CreatureEvent, frozen=True):
    amount: int | None  # None if no attack on it was waiting.


class NobodyAffected(Event, frozen=True):
    action: str


class ChanceRolled(CreatureEvent, frozen=True):
    action: str
    face: int
    chance: int


class ActionCued(CreatureEvent, frozen=True):
    """The moment for an aura or the like has come, if anyone is near enough."""

    action: Action
    at: Creature | None


class AttackRolled(CreatureEvent, frozen=True):
    action: str
    target: Creature
    roll: D20
    needed: int | None
    against: Defended
    hit: bool
    confirming_face: int | None = None
    miss_chance: tuple[int, int] | None = None  # In a hundred, and the face of the d100.
    crit: bool = False
    damage: tuple[tuple[int, str], ...] = ()
    extras: tuple[Part, ...] = ()  # What effects added to the damage.


class HitWithoutRoll(CreatureEvent, frozen=True):
    action: str
    target: Creature
    causes: tuple[str, ...]
    damage: tuple[tuple[int, str], ...]


class SpellResisted(CreatureEvent, frozen=True):
    roll: D20
    resistance: int
    resisted: bool


class OptionsLeft(CreatureEvent, frozen=True):
    """A routine allows these too, but has no roll for them."""

    names: tuple[str, ...]


class SaveRolled(CreatureEvent, frozen=True):
    save: Save
    roll: D20 | None
    needed: int
    saved: bool
    failed_by: tuple[str, ...] = ()  # The effects that left it no roll.
    guessed: bool = False


class SkillRolled(CreatureEvent, frozen=True):
    skill: str
    roll: D20 | None
    dc: int | None
    passed: bool | None
    failed_by: tuple[str, ...] = ()
    rolls_under: bool = False


class Noticed(Event, frozen=True):
    """Each creature with its passive score."""

    alert: tuple[tuple[Creature, int], ...]
    unaware: tuple[tuple[Creature, int], ...]


class HitLeftOut(CreatureEvent, frozen=True):
    number: int
    ac: int | None  # That it does not reach. With none, the GM skipped it.


class TurnLost(CreatureEvent, frozen=True):
    cause: str


class TurnRevisited(CreatureEvent, frozen=True):
    round: int


class LegendaryActionsLeft(CreatureEvent, frozen=True):
    left: int


class OutcomeWaits(Event, frozen=True):
    pass


class SavesOverruled(Event, frozen=True):
    saved: tuple[Creature, ...]


class OutcomeApplied(Event, frozen=True):
    outcome: Outcome


class ResistedTooLate(Event, frozen=True):
    pass


class DiceRolled(Event, frozen=True):
    roll: Roll
    in_the_open: bool
    who: Creature | None


class Noted(Event, frozen=True):
    text: str
    in_the_open: bool
