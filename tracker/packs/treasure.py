"""A game's treasure types, where it has them."""

import tomllib
from functools import cache

import msgspec

from tracker.model.treasure import TreasureTables
from tracker.notation.values import GameName
from tracker.packs.game_packs import PACKS


@cache
def treasure_tables(game: GameName) -> TreasureTables | None:
    path = PACKS / game / "treasure.toml"
    if not path.exists():
        return None
    return msgspec.convert(tomllib.loads(path.read_text("utf-8")), TreasureTables)
