"""A game's rules for XP and coins."""

import tomllib
from functools import cache

import msgspec

from tracker.model.adventure import LedgerRules
from tracker.notation.values import GameName
from tracker.packs.game_packs import PACKS, pack


@cache
def ledger_rules(game: GameName) -> LedgerRules:
    path = PACKS / game / "ledger.toml"
    if not path.exists() and (base := pack(game).base):
        return ledger_rules(base)
    return msgspec.convert(tomllib.loads(path.read_text("utf-8")), LedgerRules)
