"""Each game's pack: a folder with its rules, monsters, places and tables.

Whatever differs between games is asked of the pack, and never decided by a game's name.
"""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Raw

from tracker.notation.values import GameName, Written

PACKS = Path(__file__).parent / "packs"


class Pack(Written, frozen=True):
    initiative_from_dex: bool = False
    hit_dice_add_con: bool = False
    old_school: bool = False
    xp_by_cr: dict[str, int] = {}
    hit_die_by_class: dict[str, int] = {}
    conditions: dict[str, str] = {}


@cache
def pack(game: GameName) -> Pack:
    from tracker.content.strict_toml import convert, read_toml  # Adding a monster needs no TOML.

    return convert(read_toml(PACKS / game / "pack.toml"), Pack, game)


@cache
def built_in_monsters(game: GameName) -> dict[str, Raw]:
    """Stat blocks by folded name, left undecoded until one is wanted."""
    return msgspec.json.decode((PACKS / game / "monsters.json").read_bytes(), type=dict[str, Raw])
