"""Taking out of a copy of the table whatever would only get in a simulation's way."""

from msgspec.structs import replace

from tracker.model.campaign import Campaign
from tracker.model.pending import DeathSaveDue, MoraleDue, Outcome, SaveDue


def undisturbed(state: Campaign) -> Campaign:
    """With no question open, and nothing timed that could ask one."""
    kept = (DeathSaveDue, MoraleDue, Outcome, SaveDue)
    return replace(
        state,
        pending=tuple(i for i in state.pending if isinstance(i, kept) and not i.stops_clock),
        clock=replace(state.clock, wait=None),
        exploration=replace(state.exploration, ask_checks=False),
        rest=None,
        lights=(),
        timers=(),
        deeds=(),
        rooms={},
        room=0,
    )


def in_safety(state: Campaign) -> Campaign:
    return replace(state, places={state.exploration.place: state.place.calmed})
