"""Things that get used up. A supply that the GM does not track never runs out."""

from tracker.rules.calendar import day_number, until
from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.durations import DAY
from tracker.rules.text import listed


def take(draft: Draft, name: str) -> bool:
    """Use one up, if there is one."""
    left = draft.state.supplies.get(name, 0)
    if left:
        draft.set(supplies=draft.state.supplies | {name: left - 1})
    return left > 0


def _meals(state: Campaign) -> list[str]:
    return [name for name in state.rules.rests.meals if name in state.supplies]


def _eat(draft: Draft, creature: Creature) -> bool:
    meals = _meals(draft.state)
    if not all(draft.state.supplies[name] for name in meals):
        return False
    for name in meals:
        take(draft, name)
    draft.change(creature.id, ate=draft.state.now, missed_meals=0)
    return True


def _stock(state: Campaign) -> str:
    return f"Left: {listed(f'{name} {state.supplies[name]}' for name in _meals(state))}."


def fed(draft: Draft, creature: Creature) -> bool:
    """Whether it has eaten within a day. If not, it has today's meal now, where there is one."""
    state = draft.state
    if not _meals(state) or (creature.ate is not None and state.now - creature.ate < DAY):
        return True
    if eats := _eat(draft, creature):
        draft.tell_of(creature, f"has today's meal. {_stock(draft.state)}")
    return eats


def due(state: Campaign) -> list[int]:
    return [state.now + until(state.moment, state.calendar.dusk)] if _meals(state) else []


def days_unfed(state: Campaign, creature: Creature) -> int:
    return creature.missed_meals if _meals(state) else 0


def fire(draft: Draft) -> None:
    """The day's meal is at dusk."""
    state = draft.state
    if state.moment % DAY != state.calendar.dusk or not due(state):
        return
    today = day_number(state.moment)
    eaters = [
        one
        for one in state.party
        if one.ate is None or day_number(state.calendar.origin + one.ate) != today
    ]
    if hungry := [one for one in eaters if not _eat(draft, one)]:
        for one in hungry:
            draft.change(one.id, missed_meals=one.missed_meals + 1)
        stock, seen = _stock(draft.state), listed(o.public_name for o in hungry if not o.hidden)
        text = f"No meal for {listed(one.name for one in hungry)}. {stock}"
        draft.tell(text, f"No meal for {seen}. {stock}" if seen else stock, "alert")
    elif eaters:
        draft.tell(f"The party eats. {_stock(draft.state)}", public=True)
