"""Torches, lanterns and candles."""

from msgspec.structs import replace

from tracker.rules import supplies
from tracker.rules.campaign import Campaign, Light, Question, Step
from tracker.rules.draft import Draft
from tracker.rules.durations import TURN, seconds, time_left


def burning(state: Campaign) -> list[Light]:
    return [light for light in state.lights if light.ends is not None]


def fuel_left(state: Campaign, light: Light) -> int:
    return light.left if light.ends is None else light.ends - state.now


def _swap(draft: Draft, old: Light, new: Light | None) -> None:
    lights = (new if light is old else light for light in draft.state.lights)
    draft.set(lights=tuple(filter(None, lights)))


def kindle(draft: Draft, kind: str, length: int | None = None) -> None:
    """Light a new one. `length` is for a kind that the game does not know, or a part-used one."""
    state, fuel = draft.state, draft.rules.game.lights.get(kind)
    if fuel and fuel.supply in state.supplies and not supplies.take(draft, fuel.supply):
        draft.refuse(f"The party has no {fuel.supply} left.")
    length = length or (seconds(fuel.burns) if fuel else 0)
    taken = {light.name for light in state.lights}
    names = (f"{kind} {number}" if number > 1 else kind for number in range(1, len(taken) + 2))
    light = Light(next(n for n in names if n not in taken), kind, length, state.now + length)
    draft.set(lights=(*state.lights, light))
    draft.tell(f"Lit: {light.name}, for {time_left(length)}.", public=True)


def relight(draft: Draft, light: Light) -> None:
    _swap(draft, light, replace(light, ends=draft.state.now + light.left))
    draft.tell(f"Lit again: {light.name}, with {time_left(light.left)} left.", public=True)


def put_out(draft: Draft, light: Light) -> None:
    left = fuel_left(draft.state, light)
    _swap(draft, light, replace(light, left=left, ends=None))
    draft.tell(f"Put out: {light.name}, with {time_left(left)} left.", public=True)


def due(state: Campaign) -> list[int]:
    ends = [light.ends or 0 for light in burning(state)]
    return [end - TURN if end - TURN > state.now else end for end in ends]


def fire(draft: Draft, step: Step) -> None:
    now, last = draft.state.now, None
    for light in burning(draft.state):
        fuel = draft.rules.game.lights.get(light.kind)
        left = fuel_left(draft.state, light)
        if left == TURN:
            draft.tell(f"The {light.name} burns low: one turn left.", True, "alert")
        elif left <= 0 and fuel and fuel.refills and supplies.take(draft, fuel.supply):
            length = seconds(fuel.burns)
            _swap(draft, light, replace(light, left=length, ends=now + length))
            draft.tell(f"The {light.name} is refilled.", public=True)
        elif left <= 0:
            _swap(draft, light, None)
            draft.tell(f"The {light.name} burns out.", True, "alert")
            last = light
    if last and not burning(draft.state) and step.activity != "rest":
        draft.ask(Question("light", f"The {last.name} has burned out, and it was the last light."))
