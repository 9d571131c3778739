"""The monster library: the built-in SRD monsters, overlaid by the user's own."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tracker.library.search import Index, Listing
from tracker.rules.errors import TrackerError
from tracker.rules.monster import Monster
from tracker.rules.text import MAX_NAME, did_you_mean, fold, listed, quoted, tidy
from tracker.rules.values import GAMES, GameName
from tracker.storage.failures import Damaged
from tracker.storage.library import UserLibrary

__all__ = ["BUILT_IN", "Bestiary", "Listing"]

T = TypeVar("T")
BUILT_IN = Path(__file__).parent / "data" / "srd.json"
_PLURALS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")),
    *(("i", "us"), ("ae", "a"), ("ice", "ouse"), ("eese", "oose"), ("xen", "x"), ("es", "s")),
)


@cache
def _built_in(game: GameName) -> dict[str, msgspec.Raw]:
    """Stat blocks by folded name, left undecoded until one is wanted."""
    if game != "5e":
        return {}
    return msgspec.json.decode(BUILT_IN.read_bytes(), type=dict[str, msgspec.Raw])


class Bestiary:
    def __init__(self, path: Path) -> None:
        self.own = UserLibrary(path)
        self.trouble = ""  # Why the user's own monsters could not be read, if so.
        self._indexes: dict[GameName, tuple[int | None, Index]] = {}

    def get(self, game: GameName, name: str) -> Monster | None:
        key = fold(tidy(name))
        if own := self._if_sound(lambda: self.own.get(game, key), None):
            return own
        block = _built_in(game).get(key)
        return msgspec.json.decode(block, type=Monster) if block else None

    def find(self, game: GameName, name: str) -> Monster:
        """The monster that a name, its plural or its start stands for."""
        if monster := self._named(game, name):
            return monster
        names = {key: listing.name for key, listing in self._listings(game).items()}
        begun = _begun(fold(tidy(name)), names)
        # "gob" is Goblin even beside Goblin Boss, whose name only adds words to it.
        if begun and all(_extends(key, begun[0]) for key in begun):
            if monster := self.get(game, names[begun[0]]):
                return monster
        elif begun:
            raise TrackerError(
                f"{quoted(name)} could be {listed(map(names.__getitem__, begun), 'or')}."
            )
        missing = f"There is no {game} monster {quoted(name)}."
        if self.trouble:
            raise TrackerError(f"{missing} {self.trouble}")
        for other in GAMES:
            if other != game and (monster := self._named(other, name)):
                raise TrackerError(
                    f"{missing} {monster.name} belongs to {other}, whose figures do not fit "
                    f"{game}. Write or import one for {game}."
                )
        near = [listing.name for listing in self.search(game, name, 5)]
        hint = did_you_mean(name, near or names.values()) if len(near) < 2 else ""
        raise TrackerError(missing + (hint or (f" Try {listed(near, 'or')}." if near else "")))

    def search(self, game: GameName, query: str, limit: int) -> list[Listing]:
        revision = self._if_sound(self.own.revision, None)
        if game not in self._indexes or self._indexes[game][0] != revision:
            self._indexes[game] = revision, Index(self._listings(game).values())
        return self._indexes[game][1].search(query, limit)

    def count_new(self, monsters: Iterable[Monster]) -> tuple[int, int]:
        """How many of these are new, and how many would replace the user's or a built-in one."""
        keys, held = {(monster.game, fold(monster.name)) for monster in monsters}, self.own.keys()
        known = sum((game, key) in held or key in _built_in(game) for game, key in keys)
        return len(keys) - known, known

    def save(self, monsters: Iterable[Monster]) -> int:
        """Gives the number of the change, for undoing it."""
        return self.own.change(monsters)

    def delete(self, game: GameName, name: str) -> int:
        """Remove one of the user's own. A built-in monster that it hid comes back."""
        key = fold(tidy(name))
        if self.own.get(game, key):
            return self.own.change((), [(game, key)])
        if key in _built_in(game):
            raise TrackerError(f"{quoted(name)} is built in, so it cannot be deleted.")
        hint = did_you_mean(name, (row[0] for row in self.own.listings(game)))
        raise TrackerError(f"You have no {game} monster {quoted(name)}.{hint}")

    def _named(self, game: GameName, name: str) -> Monster | None:
        spellings = (self.get(game, one) for one in (name, *_singulars(fold(tidy(name)))))
        return next(filter(None, spellings), None)

    def _listings(self, game: GameName) -> dict[str, Listing]:
        decode = msgspec.json.Decoder(Listing).decode
        listings = {key: decode(block) for key, block in _built_in(game).items()}
        rows: list[Any] = self._if_sound(lambda: self.own.listings(game), [])
        return listings | {fold(row[0]): Listing(*row) for row in rows}

    def _if_sound(self, read: Callable[[], T], otherwise: T) -> T:
        """A damaged library keeps nobody from the built-in monsters."""
        try:
            return read()
        except Damaged as error:
            self.trouble = str(error)
            return otherwise


def _singulars(name: str) -> Iterator[str]:
    """Any one word may be the plural: "dire wolves", "swarms of rats"."""
    words = name.split() if len(name) <= MAX_NAME else []
    for at, word in enumerate(words):
        for plural, singular in _PLURALS:
            if word.endswith(plural):
                yield " ".join(
                    [*words[:at], word.removesuffix(plural) + singular, *words[at + 1 :]]
                )


def _begun(start: str, keys: Iterable[str]) -> list[str]:
    """The names that begin this way, shortest first. A plural may leave off a closing remark."""
    starts = (start, *(singular + mark for singular in _singulars(start) for mark in (" (", "/")))
    return sorted((key for key in keys if start and key.startswith(starts)), key=len)


def _extends(name: str, stem: str) -> bool:
    return name.startswith(stem) and not name[len(stem) : len(stem) + 1].isalnum()
