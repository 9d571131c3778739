"""Spending and regaining Hit Dice."""

from msgspec.structs import replace

from tracker.rules import healing, stats, supplies
from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature, HitDice
from tracker.rules.draft import Draft
from tracker.rules.errors import TrackerError
from tracker.rules.text import counted


def left(creature: Creature) -> int:
    return sum(size.left for size in creature.hit_dice)


def summary(creature: Creature) -> str:
    return ", ".join(f"{size.left}/{size.max} d{size.sides}" for size in creature.hit_dice)


def topped_up(held: tuple[HitDice, ...], count: int) -> tuple[HitDice, ...]:
    """With `count` dice back, the largest first."""
    sizes = []
    for size in held:
        back = min(count, size.max - size.left)
        count -= back
        sizes.append(replace(size, left=size.left + back))
    return tuple(sizes)


def regain(draft: Draft, id: int, count: int) -> None:
    before = draft[id]
    after = draft.change(id, hit_dice=topped_up(before.hit_dice, count))
    if left(after) != left(before):
        draft.tell_of(after, f"Hit Dice {left(before)} → {left(after)}.")


def allowance(state: Campaign, creature: Creature) -> int:
    """How many more dice this rest lets it spend, had it enough."""
    window = state.spending
    if not window or creature.id not in window.spent:
        return 0
    limit = state.rules.rests.kinds[window.kind].spend_limit or "0"
    return max(0, stats.figure(state.rules, creature, limit) - window.spent[creature.id])


def spendable(state: Campaign, creature: Creature) -> int:
    return min(allowance(state, creature), left(creature))


def obstacle(state: Campaign, creature: Creature, count: int = 1) -> str:
    """Why it cannot spend these dice to heal, or would gain nothing; empty if it can."""
    unhurt = "is at full HP" if creature.hp >= creature.max_hp else ""
    return _forbidden(state, creature, count) or unhurt


def _forbidden(state: Campaign, creature: Creature, count: int) -> str:
    window = state.spending
    if not window:
        return "can spend Hit Dice only when a rest has just ended"
    rule = state.rules.rests.kinds[window.kind]
    if creature.id not in window.spent:
        return f"did not get the benefit of this {rule.title}"
    if creature.dead or (rule.spend_needs_hp and creature.down):
        return "needs at least 1 HP to spend Hit Dice"
    if (more := allowance(state, creature)) < count:
        return f"may spend {counted(more, 'more Hit Die', 'more Hit Dice')} after this {rule.title}"
    first = not window.spent[creature.id]
    if first and rule.spend_uses and state.supplies.get(rule.spend_uses) == 0:
        return f"needs a use of the {rule.spend_uses}, and none is left"
    return ""


def _take(draft: Draft, id: int, sides: int | None) -> int:
    held = draft[id].hit_dice
    size = next(one for one in held if one.left and sides in (None, one.sides))
    draft.change(id, hit_dice=tuple(replace(s, left=s.left - (s is size)) for s in held))
    return size.sides


def _check_stock(creature: Creature, count: int, sides: int | None) -> None:
    if creature.dead:
        raise TrackerError(f"{creature.name} is dead.")
    if not creature.hit_dice:
        raise TrackerError(f"{creature.name} has no Hit Dice. Give some with set, such as hd=3d8.")
    if sum(size.left for size in creature.hit_dice if sides in (None, size.sides)) < count:
        raise TrackerError(f"{creature.name} has too few Hit Dice left: {summary(creature)}.")


def spend(draft: Draft, id: int, count: int, sides: int | None = None) -> None:
    """Heal with `count` dice: of one size, or else the largest first."""
    creature, window = draft[id], draft.state.spending
    _check_stock(creature, count, sides)
    if reason := _forbidden(draft.state, creature, count):
        draft.refuse(f"{creature.name} {reason}.")
    bonus = stats.figure(draft.rules, creature, draft.rules.rests.hit_die_bonus)
    for _ in range(count):
        size = _take(draft, id, sides)
        face = draft.roller.face(size)
        amount = max(0, face + bonus)
        why = f"Hit Die d{size}, {face}{bonus:+} = {amount}, {left(draft[id])} left"
        healing.heal(draft, id, amount, why)
    if window:
        supply = draft.rules.rests.kinds[window.kind].spend_uses
        if supply and not window.spent.get(id) and supplies.take(draft, supply):
            draft.tell_of(creature, f"uses the {supply}, {draft.state.supplies[supply]} left.")
        spent = window.spent | {id: window.spent.get(id, 0) + count}
        draft.set(spending=replace(window, spent=spent))


def burn(draft: Draft, id: int, count: int, sides: int | None = None) -> None:
    """Spend dice on a spell or an item, at any time and with no healing."""
    _check_stock(draft[id], count, sides)
    spent = ", ".join(f"d{_take(draft, id, sides)}" for _ in range(count))
    draft.tell_of(draft[id], f"spends {spent} without healing. Hit Dice: {summary(draft[id])}.")
