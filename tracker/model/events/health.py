"""Hit points, effects and abilities."""

from typing import Literal

from msgspec import Struct

from tracker.model.creature import Feature
from tracker.model.effect import Effect
from tracker.model.events.base import Changed, CreatureEvent, Event
from tracker.model.events.rolls import D20
from tracker.model.ruleset import Recovery
from tracker.notation.dice import Roll
from tracker.notation.values import Ability, RestKind


class DamageTaken(Struct, frozen=True):
    """One type of damage on its way through a save and the defences."""

    type: str
    rolled: int
    after_save: int
    after_resistance: int
    dealt: int
    immune: bool = False
    resisted: bool = False
    vulnerable: bool = False
    by_save: bool = True  # Whether it was a save that cut it before its defences.
    worn: dict[int, int] = {}  # What each effect that wears out has stopped, by its id.


class DamageRolled(Event, frozen=True):
    roll: Roll


class Damaged(Changed, frozen=True):
    taken: tuple[DamageTaken, ...]
    crit: bool
    nonlethal: bool
    aftermath: Literal["knocked out", "massive", "failed save"] | None
    source: Effect | None
    overflow: int = 0  # Past 0 HP.
    tags: frozenset[str] = frozenset()  # Its types and qualities.


class Unhurtable(CreatureEvent, frozen=True):
    """It is dead already, or a lair."""


class Healed(Changed, frozen=True):
    """Healing of any kind is one of its subclasses."""


class Cured(Healed, frozen=True):
    roll: Roll
    when_injured: int | None  # What it came to, where each die counted 1.
    at_most: int | None = None  # Or where each die counted its highest.


class HealedByRest(Healed, frozen=True):
    kind: RestKind


class HealedByTime(Healed, frozen=True):
    rule: Recovery
    roll: Roll
    raised_to: int


class HealedByHitDie(Healed, frozen=True):
    sides: int
    face: int
    bonus: int


class HealedByEffect(Healed, frozen=True):
    roll: Roll


class Regenerated(Healed, frozen=True):
    amount: int


class CameRound(Healed, frozen=True):
    natural_20: bool


class RegenerationStopped(Changed, frozen=True):
    pass


class NonlethalHealed(Changed, frozen=True):
    pass


class TemporaryHpGiven(CreatureEvent, frozen=True):
    roll: Roll
    kept_higher: bool


class TemporaryHpEnded(Changed, frozen=True):
    pass


class DeathSaveRolled(Changed, frozen=True):
    roll: D20
    succeeded: bool
    count: int


class StabiliseRolled(Changed, frozen=True):
    roll: D20 | None
    failed_by: tuple[str, ...]
    dc: int


class Tended(Changed, frozen=True):
    pass


class WakingSet(CreatureEvent, frozen=True):
    pass


class FailedSavesCleared(Changed, frozen=True):
    by_rest: bool


class ExhaustionChanged(Changed, frozen=True):
    pass


class EffectGiven(Changed, frozen=True):
    effect: Effect


class EffectResisted(CreatureEvent, frozen=True):
    name: str


class EffectsEnded(Changed, frozen=True):
    effects: tuple[Effect, ...]
    with_concentration: bool


class EffectCountedDown(CreatureEvent, frozen=True):
    effect: Effect


class EffectStays(CreatureEvent, frozen=True):
    name: str


class FeatureDefined(CreatureEvent, frozen=True):
    feature: Feature


class FeatureUsed(CreatureEvent, frozen=True):
    feature: Feature
    count: int  # Below zero where uses came back.


class FeaturesRestored(CreatureEvent, frozen=True):
    names: tuple[str, ...]


class RechargeRolled(CreatureEvent, frozen=True):
    names: tuple[str, ...]
    face: int
    recharged: bool


class StepSaid(CreatureEvent, frozen=True):
    name: str
    text: str
    dc: int = 0


class StepTested(CreatureEvent, frozen=True):
    name: str
    left: Roll
    sign: str
    right: Roll
    passed: bool


class LevelsLost(Changed, frozen=True):
    pass


class ScoresRegained(Changed, frozen=True):
    abilities: tuple[Ability, ...]


class FormChanged(Changed, frozen=True):
    name: str  # Empty for its own.


class Retracted(Changed, frozen=True):
    what: Literal["hit", "healing", "condition"]
