"""The monsters that one campaign can name: the library's, and those made up for its encounters."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from itertools import chain
from typing import Self

from tracker.content.monsters.bestiary import Bestiary
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign, id_among
from tracker.model.monster import Monster
from tracker.model.world import Band, Table
from tracker.notation.names import UnclearName, did_you_mean
from tracker.notation.plurals import singulars
from tracker.notation.text import fold, quoted, tidy
from tracker.notation.values import GameName

Finder = Callable[[str], Monster]  # Raises TrackerError for an unknown name.


def bands_of(tables: Mapping[str, Table]) -> Iterator[Band]:
    return (band for table in tables.values() for row in table.rows for band in row.bands)


def find_among(by_name: Mapping[str, Monster], name: str) -> Monster | None:
    """The monster with this whole name, which may be in the plural."""
    key = fold(name)
    return next((by_name[found] for found in (key, *singulars(key)) if found in by_name), None)


class Catalog:
    def __init__(self, bestiary: Bestiary, game: GameName, state: Campaign | None = None) -> None:
        self.bestiary = bestiary
        self.game = game
        # The campaign's stat blocks by id, with those that are kept for it.
        self.monsters = dict(state.monsters) if state else {}
        self.in_encounters = (
            self.by_name(chain(bands_of(state.tables), *state.prepared.values())) if state else {}
        )
        self.find: Finder = self._find

    def finding_with(self, find: Finder) -> Self:
        """The same catalog, but for how a name is looked up."""
        twin = copy(self)
        twin.find = find
        return twin

    def keep(self, monster: Monster) -> str:
        """Give the id by which the campaign will know this stat block."""
        id = id_among(self.monsters, monster)
        self.monsters.setdefault(id, monster)
        return id

    def by_name(self, bands: Iterable[Band]) -> dict[str, Monster]:
        """Their monsters, by folded name. The first of a name stands."""
        monsters = [self.monsters[band.monster] for band in bands]
        return {fold(monster.name): monster for monster in reversed(monsters)}

    def get(self, name: str) -> Monster | None:
        """The monster that has just this name."""
        return self.bestiary.get(self.game, name) or self.in_encounters.get(fold(tidy(name)))

    def _find(self, name: str) -> Monster:
        # A made-up creature's whole name counts for more than the start of a name in the library.
        if own := find_among(self.in_encounters, name):
            return self.bestiary.get(self.game, name) or self.get(own.name) or own
        try:
            return self.bestiary.find(self.game, name)
        except UnclearName:
            raise
        except TrackerError:
            if hint := did_you_mean(
                name, (monster.name for monster in self.in_encounters.values())
            ):
                raise UnclearName(f"There is no monster {quoted(name)}.{hint}") from None
            raise
