"""Reading the packs.

Whatever differs between games is asked of the pack, and never decided by a game's name.
"""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from tracker.notation.values import GameName, Written

PACKS = Path(__file__).parent
# The parts of a rule set that its game's pack always supplies, under whatever the GM has written.
SUPPLIED = ("mechanics", "effects", "classes")
_SUPPLYING_FILES = ("mechanics", "conditions", "traits", "classes")


class Pack(Written, frozen=True):
    base: GameName | None = None  # The game whose mechanics, effects and classes it changes.
    initiative_from_dex: bool = False
    hit_dice_add_con: bool = False
    old_school: bool = False
    xp_by_cr: dict[str, int] = {}


def has_file(game: GameName, name: str) -> bool:
    return (PACKS / game / f"{name}.toml").exists()


def read_file(game: GameName, name: str) -> dict[str, Any]:
    import tomllib  # Adding a monster needs no TOML.

    return tomllib.loads((PACKS / game / f"{name}.toml").read_text("utf-8"))


@cache
def pack(game: GameName) -> Pack:
    return msgspec.convert(read_file(game, "pack"), Pack)


@cache
def supplied(game: GameName) -> dict[str, Any]:
    """The game's `SUPPLIED` parts, as they would be written in a rule file."""
    base = pack(game).base
    parts = supplied(base) if base else {part: {} for part in SUPPLIED}
    for name in _SUPPLYING_FILES:
        parts = merged(parts, read_file(game, name))
    return parts


def layered(game: GameName, name: str) -> dict[str, Any]:
    """One of its files, laid over that of its base."""
    base = pack(game).base
    return merged(layered(base, name) if base else {}, read_file(game, name))


def merged(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """`own` laid over `base`. `false` takes a key or a whole table away."""
    result = dict(base)
    for key, value in own.items():
        old = base.get(key)
        if value is False and old is not None and old is not True and old is not False:
            del result[key]
        elif isinstance(value, dict) and isinstance(old, dict):
            result[key] = merged(old, value)
        else:
            result[key] = value
    return result
