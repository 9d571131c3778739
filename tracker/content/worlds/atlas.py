"""The places and tables that a game's pack keeps until they are wanted.

A campaign decodes all its stat blocks at every start, so it takes in only what the GM turns to.
"""

from collections.abc import Iterable
from functools import cache

from tracker.content.monsters.catalog import Catalog, bands_of
from tracker.content.worlds.loading import check_added
from tracker.content.worlds.world_toml import WorldFile, place_from, sections_of, table_from
from tracker.model.campaign import Campaign
from tracker.model.world import Place, Table, World
from tracker.notation.names import matching, pick
from tracker.notation.text import fold
from tracker.notation.values import GameName
from tracker.packs.game_packs import PACKS


@cache
def _written(game: GameName) -> WorldFile:
    paths = (PACKS / "atlas.toml", PACKS / game / "atlas.toml")
    files = [sections_of(path) for path in paths if path.exists()]
    return WorldFile(
        {key: place for file in files for key, place in file.places.items()},
        {key: table for file in files for key, table in file.tables.items()},
    )


@cache
def _places(game: GameName) -> dict[str, Place]:
    return {key: place_from(key, values, None) for key, values in _written(game).places.items()}


def _pick(word: str, own: Iterable[str], every: Iterable[str], what: str) -> str:
    """An abbreviation means one of the campaign's own, where it can."""
    is_whole = fold(word) in map(fold, every)
    return pick(word, own if matching(word, own) and not is_whole else every, what)


class Atlas:
    """A campaign's places and tables, and after them its pack's. The campaign's own stand."""

    def __init__(self, state: Campaign) -> None:
        self.state = state
        self.game = state.rules.game.name

    def places(self) -> dict[str, Place]:
        own = self.state.places
        return own | {key: place for key, place in _places(self.game).items() if key not in own}

    def table_names(self) -> list[str]:
        return list(dict.fromkeys([*self.state.tables, *_written(self.game).tables]))

    def place_named(self, word: str) -> str:
        return _pick(word, self.state.places, self.places(), "place")

    def table_named(self, word: str) -> str:
        return _pick(word, self.state.tables, self.table_names(), "table")

    def bring(self, keys: Iterable[str], catalog: Catalog, made: Iterable[str] = ()) -> World:
        """Those tables that the campaign lacks, with all that they call and their monsters."""
        written, have = _written(self.game).tables, {*self.state.tables, *made}
        tables: dict[str, Table] = {}
        wanted = list(keys)
        for key in wanted:  # It grows as calls are found.
            if key in written and key not in have and key not in tables:
                tables[key] = table_from(key, written[key], None, catalog)
                wanted += tables[key].tables
        monsters = {band.monster: catalog.monsters[band.monster] for band in bands_of(tables)}
        return World({}, tables, monsters)

    def complete(self, added: World, catalog: Catalog) -> World:
        """What these places and tables need of the pack. Refuses any that would still fail."""
        users: list[Place | Table] = [*added.places.values(), *added.tables.values()]
        brought = self.bring((key for user in users for key in user.tables), catalog, added.tables)
        check_added(self.state, World(added.places, added.tables | brought.tables))
        return brought
