"""One kind of entry in the library: those of the packs, overlaid by the user's own."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Generic, TypeVar

import msgspec

from tracker.content.library import built_in
from tracker.content.library.search import SearchIndex
from tracker.errors import TrackerError
from tracker.model.action import Spell
from tracker.model.entries import Key, Listing, Shelf
from tracker.model.monster import Monster
from tracker.notation.names import UnclearName, did_you_mean
from tracker.notation.plurals import singulars
from tracker.notation.ranking import search_words
from tracker.notation.text import fold, listed, quoted, tidy
from tracker.notation.values import GAMES, GameName
from tracker.packs import game_packs
from tracker.storage.failures import CorruptFile
from tracker.storage.library import UserLibrary

E = TypeVar("E", Monster, Spell)
T = TypeVar("T")


class Entries(Generic[E]):
    def __init__(self, own: UserLibrary, shelf: Shelf, kind: type[E]) -> None:
        self.own = own
        self.shelf: Shelf = shelf
        self.kind: type[E] = kind
        self.noun = shelf.removesuffix("s")
        self.trouble = ""  # Why the user's own could not be read, if so.
        self._known: dict[GameName, tuple[int | None, _Known]] = {}

    def packed(self, game: GameName, name: str) -> E | None:
        block = built_in.index(game, self.shelf).entries.get(fold(tidy(name)))
        return msgspec.json.decode(block, type=self.kind) if block else None

    def get(self, game: GameName, name: str) -> E | None:
        """The one that has just this name. A revised game also has the user's own of the first."""
        key = fold(tidy(name))
        found = self._own(game, key) or self.packed(game, key)
        base = None if found or not self.own.exists else game_packs.pack(game).base
        return self._own(base, key) if base else found

    def named(self, game: GameName, name: str) -> E | None:
        """Also by a plural, by another name, and by its words in another order."""
        spellings = (name, *singulars(fold(tidy(name))))
        if found := next(filter(None, (self.get(game, word) for word in spellings)), None):
            return found
        others = self._all(game).by_words
        own_name = next(filter(None, (others.get(_in_order(word)) for word in spellings)), None)
        return self.get(game, own_name) if own_name else None

    def find(self, game: GameName, name: str) -> E:
        """The one that a name, its plural or its start stands for."""
        if found := self.named(game, name):
            return found
        names = {key: listing.name for key, listing in self._all(game).listings.items()}
        begun = _begun(fold(tidy(name)), names)
        # "gob" is Goblin even beside Goblin Boss, whose name only adds words to it.
        if begun and all(_extends(key, begun[0]) for key in begun):
            if found := self.get(game, names[begun[0]]):
                return found
        elif begun:
            choices = listed(map(names.__getitem__, begun), "or")
            raise UnclearName(f"{quoted(name)} could be {choices}.")
        raise self._missing(game, name, names.values())

    def _missing(self, game: GameName, name: str, names: Iterable[str]) -> TrackerError:
        missing = f"There is no {game} {self.noun} {quoted(name)}."
        if self.trouble:
            return TrackerError(f"{missing} {self.trouble}")
        for other in GAMES:
            if other != game and (found := self.named(other, name)):
                return TrackerError(
                    f"{missing} {found.name} belongs to {other}, whose figures do not fit "
                    f"{game}. Write or import one for {game}."
                )
        near = [listing.name for listing in self.search(game, name, 5)]
        if hint := did_you_mean(name, near or names) if len(near) < 2 else "":
            return UnclearName(missing + hint)
        return TrackerError(missing + (f" Try {listed(near, 'or')}." if near else ""))

    def listings(self, game: GameName) -> Iterable[Listing]:
        return self._all(game).listings.values()

    def search(self, game: GameName, query: str, limit: int) -> list[Listing]:
        return self._all(game).index.search(query, limit)

    def count_new(self, entries: Iterable[E]) -> tuple[int, int]:
        """How many of these are new, and how many would replace the user's or a built-in one."""
        keys, held = {(entry.game, fold(entry.name)) for entry in entries}, self.own.keys()
        known = sum(
            (self.shelf, game, key) in held or key in built_in.index(game, self.shelf).entries
            for game, key in keys
        )
        return len(keys) - known, known

    def own_key(self, game: GameName, name: str) -> Key:
        """For deleting one of the user's own. A built-in one that it hid comes back."""
        key = fold(tidy(name))
        if self.own.get((self.shelf, game, key), self.kind):
            return self.shelf, game, key
        if self.packed(game, key):
            raise TrackerError(f"{quoted(name)} is built in, so it cannot be deleted.")
        hint = did_you_mean(name, (row.name for row in self.own.listings(self.shelf, game)))
        raise TrackerError(f"You have no {game} {self.noun} {quoted(name)}.{hint}")

    def _own(self, game: GameName, key: str) -> E | None:
        return self._if_sound(lambda: self.own.get((self.shelf, game, key), self.kind), None)

    def _own_listings(self, game: GameName | None) -> list[Listing]:
        return self._if_sound(lambda: self.own.listings(self.shelf, game), []) if game else []

    def _all(self, game: GameName) -> "_Known":
        revision = self._if_sound(self.own.revision, None)
        if game not in self._known or self._known[game][0] != revision:
            listings = [
                *self._own_listings(game_packs.pack(game).base if self.own.exists else None),
                *msgspec.json.decode(built_in.index(game, self.shelf).listings, type=list[Listing]),
                *self._own_listings(game),
            ]
            self._known[game] = revision, _Known(listings)
        return self._known[game][1]

    def _if_sound(self, read: Callable[[], T], otherwise: T) -> T:
        """A damaged library keeps nobody from what is built in."""
        try:
            return read()
        except CorruptFile as error:
            self.trouble = str(error)
            return otherwise


class _Known:
    """The listings of one game. Of two with one name, the later stands."""

    def __init__(self, listings: list[Listing]) -> None:
        self._all = listings
        self.listings = {fold(listing.name): listing for listing in listings}

    @cached_property
    def index(self) -> SearchIndex:
        return SearchIndex(self.listings.values())

    @cached_property
    def by_words(self) -> dict[str, str]:
        others = {_in_order(name): one.name for one in self._all for name in one.also_called}
        return {_in_order(one.name): one.name for one in self._all} | others


def _in_order(name: str) -> str:
    return " ".join(sorted(search_words(name)))


def _begun(start: str, keys: Iterable[str]) -> list[str]:
    """The names that begin this way, shortest first. A plural may leave off a closing remark."""
    starts = (start, *(singular + mark for singular in singulars(start) for mark in (" (", "/")))
    return sorted((key for key in keys if start and key.startswith(starts)), key=len)


def _extends(name: str, stem: str) -> bool:
    return name.startswith(stem) and not name[len(stem) : len(stem) + 1].isalnum()
