"""Torches, lanterns and candles."""

from msgspec.structs import replace

from tracker.model.campaign import Light, State, Wait
from tracker.model.events.time import LightChanged
from tracker.model.intents.time import Douse, Kindle, Relight
from tracker.model.pending import LastLightOut
from tracker.model.refusals import OutOfSupply
from tracker.notation.durations import TURN, seconds
from tracker.rules import supplies
from tracker.rules.draft import Draft, handles


def burning(state: State) -> list[Light]:
    return [light for light in state.lights if light.ends is not None]


def fuel_left(state: State, light: Light) -> int:
    return light.left if light.ends is None else light.ends - state.now


def _swap(draft: Draft, old: Light, new: Light | None) -> None:
    draft.lights = tuple(filter(None, (new if light is old else light for light in draft.lights)))


@handles
def kindle(draft: Draft, intent: Kindle) -> None:
    kind, fuel = intent.kind, draft.rules.game.lights.get(intent.kind)
    if fuel and fuel.supply in draft.supplies and not supplies.take(draft, fuel.supply):
        draft.refuse(OutOfSupply(fuel.supply))
    length = intent.length or (seconds(fuel.burns) if fuel else 0)
    taken = {light.name for light in draft.lights}
    names = (f"{kind} {number}" if number > 1 else kind for number in range(1, len(taken) + 2))
    name = next(name for name in names if name not in taken)
    draft.lights = (*draft.lights, Light(name, kind, length, draft.now + length))
    draft.emit(LightChanged(name, "lit", length))


@handles
def relight(draft: Draft, intent: Relight) -> None:
    for light in draft.lights:
        if light.name == intent.name and light.ends is None:
            _swap(draft, light, replace(light, ends=draft.now + light.left))
            draft.emit(LightChanged(light.name, "relit", light.left))


@handles
def douse(draft: Draft, intent: Douse) -> None:
    for light in burning(draft):
        if light.name in intent.names:
            left = fuel_left(draft, light)
            _swap(draft, light, replace(light, left=left, ends=None))
            draft.emit(LightChanged(light.name, "put out", left))


def due(state: State) -> list[int]:
    ends = [light.ends for light in state.lights if light.ends is not None]
    return [end - TURN if end - TURN > state.now else end for end in ends]


def fire(draft: Draft, wait: Wait) -> None:
    last = None
    for light in burning(draft):
        fuel, left = draft.rules.game.lights.get(light.kind), fuel_left(draft, light)
        if left == TURN:
            draft.emit(LightChanged(light.name, "low"))
        elif left <= 0 and fuel and fuel.refills and supplies.take(draft, fuel.supply):
            length = seconds(fuel.burns)
            _swap(draft, light, replace(light, left=length, ends=draft.now + length))
            draft.emit(LightChanged(light.name, "refilled"))
        elif left <= 0:
            _swap(draft, light, None)
            draft.emit(LightChanged(light.name, "burned out"))
            last = light
    in_daylight = draft.place.outdoors and not draft.calendar.is_night(draft.moment)
    if last and not burning(draft) and wait.activity != "rest" and not in_daylight:
        draft.ask(LastLightOut(last.name))
