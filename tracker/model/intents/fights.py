"""The turn order, attacks and saves."""

from typing import Literal

from tracker.model.intents.base import Ids, Intent, TurnBound
from tracker.notation.damage import TypedDamage
from tracker.notation.saves import Save

Advantage = Literal["advantage", "disadvantage"] | None


class BeginFight(Intent, frozen=True):
    pass


class EndFight(TurnBound, frozen=True):
    pass


class EndTurn(TurnBound, frozen=True):
    who: int | None = None  # Only if it is their turn.
    by_player: bool = False  # So no question of the GM's holds it up.


class HoldTurn(TurnBound, frozen=True):
    """The active creature delays, or readies an action."""

    ready: bool


class StepIn(TurnBound, frozen=True):
    who: int


class SetInitiative(Intent, frozen=True):
    targets: Ids
    score: int | None = None  # None rolls it again.
    by_player: bool = False


class MoveInOrder(Intent, frozen=True):
    who: int
    beside: int
    after: bool


class UseReaction(Intent, frozen=True):
    targets: Ids


class Surprise(Intent, frozen=True):
    targets: Ids


class CheckMorale(Intent, frozen=True):
    pass


class AheadOfTurn(Intent, frozen=True):
    """What a player does in a turn that they see as begun, while a hidden creature is still up."""

    who: int
    turn_time: int  # When that turn will begin.
    intent: Intent


class Attack(Intent, frozen=True):
    attackers: Ids
    targets: Ids
    action: str = ""  # Its name. Without one, the usual action.
    advantage: Advantage = None


class RollSaves(Intent, frozen=True):
    targets: Ids
    save: Save
    damage: TypedDamage = TypedDamage()
    advantage: Advantage = None


class AnswerSaves(Intent, frozen=True):
    items: Ids
    passed: bool | None = None  # None rolls them.
    advantage: Advantage = None


class ApplyOutcome(TurnBound, frozen=True):
    saved: Ids | None = None  # Who saved by the table's own dice, in place of the tracker's.


class Dismiss(TurnBound, frozen=True):
    item: int


class RollDice(Intent, frozen=True):
    formula: str
    in_the_open: bool = False
    who: int | None = None


class Note(Intent, frozen=True):
    text: str
    in_the_open: bool = False
