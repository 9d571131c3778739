"""The turn order, attacks and saves."""

from tracker.model.action import Action, Spell
from tracker.model.intents.base import Ids, Intent, Manner, TurnBound
from tracker.model.monster import Monster
from tracker.notation.damage import TypedDamage
from tracker.notation.saves import Save

Summoned = tuple[tuple[str, Monster], ...]  # How many, as dice, and of what.


class BeginFight(Intent, frozen=True):
    pass


class EndFight(TurnBound, frozen=True):
    pass


class EndTurn(TurnBound, frozen=True):
    who: int | None = None  # Only if it is their turn.
    by_player: bool = False  # So no question of the GM's holds it up.
    whole_side: bool = False  # Of all who share this turn's roll.


class GoBack(TurnBound, frozen=True):
    pass


class HoldTurn(TurnBound, frozen=True):
    """The active creature delays, or readies an action."""

    ready: bool


class StepIn(TurnBound, frozen=True):
    who: int


class SetInitiative(Intent, frozen=True):
    targets: Ids
    score: int | None = None  # None rolls it again.
    by_player: bool = False
    manner: Manner = Manner()


class MoveInOrder(Intent, frozen=True):
    who: int
    beside: int
    after: bool


class UseReaction(Intent, frozen=True):
    targets: Ids


class Surprise(Intent, frozen=True):
    targets: Ids


class CheckMorale(Intent, frozen=True):
    who: Ids = ()  # With none, all the foes who stand.
    bonus: int = 0


class AheadOfTurn(Intent, frozen=True):
    """What a player does in a turn that they see as begun, while a hidden creature is still up."""

    who: int
    turn_time: int  # When that turn will begin.
    intent: Intent


class Attack(Intent, frozen=True):
    attackers: Ids
    targets: Ids
    action: str = ""  # Its name. Without one, the usual action.
    manner: Manner = Manner()
    summoned: Summoned = ()
    totals: tuple[int, ...] = ()  # As for a spell.


class Cast(Intent, frozen=True):
    who: int
    spell: Spell
    targets: Ids = ()
    level: int | None = None
    manner: Manner = Manner()
    totals: tuple[int, ...] = ()  # The damage or healing that the player called out.
    summoned: Summoned = ()
    caster_level: int | None = None
    free: bool = False  # As a ritual, or from a scroll.
    via: str = ""  # The stat block's action that casts it.


class RollSaves(Intent, frozen=True):
    targets: Ids
    save: Save
    damage: TypedDamage = TypedDamage()
    manner: Manner = Manner()


class AnswerSaves(Intent, frozen=True):
    items: Ids
    passed: bool | None = None  # None rolls them.
    manner: Manner = Manner()


class ApplyOutcome(TurnBound, frozen=True):
    saved: Ids | None = None  # Who saved by the table's own dice, in place of the tracker's.
    skipped: tuple[int, ...] = ()  # Hits, by their numbers from 1.
    halved: tuple[int, ...] = ()
    ac: int | None = None  # To judge the attack rolls against anew.
    ac_change: int = 0


class RollChecks(Intent, frozen=True):
    targets: Ids
    skill: str  # Or an ability.
    dc: int | None = None
    manner: Manner = Manner()
    ambush: bool = False  # Those who notice nothing are surprised.


class DefineAction(Intent, frozen=True):
    targets: Ids
    action: Action  # One with nothing to roll takes that of its name away.
    own_bonus: bool = False  # Each one's bonus to hit is worked out from their class.


class Dismiss(TurnBound, frozen=True):
    item: int


class RollDice(Intent, frozen=True):
    formula: str
    in_the_open: bool = False
    who: int | None = None


class Note(Intent, frozen=True):
    text: str
    in_the_open: bool = False
