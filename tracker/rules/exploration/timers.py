"""The GM's named timers, and supplies that run down by the hour."""

from msgspec.structs import replace

from tracker.model.campaign import State, Timer
from tracker.model.events.fights import FellDue
from tracker.model.events.time import SupplyRanOut, SupplySet, TimerCancelled, TimerStarted
from tracker.model.intents.time import CancelTimer, SetSupply, StartTimer
from tracker.model.pending import TimerRang
from tracker.rules import supplies
from tracker.rules.draft import Draft, handles


def _cancel(draft: Draft, name: str, supply: bool) -> None:
    wanted = (name.casefold(), supply)
    draft.timers = tuple(t for t in draft.timers if (t.name.casefold(), t.supply) != wanted)


def _start(draft: Draft, timer: Timer) -> None:
    _cancel(draft, timer.name, timer.supply)
    draft.timers = (*draft.timers, timer)


@handles
def start(draft: Draft, intent: StartTimer) -> None:
    timer = Timer(intent.name, draft.now + intent.length, intent.every)
    _start(draft, timer)
    draft.emit(TimerStarted(timer))


@handles
def cancel(draft: Draft, intent: CancelTimer) -> None:
    _cancel(draft, intent.name, supply=False)
    draft.emit(TimerCancelled(intent.name))


@handles
def set_supply(draft: Draft, intent: SetSupply) -> None:
    name, every = intent.name, intent.every
    if intent.left is None:
        draft.supplies = {key: left for key, left in draft.supplies.items() if key != name}
        _cancel(draft, name, supply=True)
    else:
        if not draft.supplies.get(name):  # Its rate stood still while there was none.
            every = every or next((t.every for t in draft.timers if t.supply and t.name == name), 0)
        draft.supplies = draft.supplies | {name: intent.left}
        if every:
            _start(draft, Timer(name, draft.now + every, every, supply=True))
    draft.emit(SupplySet(name, intent.left, every))


def _running(state: State) -> list[Timer]:
    return [timer for timer in state.timers if not timer.supply or state.supplies.get(timer.name)]


def due(state: State) -> list[int]:
    """The clock stops for a supply only when the last of it goes."""
    return [
        timer.due + (state.supplies[timer.name] - 1) * timer.every if timer.supply else timer.due
        for timer in _running(state)
    ]


def use_supplies(draft: Draft, up_to: int) -> None:
    for timer in _running(draft):
        if timer.supply and timer.due <= up_to:
            count = (up_to - timer.due) // timer.every + 1
            supplies.take(draft, timer.name, count)
            _start(draft, replace(timer, due=timer.due + count * timer.every))
            if not draft.supplies[timer.name]:
                draft.emit(SupplyRanOut(timer.name))


def fire(draft: Draft) -> None:
    use_supplies(draft, draft.now)
    for timer in draft.timers:
        if not timer.supply and timer.due <= draft.now:
            _cancel(draft, timer.name, supply=False)
            draft.emit(FellDue(TimerRang(timer.name)))
            draft.ask(TimerRang(timer.name))
            if timer.every:
                _start(draft, replace(timer, due=timer.due + timer.every))
