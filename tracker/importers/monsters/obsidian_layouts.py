"""Which game a stat block is for, by its layout or by the fields that only one game has."""

import re

from tracker.errors import TrackerError
from tracker.importers.monsters.fields import first
from tracker.importers.reading.record import Record
from tracker.notation.text import quoted
from tracker.notation.values import GameName

_OTHER_GAMES = re.compile(
    r"pathfinder|pf ?2|fate|13th|daggerheart|savage|swade|cthulhu|shadowdark|bunkers|starfinder"
)
_LAYOUTS: dict[GameName, re.Pattern[str]] = {
    "bx": re.compile(r"bfrpg|basic fantasy|\bose\b|old.school|\bb/?x\b|\bosr\b"),
    "pf1": re.compile(r"(?:pathfinder|pf)[ -]?1"),
    "5e": re.compile(r"5e|5\.5|2024|2014"),
}
_OWN_FIELDS: dict[GameName, tuple[str, ...]] = {
    "bx": ("thaco", "thac0", "jds"),
    "pf1": ("pf1e_stats", "cmd", "cmb", "bab"),
}
_OTHER_FIELDS = ("abilityMods", "ability_mods", "stress", "toughness", "sanity", "aspects")


def game_of(record: Record) -> GameName | None:
    """None where the block does not say."""
    named = first(record, "layout", "statblock")
    layout = named.lower()
    for game, sign in _LAYOUTS.items():
        if sign.search(layout):
            return game
    if _OTHER_GAMES.search(layout):
        raise TrackerError(f"its layout, {quoted(named)}, is not for 5e, Pathfinder 1e or B/X.")
    for game, keys in _OWN_FIELDS.items():
        if any(key in record for key in keys):
            return game
    if "stats" not in record and (key := next((k for k in _OTHER_FIELDS if k in record), "")):
        raise TrackerError(f"it has {quoted(key)}, so it is not for 5e, Pathfinder 1e or B/X.")
    return None
