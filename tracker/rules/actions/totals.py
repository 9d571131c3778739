"""The totals that a player calls out, in place of an action's dice."""

from msgspec.structs import replace

from tracker.model.action import Action
from tracker.model.creature import Creature
from tracker.model.definition import Step, every_step
from tracker.model.refusals import CannotCast, Refused
from tracker.notation import dice
from tracker.rules.actions import spelling_out


def with_totals(creature: Creature, action: Action, totals: tuple[int, ...], count: int) -> Action:
    """With the player's figures in place of its dice: one hit, or one dart, on each target."""
    if _are_hits(action, totals) and (action.times or action.further):
        return replace(action, times=str(len(totals)), further=())
    if action.damage:
        amounts = _shared_out(totals, [dice.average(part.dice) for part in action.damage])
        if len(amounts) == len(action.damage):
            pairs = zip(action.damage, amounts, strict=True)
            parts = tuple(replace(part, dice=str(amount)) for part, amount in pairs)
            times = str(count) if action.times else ""
            return replace(action, damage=parts, times=times, further=())
    elif len(totals) <= len(action.rolls) and not action.heal:
        called_out = dict(zip(action.rolls, map(str, totals), strict=False))
        return replace(action, rolls=action.rolls | called_out)
    elif len(totals) == 1:
        total = str(totals[0])
        if action.heal:
            return replace(action, heal=total)

        def called(step: Step) -> Step:
            return replace(
                step,
                damage=step.damage and total,
                heal=step.heal and total,
                temp=step.temp and total,
            )

        if any(step.damage or step.heal or step.temp for step in every_step(action.steps)):
            return spelling_out.with_each_step(action, called)
    raise Refused(CannotCast(creature, action.name, "totals", len(action.damage)))


def _are_hits(action: Action, totals: tuple[int, ...]) -> bool:
    """Several figures for one type of damage are one for each hit."""
    return len(action.damage) == 1 and len(totals) > 1


def for_hit(action: Action, totals: tuple[int, ...], number: int) -> Action:
    if not _are_hits(action, totals):
        return action
    total = totals[number % len(totals)]
    return replace(action, damage=(replace(action.damage[0], dice=str(total)),))


def _shared_out(totals: tuple[int, ...], weights: list[int]) -> list[int]:
    """One total for damage of several types is shared as their dice would share it."""
    if len(totals) > 1:
        return list(totals)
    later = [totals[0] * weight // max(1, sum(weights)) for weight in weights[1:]]
    return [totals[0] - sum(later), *later]
