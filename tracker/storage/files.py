"""Making files that are private whatever the umask, and that appear whole or not at all."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from tracker import system

# Each database that this process has open, once for each connection.
open_databases: list[Path] = []


def make_folder(folder: Path) -> None:
    # mkdir(parents=True) would leave the parents' mode to the umask.
    if not folder.parent.exists():
        make_folder(folder.parent)
    folder.mkdir(0o700, exist_ok=True)


def listing(folder: Path) -> list[str]:
    return os.listdir(folder) if folder.exists() else []


def log_of(database: Path) -> Path:
    """SQLite's write-ahead log, which may hold the newest actions."""
    return Path(f"{database}-wal")


def has_log(database: Path) -> bool:
    try:
        return log_of(database).stat().st_size > 0
    except FileNotFoundError:
        return False


def with_companions(database: Path) -> list[Path]:
    return [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


def belongs_to_open_database(path: Path) -> bool:
    """Closing such a file, under any name, would drop every lock that SQLite holds on it."""
    own = (file for database in open_databases for file in with_companions(database))
    return any(file.exists() and file.samefile(path) for file in own)


def remove_database(database: Path) -> None:
    for path in with_companions(database):
        system.once_free(partial(path.unlink, missing_ok=True))


@contextmanager
def temporary_file(folder: Path) -> Iterator[Path]:
    """An empty file to `publish`, with the folder locked against other drafters.

    Its name is always the same, so the next one clears away what a kill left behind.
    """
    make_folder(folder)
    temporary = folder / ".draft"
    with system.locked(folder):
        remove_database(temporary)
        temporary.touch(0o600)
        try:
            yield temporary
        finally:
            remove_database(temporary)


def publish(temporary: Path, path: Path) -> None:
    """Give a closed database a name that is free."""
    remove_database(path)  # SQLite would replay a deleted campaign's log into this one.
    system.sync_file(temporary)
    _rename(temporary, path)
    system.sync_name(path)


def _rename(old: Path, new: Path) -> None:
    system.once_free(partial(old.rename, new))


def set_aside(path: Path, why: str) -> Path:
    """Move a database or a folder to an unused name beside it, which stands for no campaign."""
    aside = path.with_name(f"{path.name}%{why}-{time.strftime('%Y%m%d-%H%M%S')}")
    while any(file.exists() for file in with_companions(aside)):
        aside = aside.with_name(f"{aside.name}+")
    with ExitStack() as undo:  # A file must not be parted from its log.
        for old, new in zip(with_companions(path), with_companions(aside), strict=True):
            if old.exists():
                _rename(old, new)
                undo.callback(_rename, new, old)
        undo.pop_all()
    return aside


def is_writable(database: Path) -> bool:
    existing = (path for path in with_companions(database) if path.exists())
    return all(os.access(path, os.W_OK) for path in (database.parent, *existing))
