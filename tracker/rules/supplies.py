"""Things that get used up. A supply that the GM does not track never runs out."""

from msgspec.structs import replace

from tracker.model.calendar import day_number, until
from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.events.time import Ate
from tracker.notation.durations import DAY
from tracker.rules.creatures import held
from tracker.rules.draft import Draft


def take(draft: Draft, name: str, count: int = 1) -> bool:
    """Use some up, and say whether there were any."""
    left = draft.supplies.get(name, 0)
    if left:
        draft.supplies = draft.supplies | {name: max(0, left - count)}
    return left > 0


def _meals(state: State) -> dict[str, int]:
    """The tracked supplies that a meal needs, and how many of each are left."""
    if state.place.board:
        return {}
    return {
        name: state.supplies[name] for name in state.rules.rests.meals if name in state.supplies
    }


def _eat(draft: Draft, creature: Creature) -> bool:
    meals = _meals(draft)
    if not all(meals.values()):
        return False
    for name in meals:
        take(draft, name)
    draft.update(replace(creature, upkeep=replace(creature.upkeep, ate=draft.now, missed_meals=0)))
    return True


def fed(draft: Draft, creature: Creature) -> bool:
    """Whether it has eaten within a day. If not, it has today's meal now, where there is one."""
    ate = creature.upkeep.ate
    if not _meals(draft) or (ate is not None and draft.now - ate < DAY):
        return True
    if eats := _eat(draft, creature):
        draft.emit(Ate(_meals(draft), alone=creature))
    return eats


def days_unfed(state: State, creature: Creature) -> int:
    missed = creature.upkeep.missed_meals
    return missed if missed and _meals(state) else 0


def due(state: State) -> list[int]:
    return [state.now + until(state.moment, state.calendar.dusk)] if _meals(state) else []


def fire(draft: Draft) -> None:
    """The day's meal is at dusk."""
    if draft.moment % DAY != draft.calendar.dusk or not _meals(draft):
        return
    today, origin = day_number(draft.moment), draft.calendar.origin
    eaters = [
        member
        for member in draft.company
        if member.upkeep.ate is None or day_number(origin + member.upkeep.ate) != today
        if not any(each.definition.needs_no_food for each in held.of(draft.rules, member))
    ]
    draft.spend_work(len(eaters))
    hungry = tuple(member for member in eaters if not _eat(draft, member))
    for member in hungry:
        upkeep = replace(member.upkeep, missed_meals=member.upkeep.missed_meals + 1)
        draft.update(replace(member, upkeep=upkeep))
    if eaters:
        draft.emit(Ate(_meals(draft), hungry=hungry))
