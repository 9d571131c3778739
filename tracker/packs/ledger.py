"""A game's rules for XP and coins."""

from functools import cache

import msgspec

from tracker.model.adventure import LedgerRules
from tracker.notation.values import GameName
from tracker.packs.game_packs import has_file, pack, read_file


@cache
def ledger_rules(game: GameName) -> LedgerRules:
    if not has_file(game, "ledger") and (base := pack(game).base):
        return ledger_rules(base)
    return msgspec.convert(read_file(game, "ledger"), LedgerRules)
