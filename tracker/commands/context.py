"""What a line is read against: the table, and the library."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from tracker.commands import targets
from tracker.commands.requests import moved_on
from tracker.model.campaign import Campaign
from tracker.model.intents.base import Ids
from tracker.model.pending import AnyPending
from tracker.storage import paths

if TYPE_CHECKING:
    from tracker.content.monsters.bestiary import Bestiary
    from tracker.content.monsters.catalog import Catalog


class Library:
    """The monster library, opened when it is first wanted. Most commands need no monsters."""

    def __init__(self) -> None:
        self.opened: Bestiary | None = None

    @property
    def bestiary(self) -> "Bestiary":
        from tracker.content.monsters.bestiary import Bestiary

        self.opened = self.opened or Bestiary(paths.library_path())
        return self.opened


class Context:
    def __init__(self, state: Campaign, library: Library, seen: Campaign | None = None) -> None:
        self.state = state
        self.library = library
        self.seen = seen or state  # The table that the line's author was looking at.
        self.force = False
        self.tags_first = False  # In a prompt, a capital is a tag before it is a name's initial.
        self.report_progress: Callable[[float], None] | None = None

    @cached_property
    def catalog(self) -> "Catalog":
        from tracker.content.monsters.catalog import Catalog

        return Catalog(self.library.bestiary, self.state.rules.game.name, self.state)

    def resolve(self, pieces: Sequence[str], living: bool = False) -> Ids:
        if self.tags_first:
            pieces = [targets.as_tag(self.state, piece) or piece for piece in pieces]
        if self.seen is not self.state:
            targets.check_unchanged(self.seen, self.state, pieces)
        return tuple(creature.id for creature in targets.resolve(self.state, pieces, living))

    def first_due(self, test: Callable[[AnyPending], bool]) -> AnyPending | None:
        """The first pending item of a kind. It must be the one that the author saw."""
        found, meant = (
            next(filter(test, state.pending), None) for state in (self.state, self.seen)
        )
        if meant and (not found or found.id != meant.id):
            raise moved_on(self.state)
        return found
