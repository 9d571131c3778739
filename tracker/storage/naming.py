"""Campaigns' names, and the file names that stand for them."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from tracker import system
from tracker.errors import TrackerError
from tracker.notation.names import did_you_mean
from tracker.notation.text import listed, quoted, tidy, valid_name
from tracker.storage import files, paths

SUFFIX = ".db"
_MAX_BYTES = 200  # File systems allow 255, and a file that is set aside gets a longer name.
_UNIX = r"^\.|[/%]"
# A device's name stays one whatever follows a dot, so its first letter is escaped.
_DEVICE = r"(?i:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(?:\.|$)"
_WINDOWS = rf'{_UNIX}|[<>:"\\|?*]|\.$|^(?={_DEVICE}).'


def _stems(name: str) -> list[str]:
    """How this system spells the name in a file's, and then how one brought from Windows would."""
    return [
        re.sub(unfit, lambda found: f"%{ord(found[0]):02X}", name)
        for unfit in ([_WINDOWS] if system.WINDOWS else [_UNIX, _WINDOWS])
    ]


def _names(stems: Iterable[str]) -> list[str]:
    """The names that lead back to these files. Any other file is not ours."""
    found = set()
    for stem in stems:
        name = re.sub("%([2-7][0-9A-F])", lambda code: chr(int(code[1], 16)), stem)
        if name and stem in _stems(tidy(name)):
            found.add(name)
    return sorted(sorted(found), key=str.casefold)


def _path(folder: Path, name: str, suffix: str = "") -> Path:
    spellings = [folder / (stem + suffix) for stem in _stems(name)]
    return next(filter(os.path.exists, spellings), spellings[0])


def campaign_path(name: str) -> Path:
    return _path(paths.campaigns_dir(), name, SUFFIX)


def backup_folder(name: str) -> Path:
    return _path(paths.backups_dir(), name)


def saved_names() -> list[str]:
    found = files.listing(paths.campaigns_dir())
    return _names(file.removesuffix(SUFFIX) for file in found if file.endswith(SUFFIX))


def backed_up_names() -> list[str]:
    return _names(files.listing(paths.backups_dir()))


def new_name(text: str) -> str:
    name = valid_name(text)
    if len(_stems(name)[0].encode()) > _MAX_BYTES:
        raise TrackerError(f"{quoted(name)} is too long for a file's name. Choose a shorter one.")
    return name


def find(text: str, names: list[str]) -> str | None:
    name = tidy(text)
    if name in names:
        return name
    return next((known for known in names if known.casefold() == name.casefold()), None)


def unknown(text: str, names: list[str]) -> TrackerError:
    hint = f" Try {listed(map(quoted, names), 'or')}." if names else " `tracker new` makes one."
    return TrackerError(f"There is no campaign {quoted(text)}.{did_you_mean(text, names) or hint}")
