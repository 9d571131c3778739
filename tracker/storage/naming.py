"""Campaigns' names, and the file names that stand for them."""

import re
from collections.abc import Iterable
from pathlib import Path

from tracker.errors import TrackerError
from tracker.notation.names import did_you_mean
from tracker.notation.text import listed, quoted, tidy, valid_name
from tracker.storage import files, paths

SUFFIX = ".db"
_MAX_BYTES = 200  # File systems allow 255, and a file that is set aside gets a longer name.


def _escaped(name: str) -> str:
    return re.sub(r"^\.|[/%]", lambda found: f"%{ord(found[0]):02X}", name)


def _names(stems: Iterable[str]) -> list[str]:
    """The names that lead back to these files. Any other file is not ours."""
    found = []
    for stem in stems:
        name = re.sub("%(2[5EF])", lambda code: chr(int(code[1], 16)), stem)
        if name and _escaped(tidy(name)) == stem:
            found.append(name)
    return sorted(found, key=str.casefold)


def campaign_path(name: str) -> Path:
    return paths.campaigns_dir() / (_escaped(name) + SUFFIX)


def backup_folder(name: str) -> Path:
    return paths.backups_dir() / _escaped(name)


def saved_names() -> list[str]:
    found = files.listing(paths.campaigns_dir())
    return _names(file.removesuffix(SUFFIX) for file in found if file.endswith(SUFFIX))


def backed_up_names() -> list[str]:
    return _names(files.listing(paths.backups_dir()))


def new_name(text: str) -> str:
    name = valid_name(text)
    if len(_escaped(name).encode()) > _MAX_BYTES:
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
