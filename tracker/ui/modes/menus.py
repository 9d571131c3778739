"""The small menus: conditions to end, abilities, places, lights, and finding a creature."""

from functools import partial

from tracker.commands.topics.encounters import describe
from tracker.commands.words import quote
from tracker.rules import conditions, lights
from tracker.rules.durations import time_left
from tracker.rules.errors import TrackerError
from tracker.ui.gm import GmDesk
from tracker.ui.modes.menu import Menu, numbered
from tracker.ui.modes.picker import Choice, Picker


def clear(desk: GmDesk) -> Menu:
    state, who = desk.state, desk.named()
    held = {c.name: conditions.describe(state, c) for one in desk.targets for c in one.conditions}
    held |= {"exhaustion": ""} if any(one.exhaustion for one in desk.targets) else {}
    if not held:
        raise TrackerError(f"{desk.targets[0].name} has no conditions.")
    items = [(name, f"clear {who} {quote(name)}", detail) for name, detail in held.items()]
    return Menu(desk, "End a condition", numbered(items))


def use(desk: GmDesk) -> Menu:
    one = desk.targets[0]
    who = desk.named([one])
    items = [(f.name, f"use {who} {quote(f.name)}", f"{f.left}/{f.max}") for f in one.features]
    items += [
        (f"Hit Die d{d.sides}", f"spend {who} d{d.sides} noheal", f"{d.left}/{d.max}, no healing")
        for d in one.hit_dice
    ]
    if not items:
        raise TrackerError(f"{one.name} has no abilities. Give one, as in :ability {who} Rage 3")
    return Menu(desk, f"{one.name} uses", numbered(items))


def place(desk: GmDesk) -> Menu:
    items = [
        (one.name, f"place {quote(key)}", describe(one).removeprefix(f"{one.name}: "))
        for key, one in desk.state.places.items()
    ]
    return Menu(desk, "Move to", numbered(items))


def light(desk: GmDesk) -> Menu:
    state = desk.state
    fuels = state.rules.game.lights.items()
    items = [(f"new {kind}", f"light {quote(kind)} new", fuel.burns) for kind, fuel in fuels]
    for one in state.lights:
        verb, command = ("relight", "light") if one.ends is None else ("put out", "douse")
        left = f"{time_left(lights.fuel_left(state, one))} left"
        items.append((f"{verb} {one.name}", f"{command} {quote(one.name)}", left))
    return Menu(desk, "Light", numbered(items))


def find(desk: GmDesk) -> Picker:
    def select(id: int) -> None:
        if id in desk.state.creatures:
            desk.selection.chosen = id

    choices = [
        Choice(one.name, f"{one.hp}/{one.max_hp}", partial(select, one.id))
        for one in desk.state.table
    ]
    return Picker(desk, "Find a creature", "name", choices)
