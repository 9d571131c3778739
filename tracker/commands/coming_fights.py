"""The fights that can be looked ahead to: the one on the table, a room's, the prepared ones."""

from tracker.commands import rooms
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.world import Band
from tracker.notation.names import pick


def is_on_the_table(state: Campaign) -> bool:
    return any(foe.foe and foe.takes_turns and not foe.down for foe in state.in_order)


def names(state: Campaign) -> list[str]:
    """The empty name is for the one on the table, or else in the party's room."""
    here = state.here
    is_at_hand = is_on_the_table(state) or (here and here.creatures and not here.visits.met)
    return ["", *state.prepared] if is_at_hand or not state.prepared else list(state.prepared)


def bands_for(state: Campaign, name: str) -> tuple[Band, ...]:
    """Empty for the fight that is on the table."""
    if not name:
        here = None if is_on_the_table(state) else state.here
        return here.creatures if here and not here.visits.met else ()
    if name.lower() in state.prepared or not rooms.fitting(state, name):
        return state.prepared[pick(name, state.prepared, "prepared encounter")]
    room = state.rooms[rooms.pick_room(state, name)]
    if room.visits.met:
        raise TrackerError(f"The party has met those of {room.title}. Go there for their odds.")
    if not room.creatures:
        raise TrackerError(f"{room.title} has no creatures.")
    return room.creatures
