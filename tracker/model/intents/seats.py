"""What only a player's seat asks for."""

from tracker.model.intents.base import Intent
from tracker.model.pending import DeathSaveDue, SaveDue


class AnswerOwnSave(Intent, frozen=True):
    item: SaveDue | DeathSaveDue  # As its player sees it, which may be ahead of a hidden turn.
    d20s: int  # How many it takes, as far as its player knows.
    faces: tuple[int, ...] = ()
