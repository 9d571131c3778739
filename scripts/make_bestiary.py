"""Write the built-in bestiary from 5e-bits' 5e-SRD-Monsters.json: its figures, and no sentences."""

import argparse
import tempfile
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tracker.packs.game_packs import PACKS
from tracker.content.monsters.bestiary import Bestiary
from tracker.errors import TrackerError
from tracker.importers.files import read_files
from tracker.model.monster import Monster
from tracker.notation.text import fold


def line(monster: Monster) -> bytes:
    """One monster a line, so that a change shows in a diff."""
    facts = replace(monster, actions=tuple(replace(one, text="") for one in monster.actions))
    return msgspec.json.encode({fold(monster.name): facts})[1:-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("srd_file", type=Path)
    parser.add_argument("--output", type=Path, default=(PACKS / "5e" / "monsters.json"))
    arguments = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as empty:
            result = read_files([arguments.srd_file], Bestiary(Path(empty, "none.db")), "5e")
    except TrackerError as error:
        raise SystemExit(str(error)) from None
    if result.left_out:
        raise SystemExit("\n".join(result.left_out))
    lines = sorted(map(line, result.monsters))
    arguments.output.write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")
    print(*result.notes, f"Wrote {len(lines)} monsters to {arguments.output}.", sep="\n")


if __name__ == "__main__":
    main()
