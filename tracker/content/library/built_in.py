"""The monsters and spells of the packs.

A pack's TOML takes a second to read, so each folder has an index of it. The wheel brings those; in
a checkout one is made on first use, and again whenever its sources have changed.
"""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Raw, Struct

from tracker.model.entries import Shelf
from tracker.notation.text import fold
from tracker.notation.values import GameName
from tracker.packs.game_packs import PACKS

INDEX = "index.json"


class Index(Struct):
    fingerprint: int
    entries: dict[str, Raw]  # By folded name, and left undecoded until one is wanted.
    listings: Raw


def sources(game: GameName, shelf: Shelf) -> list[Path]:
    folder = PACKS / game / shelf
    return [folder / name for name in sorted(os.listdir(folder)) if name.endswith(".toml")]


@cache
def index(game: GameName, shelf: Shelf) -> Index:
    fingerprint, path = 0, PACKS / game / shelf / INDEX
    # The pack's own file gives the XP and initiative that an entry leaves out.
    for source in (PACKS / game / "pack.toml", *sources(game, shelf)):
        fingerprint = crc32(source.read_bytes(), fingerprint)
    with suppress(OSError, msgspec.DecodeError):
        found = msgspec.json.decode(path.read_bytes(), type=Index)
        if found.fingerprint == fingerprint:
            return found
    written = _built(game, shelf, fingerprint)
    with suppress(OSError):  # It then has to be made each time.
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_bytes(written)
        partial.replace(path)
    return msgspec.json.decode(written, type=Index)


def _built(game: GameName, shelf: Shelf, fingerprint: int) -> bytes:
    from tracker.content.library.entry_toml import read_pack_file
    from tracker.model.entries import listing_of

    entries = [entry for path in sources(game, shelf) for entry in read_pack_file(path, game)]
    return msgspec.json.encode(
        {
            "fingerprint": fingerprint,
            "entries": {fold(entry.name): entry for entry in entries},
            "listings": [listing_of(entry) for entry in entries],
        }
    )
