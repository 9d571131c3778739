"""Reading the files that a GM brings. Nothing is saved here."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from tracker.library.bestiary import Bestiary
from tracker.library.files import read_text
from tracker.library.readers import five_e_bits, party_csv
from tracker.library.readers.intake import Haul, Intake
from tracker.library.readers.record import Record
from tracker.rules.errors import TrackerError
from tracker.rules.values import GameName

__all__ = ["Haul", "read_files"]


def read_files(paths: Sequence[Path], bestiary: Bestiary, game: GameName) -> Haul:
    intake = Intake(bestiary, game)
    for path in paths:
        text = read_text(path)
        if path.suffix == ".json":
            found = enumerate(msgspec.json.decode(text), 1)
            five_e_bits.read([Record(one, f"{path.name}, record {n}") for n, one in found], intake)
        else:
            party_csv.read(text, path.name, intake)
    haul = intake.haul()
    if not haul.monsters and not haul.sheets:
        raise TrackerError(f"Nothing was imported. {' '.join(haul.left_out[:1])}")
    return haul
