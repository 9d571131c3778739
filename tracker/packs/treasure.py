"""A game's treasure types, where it has them."""

from functools import cache

import msgspec

from tracker.model.treasure import TreasureTables
from tracker.notation.values import GameName
from tracker.packs.game_packs import has_file, read_file


@cache
def treasure_tables(game: GameName) -> TreasureTables | None:
    if not has_file(game, "treasure"):
        return None
    return msgspec.convert(read_file(game, "treasure"), TreasureTables)
