"""What can go wrong with a campaign's file, said as a cause and a cure."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.rules.errors import TrackerError
from tracker.rules.text import printable, quoted


class Unreadable(Exception):
    """Stored data that is not what the tracker writes. The message is a clause that says how."""


class Damaged(TrackerError):
    """A campaign that only a backup can bring back."""


class TooNew(TrackerError):
    def __init__(self, what: str, found: int, known: int) -> None:
        super().__init__(
            f"{what} is in format {found}, from a newer tracker; this one reads format {known}. "
            "Upgrade the tracker to open it."
        )


def restore_advice(name: str) -> str:
    from shlex import quote

    option = "-c=" if name.startswith("-") else "-c "
    return f"Get the last good copy back with: tracker restore {option}{quote(name)}"


def result_code(error: Exception) -> int:
    """SQLite's code without its extended part; 0 for an error that did not come from SQLite."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _explain(error: Exception, name: str, folder: Path) -> TrackerError:
    what = f"Campaign {quoted(name)}" if name else "The list of campaigns"
    where = printable(str(folder))
    code, number = result_code(error), getattr(error, "errno", None)
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
        return TrackerError(f"The disk is full, so nothing was saved. Free some space for {where}.")
    if code == sqlite3.SQLITE_IOERR:
        return TrackerError(
            f"The disk is full or failing, so nothing was saved. Check the space for {where}."
        )
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL):
        return TrackerError(
            f"{what} has been locked by another program for too long, so nothing was saved. "
            "Close or resume that program, and try again."
        )
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM) or number == errno.EROFS:
        return TrackerError(
            f"{what} is read-only, so nothing was saved. Make {where} and its files writable."
        )
    if code == sqlite3.SQLITE_CANTOPEN or isinstance(error, OSError):
        cause = f": {error.strerror}" if isinstance(error, OSError) else ""
        return TrackerError(
            f"{what} cannot be opened{cause}. Check that {where} is a folder, and that you may "
            "read and write it and its files."
        )
    if code == sqlite3.SQLITE_NOTADB:
        cause = "its file is not a campaign"
    else:
        cause = str(error) if isinstance(error, Unreadable) else "its file cannot be read"
    return Damaged(f"{what} is damaged: {cause}. {restore_advice(name)}")


@contextmanager
def explained(name: str, folder: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise  # The program's fault, not the file's.
    except (sqlite3.Error, OSError, Unreadable) as error:
        raise _explain(error, name, folder) from error
