"""Which edition of its game a stat block belongs to, by the evidence in its file."""

import re
from collections import Counter
from collections.abc import Iterable

from tracker.importers.reading.record import Record
from tracker.model.monster import Monster
from tracker.notation.values import GAMES, GameName
from tracker.packs import game_packs

_REVISED_WORDING = ("melee attack roll:", "ranged attack roll:", "saving throw: dc")
_FIRST_WORDING = ("weapon attack:", "spell attack:")
_REVISED_SOURCE = re.compile(r"2024|5[.-]2\b|^x(?:mm|phb|dmg)$|Monster Manual \(2025", re.I)
_SOURCE_KEYS = ("source", "document", "document__slug", "url", "key")


def revision_of(game: GameName) -> GameName | None:
    return next((one for one in GAMES if game_packs.pack(one).base == game), None)


def names_revision(record: Record) -> bool:
    """Whether it says that it comes from a revised book."""
    values = (record.get(key) for key in _SOURCE_KEYS)
    values = (one.get("key") if isinstance(one, dict) else one for one in values)
    return any(isinstance(one, str) and _REVISED_SOURCE.search(one) for one in values)


def is_revised(monster: Monster) -> bool | None:
    """By its wording; None if that does not tell."""
    text = " ".join(action.text for action in monster.actions).lower()
    if any(sign in text for sign in _REVISED_WORDING):
        return True
    return False if any(sign in text for sign in _FIRST_WORDING) else None


def mostly_revised(verdicts: Iterable[bool | None]) -> bool:
    counts = Counter(verdicts)
    return counts[True] > counts[False]
