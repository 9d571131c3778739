"""Hit points, effects and abilities."""

from tracker.model.creature import Back
from tracker.model.effect import Effect
from tracker.model.intents.base import Ids, Intent
from tracker.notation.damage import TypedDamage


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
    length: int | None = None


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


class RegainFeature(Intent, frozen=True):
    who: int
    name: str
    count: int = 1
