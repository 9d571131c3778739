"""Spending and regaining Hit Dice."""

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature, HitDice
from tracker.model.events.health import HealedByHitDie
from tracker.model.events.time import HitDiceBurned, HitDiceRegained, SupplyUsed
from tracker.model.intents.time import SpendHitDice
from tracker.model.pending import HitDiceToSpend
from tracker.model.refusals import Cannot, CannotSpend, Refused
from tracker.rules import supplies
from tracker.rules.creatures import figures
from tracker.rules.draft import Draft, handles
from tracker.rules.health import healing


def left(creature: Creature) -> int:
    return sum(size.left for size in creature.hit_dice)


def topped_up(held: tuple[HitDice, ...], count: int) -> tuple[HitDice, ...]:
    """The same dice with `count` of them back, the largest first."""
    sizes = []
    for size in held:
        back = min(count, size.max - size.left)
        count -= back
        sizes.append(replace(size, left=size.left + back))
    return tuple(sizes)


def regain(draft: Draft, creature: Creature, count: int) -> None:
    held = topped_up(creature.hit_dice, count)
    if held != creature.hit_dice:
        draft.update_with(replace(creature, hit_dice=held), HitDiceRegained)


def allowance(state: State, creature: Creature) -> int:
    """How many more dice this rest lets it spend, had it enough."""
    window = state.first_pending(HitDiceToSpend)
    if not window or creature.id not in window.spent:
        return 0
    limit = state.rules.rests.kinds[window.rest].spend_limit or "0"
    return max(0, figures.figure(state.rules, creature, limit) - window.spent[creature.id])


def spendable(state: State, creature: Creature) -> int:
    return min(allowance(state, creature), left(creature))


def obstacle(state: State, creature: Creature) -> CannotSpend | None:
    """Why it cannot spend a die to heal, or would gain nothing."""
    unhurt = CannotSpend(creature, "unhurt") if creature.hp >= creature.max_hp else None
    return _forbidden(state, creature, 1) or unhurt


def anyone_can_spend(state: State) -> bool:
    window = state.first_pending(HitDiceToSpend)
    spenders = state.present(window.spent) if window else []
    return any(left(spender) and not obstacle(state, spender) for spender in spenders)


def _forbidden(state: State, creature: Creature, count: int) -> CannotSpend | None:
    window = state.first_pending(HitDiceToSpend)
    if not window:
        return CannotSpend(creature, "no rest")
    rule = state.rules.rests.kinds[window.rest]
    if creature.id not in window.spent:
        return CannotSpend(creature, "no benefit", window.rest)
    if creature.dead or (rule.spend_needs_hp and creature.down):
        return CannotSpend(creature, "no hp")
    if (more := allowance(state, creature)) < count:
        return CannotSpend(creature, "allowance", window.rest, more)
    is_first = not window.spent[creature.id]
    if is_first and rule.spend_uses and state.supplies.get(rule.spend_uses) == 0:
        return CannotSpend(creature, "no supply", window.rest)
    return None


def _take(draft: Draft, id: int, sides: int | None) -> int:
    held = draft[id].hit_dice
    taken = next(size for size in held if size.left and sides in (None, size.sides))
    held = tuple(replace(size, left=size.left - 1) if size is taken else size for size in held)
    draft.update(replace(draft[id], hit_dice=held))
    return taken.sides


@handles
def spend(draft: Draft, intent: SpendHitDice) -> None:
    creature, count, sides = draft[intent.who], intent.count, intent.sides
    if creature.dead:
        raise Refused(Cannot(creature, "down"))
    if not creature.hit_dice:
        raise Refused(Cannot(creature, "no hit dice"))
    if sum(size.left for size in creature.hit_dice if sides in (None, size.sides)) < count:
        raise Refused(Cannot(creature, "too few hit dice"))
    if intent.heal:
        _heal_with(draft, creature, count, sides)
    else:  # On a spell or an item, at any time.
        sizes = tuple(_take(draft, creature.id, sides) for _ in range(count))
        draft.emit(HitDiceBurned(draft[creature.id], sizes))


def _heal_with(draft: Draft, creature: Creature, count: int, sides: int | None) -> None:
    rules, id = draft.rules, creature.id
    if reason := _forbidden(draft, creature, count):
        draft.refuse(reason)
    bonus = figures.figure(rules, creature, rules.rests.hit_die_bonus)
    for _ in range(count):
        size = _take(draft, id, sides)
        face = draft.roller.face(size)
        after = healing.healed(
            rules, draft[id], max(face + bonus, rules.mechanics.least_from_hit_die)
        )
        draft.update_with(after, HealedByHitDie, size, face, bonus)
    if window := draft.first_pending(HitDiceToSpend):
        supply = rules.rests.kinds[window.rest].spend_uses
        if supply and not window.spent.get(id) and supplies.take(draft, supply):
            draft.emit(SupplyUsed(creature, supply, draft.supplies[supply]))
        draft.amend_pending(
            replace(window, spent=window.spent | {id: window.spent.get(id, 0) + count})
        )
