"""The small menus: conditions to end, places, lights, and finding a creature."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, repeat
from string import ascii_uppercase

from tracker.commands import targets
from tracker.commands.requests import Request
from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.model.effect import EXHAUSTION
from tracker.model.intents.health import ClearEffects
from tracker.model.intents.time import Douse, Kindle, Relight
from tracker.notation.durations import time_left
from tracker.rules.exploration import lights
from tracker.ui.gm.controller import GmController
from tracker.ui.toolkit.menu import Menu, Option, numbered
from tracker.ui.toolkit.picker import Choice, Picker
from tracker.views.phrases.creatures import effect_details
from tracker.views.phrases.time import place_odds


def clear(gm: GmController) -> Menu:
    ids = gm.ids()
    held = {e.name: effect_details(gm.state, e) for target in gm.targets for e in target.effects}
    if any(target.health.exhaustion for target in gm.targets):
        held[EXHAUSTION] = ""
    if not held:
        raise TrackerError(f"{gm.targets[0].name} has no conditions.")
    items = [
        (
            name,
            gm.request(ClearEffects(ids, (name,), name == EXHAUSTION), "clear", ids, quote(name)),
            detail,
        )
        for name, detail in held.items()
    ]
    return Menu(gm, "End a condition", numbered(items))


def place(gm: GmController) -> Menu:
    from tracker.content.worlds.atlas import Atlas

    items = [
        (found.name, f"place {quote(key)}", place_odds(found))
        for key, found in Atlas(gm.state).places().items()
    ]
    keys = chain("123456789", ascii_uppercase, repeat(""))
    return Menu(gm, "Move to", [Option(key, *item) for key, item in zip(keys, items, strict=False)])


def light(gm: GmController) -> Menu:
    items = [
        (f"new {kind}", Request(Kindle(kind), f"light {quote(kind)} new"), fuel.burns)
        for kind, fuel in gm.state.rules.game.lights.items()
    ]
    for found in gm.state.lights:
        name, left = found.name, f"{time_left(lights.fuel_left(gm.state, found))} left"
        if found.ends is None:
            items.append((f"relight {name}", Request(Relight(name), f"light {quote(name)}"), left))
        else:
            items.append((f"put out {name}", Request(Douse((name,)), f"douse {quote(name)}"), left))
    return Menu(gm, "Light", numbered(items))


class Find(Picker):
    def __init__(self, gm: GmController) -> None:
        self.gm = gm
        self._by_id = {
            one.id: Choice(one.name, f"{one.hp}/{one.max_hp}", partial(self._select, one.id))
            for one in gm.state.in_order
        }
        super().__init__(gm, "Find a creature", "name", [*self._by_id.values()])

    def _select(self, id: int) -> None:
        if id in self.gm.state.creatures:
            self.gm.selection.chosen = id

    def search(self, text: str) -> Sequence[Choice]:
        """What no name fits may be a tag, a plural or a group, as in a command."""
        found = super().search(text)
        if found and not text.startswith("@"):
            return found
        try:
            meant = targets.resolve(self.gm.state, [text])
        except TrackerError:
            return found
        return [self._by_id[one.id] for one in meant if one.id in self._by_id]
