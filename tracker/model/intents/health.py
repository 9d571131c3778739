"""Hit points, effects and abilities."""

from tracker.model.effect import Effect
from tracker.model.intents.base import Ids, Intent
from tracker.model.monster import Monster
from tracker.notation.damage import TypedDamage
from tracker.notation.values import Back


class DealDamage(Intent, frozen=True):
    targets: Ids
    damage: TypedDamage
    saved: Ids = ()


class Heal(Intent, frozen=True):
    targets: Ids
    amount: str | None  # Dice. None is all that is missing.


class GiveTemporaryHp(Intent, frozen=True):
    targets: Ids
    amount: str


class RollDeathSave(Intent, frozen=True):
    targets: Ids


class Stabilize(Intent, frozen=True):
    targets: Ids


class ClearFailedSaves(Intent, frozen=True):
    targets: Ids


class GiveCare(Intent, frozen=True):
    targets: Ids


class GiveEffect(Intent, frozen=True):
    targets: Ids
    effect: Effect
    lasts: str = ""  # As it is typed, since it may be dice.


class ClearEffects(Intent, frozen=True):
    targets: Ids
    names: tuple[str, ...]
    exhaustion: bool = False


class Exhaust(Intent, frozen=True):
    targets: Ids
    level: int | None = None  # None is one more.


class DefineFeatures(Intent, frozen=True):
    targets: Ids
    uses: dict[str, int]  # By name. 0 takes one away.
    back: Back | None = None


class UseFeature(Intent, frozen=True):
    who: int
    name: str
    count: int = 1
    regains: tuple[str, ...] = ()  # The slots that it is spent on, after a rest.


class RegainFeature(Intent, frozen=True):
    who: int
    name: str
    count: int = 1


class TakeForm(Intent, frozen=True):
    who: int
    monster: Monster | None  # None is its own.
    by: int | None = None


class Retract(Intent, frozen=True):
    nth: int = 1
