"""What only a player's seat brings about."""

from tracker.model.events.base import Event
from tracker.model.events.fights import SaveRolled


class SaveShown(Event, frozen=True):
    """The save just before this was its player's own, so they learn how it went."""

    save: SaveRolled
    faces: tuple[int, ...]
