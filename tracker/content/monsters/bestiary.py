"""The monster library: those of the packs, overlaid by the user's own."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tracker.content.monsters.search import Listing, MonsterIndex
from tracker.errors import TrackerError
from tracker.model.monster import Monster
from tracker.notation.names import UnclearName, did_you_mean
from tracker.notation.plurals import singulars
from tracker.notation.text import fold, listed, quoted, tidy
from tracker.notation.values import GAMES, GameName
from tracker.packs import game_packs
from tracker.storage.failures import CorruptFile
from tracker.storage.library import Key, UserLibrary

T = TypeVar("T")


class Bestiary:
    def __init__(self, path: Path) -> None:
        self.own = UserLibrary(path)
        self.trouble = ""  # Why the user's own monsters could not be read, if so.
        self._indexes: dict[GameName, tuple[int | None, MonsterIndex]] = {}

    def get(self, game: GameName, name: str) -> Monster | None:
        key = fold(tidy(name))
        if own := self._if_sound(lambda: self.own.get(game, key), None):
            return own
        block = game_packs.built_in_monsters(game).get(key)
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
            raise UnclearName(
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
        if hint:
            raise UnclearName(missing + hint)
        raise TrackerError(missing + (f" Try {listed(near, 'or')}." if near else ""))

    def search(self, game: GameName, query: str, limit: int) -> list[Listing]:
        revision = self._if_sound(self.own.revision, None)
        if game not in self._indexes or self._indexes[game][0] != revision:
            self._indexes[game] = revision, MonsterIndex(self._listings(game).values())
        return self._indexes[game][1].search(query, limit)

    def count_new(self, monsters: Iterable[Monster]) -> tuple[int, int]:
        """How many of these are new, and how many would replace the user's or a built-in one."""
        keys, held = {(monster.game, fold(monster.name)) for monster in monsters}, self.own.keys()
        known = sum(
            (game, key) in held or key in game_packs.built_in_monsters(game) for game, key in keys
        )
        return len(keys) - known, known

    def own_key(self, game: GameName, name: str) -> Key:
        """For deleting one of the user's own. A built-in monster that it hid comes back."""
        key = fold(tidy(name))
        if self.own.get(game, key):
            return game, key
        if key in game_packs.built_in_monsters(game):
            raise TrackerError(f"{quoted(name)} is built in, so it cannot be deleted.")
        hint = did_you_mean(name, (row[0] for row in self.own.listings(game)))
        raise TrackerError(f"You have no {game} monster {quoted(name)}.{hint}")

    def _named(self, game: GameName, name: str) -> Monster | None:
        spellings = (self.get(game, spelling) for spelling in (name, *singulars(fold(tidy(name)))))
        return next(filter(None, spellings), None)

    def _listings(self, game: GameName) -> dict[str, Listing]:
        decode = msgspec.json.Decoder(Listing).decode
        listings = {key: decode(block) for key, block in game_packs.built_in_monsters(game).items()}
        rows: list[Any] = self._if_sound(lambda: self.own.listings(game), [])
        return listings | {fold(row[0]): Listing(*row) for row in rows}

    def _if_sound(self, read: Callable[[], T], otherwise: T) -> T:
        """A damaged library keeps nobody from the built-in monsters."""
        try:
            return read()
        except CorruptFile as error:
            self.trouble = str(error)
            return otherwise


def _begun(start: str, keys: Iterable[str]) -> list[str]:
    """The names that begin this way, shortest first. A plural may leave off a closing remark."""
    starts = (start, *(singular + mark for singular in singulars(start) for mark in (" (", "/")))
    return sorted((key for key in keys if start and key.startswith(starts)), key=len)


def _extends(name: str, stem: str) -> bool:
    return name.startswith(stem) and not name[len(stem) : len(stem) + 1].isalnum()
