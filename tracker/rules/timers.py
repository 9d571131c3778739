"""The GM's named timers, supplies that run down by the hour, and the B/X turn of rest."""

from msgspec.structs import replace

from tracker.rules import supplies
from tracker.rules.campaign import Campaign, Question, Step, Timer
from tracker.rules.draft import Draft
from tracker.rules.durations import TURN, seconds


def cancel(draft: Draft, name: str, supply: bool = False) -> None:
    wanted = (name.casefold(), supply)
    kept = (one for one in draft.state.timers if (one.name.casefold(), one.supply) != wanted)
    draft.set(timers=tuple(kept))


def start(draft: Draft, timer: Timer) -> None:
    cancel(draft, timer.name, timer.supply)
    draft.set(timers=(*draft.state.timers, timer))


def _in_a_dungeon(state: Campaign, step: Step) -> bool:
    """A month in town tires nobody, but rooms that are explored by turns do, however safe."""
    place = state.places[state.place]
    return not place.outdoors and bool(step.by_turns or place.day.chance or place.night.chance)


def _toils(state: Campaign, step: Step) -> bool:
    return step.activity != "rest" and _in_a_dungeon(state, step)


def owes_rest(state: Campaign) -> str:
    """`rest due` once a turn of rest is owed, and `weary` once it has been skipped."""
    limit = state.rules.game.rest_after
    if not limit or state.toil < seconds(limit):
        return ""
    return "rest due" if state.toil < seconds(limit) + TURN else "weary"


def _running(state: Campaign) -> list[Timer]:
    return [one for one in state.timers if not one.supply or state.supplies.get(one.name)]


def due(state: Campaign, step: Step) -> list[int]:
    times = [timer.due for timer in _running(state)]
    if (limit := state.rules.game.rest_after) and _toils(state, step):
        marks = (seconds(limit), seconds(limit) + TURN)
        times += [state.now + mark - state.toil for mark in marks if mark > state.toil]
    return times


def elapse(draft: Draft, length: int, step: Step) -> None:
    state = draft.state
    if not state.rules.game.rest_after:
        return
    repose = min(TURN, state.repose + length) if step.activity == "rest" else 0
    toil = state.toil + (length if _toils(state, step) else 0)
    at_leisure = step.activity == "light" and not _in_a_dungeon(state, step)
    toil = 0 if repose == TURN or at_leisure else toil
    draft.set(toil=toil, repose=repose)


def fire(draft: Draft, step: Step) -> None:
    state = draft.state
    for timer in [one for one in _running(state) if one.due <= state.now]:
        cancel(draft, timer.name, timer.supply)
        if not timer.supply:
            draft.tell(f"Timer: {timer.name}.", kind="alert")
            draft.ask(Question("timer", f"Timer: {timer.name}."))
        elif supplies.take(draft, timer.name) and not draft.state.supplies[timer.name]:
            draft.tell(f"The party has run out of {timer.name}.", True, "alert")
        if timer.every:
            start(draft, replace(timer, due=timer.due + timer.every))
    if (limit := state.rules.game.rest_after) and _toils(state, step):
        if state.toil == seconds(limit):
            draft.tell("A turn of rest is due.", True, "alert")
        elif state.toil == seconds(limit) + TURN:
            draft.tell("The party is weary: -1 to hit and damage until it rests.", True, "alert")
