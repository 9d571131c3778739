"""What a line or a key asks of a session."""

import time
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.entries import Entry, Key
from tracker.model.intents.base import Ids, Intent
from tracker.notation.plurals import possessive


class Answer(Struct, frozen=True):
    """Lines to show. Nothing changes."""

    lines: Sequence[str]


class RecapWanted(Answer, frozen=True):
    """The session has the journal, and fills the lines in."""

    for_players: bool = False


def evening_title() -> str:
    today = time.localtime()
    return f"Evening of {today.tm_mday} {time.strftime('%B %Y', today)}"


class Travel(Struct, frozen=True):
    """A step through the history."""

    move: Literal["undo", "redo"]


class LibraryChange(Struct, frozen=True):
    lines: Sequence[str]
    saved: Sequence[Entry] = ()
    deleted: Sequence[Key] = ()
    intent: Intent | None = None  # What goes with it on the table.


Work = Intent | Answer | Travel | LibraryChange


class Request(Struct, frozen=True):
    work: Work
    line: str  # For the history. It is never read again.
    subjects: Ids = ()  # The creatures that it is aimed at.
    faces: tuple[int, ...] = ()
    force: bool = False
    exact_dice: bool = False  # It names its dice, so a spare face is a mistake.


def moved_on(state: Campaign) -> TrackerError:
    now = f"It is now {possessive(state.active.name)} turn" if state.active else "Look again"
    return TrackerError(f"Someone else has moved the game on, so nothing was done. {now}.")
