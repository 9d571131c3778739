"""The built-in entries."""

from functools import cache

import msgspec

from tracker.content.library import built_in
from tracker.model.action import Spell
from tracker.model.monster import Monster


@cache
def monsters(game):
    blocks = built_in.index(game, "monsters").entries.values()
    return [msgspec.json.decode(block, type=Monster) for block in blocks]


@cache
def all_spells(game):
    blocks = built_in.index(game, "spells").entries.values()
    return [msgspec.json.decode(block, type=Spell) for block in blocks]
