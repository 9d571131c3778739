"""Write a game's built-in bestiary: the SRD's figures, and none of its sentences.

For 5e, give 5e-bits' 5e-SRD-Monsters.json. For 5e-2024, give Open5e's srd-2024 Creature files.
"""

import argparse
import tempfile
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tracker.content.monsters.bestiary import Bestiary
from tracker.errors import TrackerError
from tracker.importers.files import read_files
from tracker.model.monster import Monster
from tracker.notation.text import fold
from tracker.packs.game_packs import PACKS


def line(monster: Monster) -> bytes:
    """One monster a line, so that a change shows in a diff."""
    facts = replace(monster, actions=tuple(replace(one, text="") for one in monster.actions))
    return msgspec.json.encode({fold(monster.name): facts})[1:-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("srd_files", type=Path, nargs="+")
    parser.add_argument("--game", choices=("5e", "5e-2024"), default="5e")
    parser.add_argument("--output", type=Path)
    arguments = parser.parse_args()
    output = arguments.output or PACKS / arguments.game / "monsters.json"
    try:
        with tempfile.TemporaryDirectory() as empty:
            bestiary = Bestiary(Path(empty, "none.db"))
            result = read_files(arguments.srd_files, bestiary, arguments.game)
    except TrackerError as error:
        raise SystemExit(str(error)) from None
    if result.left_out:
        raise SystemExit("\n".join(result.left_out))
    lines = sorted(map(line, result.monsters))
    output.write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")
    print(*result.notes, f"Wrote {len(lines)} monsters to {output}.", sep="\n")


if __name__ == "__main__":
    main()
