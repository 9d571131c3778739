"""Damage, healing and dying."""

from tracker.commands.arguments import amounts, plain
from tracker.commands.arguments.creatures import Some, any_targets, some_of_them, targets
from tracker.commands.arguments.reading import Missing
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.intents.base import Ids
from tracker.model.intents.health import (
    ClearFailedSaves,
    DealDamage,
    GiveCare,
    GiveTemporaryHp,
    Heal,
    Retract,
    RollDeathSave,
    Stabilize,
)
from tracker.model.pending import DeathSaveDue
from tracker.notation.damage import TypedDamage
from tracker.rules.draft import MOST_DEEDS

command = Topic("Hit points")


@command(
    "dmg",
    "Deal damage, with one roll for all. half= names those who saved.",
    "dmg g1-4 8d6 fire half=g2",
    "damage",
    exact_dice=True,
)
def dmg(
    context: Context,
    ids: Ids = targets(living=True),
    damage: TypedDamage = amounts.damage(
        "AMOUNT [TYPE] [AMOUNT TYPE...] [crit] [magic|silver|nonlethal]"
    ),
    half: Some = some_of_them("half", "[half=TARGETS]"),
) -> DealDamage:
    if not damage.parts:
        raise Missing("an amount")
    return DealDamage(ids, damage, who_saved(context.state, half, ids))


def who_saved(state: Campaign, half: Some, struck: Ids) -> Ids:
    if half == "all":
        return struck
    named, among = state.present(half or ()), set(struck)
    if stray := next((creature for creature in named if creature.id not in among), None):
        raise TrackerError(f"half= names {stray.name}, who is not among the targets.")
    return half or ()


@command("heal", "Heal, with one roll for all.", "heal Rollo 2d4+2", exact_dice=True)
def heal(
    context: Context,
    ids: Ids = targets(living=True),
    amount: str = amounts.formula("AMOUNT|full", "an amount", lambda _: ["full"]),
) -> Heal:
    return Heal(ids, None if amount.lower() in ("full", "max") else amount)


@command("temp", "Give temporary HP. The higher figure stands.", "temp Rollo 8", exact_dice=True)
def temp(
    context: Context,
    ids: Ids = targets(living=True),
    amount: str = amounts.formula("AMOUNT", "an amount"),
) -> GiveTemporaryHp:
    return GiveTemporaryHp(ids, amount)


def _named_or_due(context: Context, ids: Ids) -> Ids:
    if ids:
        return ids
    due = context.first_due(lambda item: isinstance(item, DeathSaveDue))
    if not due or not due.owner:
        raise Missing("someone to act on")
    return (due.owner,)


@command(
    "deathsave",
    "Roll a death save, or Pathfinder's check to stabilise.",
    "deathsave Rollo rolled=14",
)
def deathsave(context: Context, ids: Ids = any_targets()) -> RollDeathSave:
    return RollDeathSave(_named_or_due(context, ids))


@command("stabilize", "Stop someone dying.", "stabilize Rollo", "stabilise")
def stabilize(context: Context, ids: Ids = any_targets()) -> Stabilize:
    return Stabilize(_named_or_due(context, ids))


@command("restore", "A restoration spell: lingering failed saves clear.", "restore Rollo")
def restore(context: Context, ids: Ids = targets(living=True)) -> ClearFailedSaves:
    return ClearFailedSaves(ids)


@command("care", "Long-term care, through the next spell of rest.", "care Rollo")
def care(context: Context, ids: Ids = targets(living=True)) -> GiveCare:
    return GiveCare(ids)


@command(
    "retract", "Reverse the last hit, healing or condition alone, or the Nth last.", "retract 2"
)
def retract(
    context: Context, nth: int | None = plain.count("[N]", "The number", 1, MOST_DEEDS)
) -> Retract:
    return Retract(nth or 1)
