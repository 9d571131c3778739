"""A game's rules for XP and coins."""

from collections.abc import Sequence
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


def xp_at(game: GameName, of_its_class: Sequence[int], level: int) -> int:
    """What a level begins at, for a character whose XP is not given."""
    steps = (of_its_class or ledger_rules(game).levels) if level > 1 else ()
    return steps[level - 1] if 1 < level <= len(steps) else 0
