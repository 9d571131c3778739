"""Choosing the spell slots that an ability gives back."""

from collections.abc import Iterator, Sequence

from tracker.commands.words import quote
from tracker.model.action import Action
from tracker.model.creature import Creature
from tracker.model.intents.health import UseFeature
from tracker.notation import dice
from tracker.notation.text import listed
from tracker.rules.creatures import spells
from tracker.ui.gm.controller import GmController
from tracker.ui.toolkit.menu import Menu, Option, numbered


def _ways(spent: Sequence[int], room: int) -> Iterator[tuple[int, ...]]:
    """Each choice among these levels, which run from the highest down."""
    for level in dict.fromkeys(spent):
        if level <= room:
            for rest in _ways(spent[spent.index(level) + 1 :], room - level):
                yield level, *rest
    yield ()


def menu(gm: GmController, user: Creature, action: Action) -> Menu:
    room = dice.average(action.slots_back)
    slots = {
        level: slot
        for level, slot in spells.slots(user)
        if slot.left < slot.max and level <= action.highest_slot
    }
    spent = [level for level, slot in slots.items() for _ in range(slot.max - slot.left)]
    ways = sorted(filter(None, _ways(sorted(spent, reverse=True), room)), key=sum, reverse=True)
    items = []
    for way in ways:
        use = UseFeature(user.id, action.name, regains=tuple(slots[level].name for level in way))
        request = gm.request(use, "use", (user.id,), quote(action.name))
        items.append((listed(use.regains), request, f"{sum(way)} of {room} levels"))
    nothing = Option("", "No slot that it could give back is spent.", None)
    return Menu(gm, action.name, numbered(items) or [nothing])
