"""What can go wrong with a stored file, said as a cause and a cure."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from tracker import system
from tracker.errors import TrackerError
from tracker.notation.text import printable, quoted

NOT_SAVED = ", so nothing was saved"


class Unreadable(Exception):
    """Stored data that is not what the tracker writes. The message is a clause that says how."""


class CorruptFile(TrackerError):
    """A file that only a backup can bring back."""


class Unwritable(TrackerError):
    """The disk is full or read-only. The file itself may be sound."""


class TooNew(TrackerError):
    def __init__(self, what: str, found: int, known: int) -> None:
        super().__init__(
            f"{what} is in format {found}, from a newer tracker; this one reads format {known}. "
            "Upgrade the tracker to open it."
        )


class Subject(Struct, frozen=True):
    """What a message about a failure is about."""

    title: str
    folder: Path
    campaign: str = ""

    @classmethod
    def of_campaign(cls, name: str, folder: Path) -> "Subject":
        return cls(f"Campaign {quoted(name)}", folder, name)

    @property
    def restore_advice(self) -> str:
        option = " -c=" if self.campaign.startswith("-") else " -c "
        choice = option + system.shell_word(self.campaign) if self.campaign else ""
        return f"Get the last good copy back with: tracker restore{choice}"

    def damaged(self, cause: str) -> CorruptFile:
        return CorruptFile(f"{self.title} is damaged: {cause}. {self.restore_advice}")


def result_code(error: Exception) -> int:
    """SQLite's code without its extended part; 0 for an error that did not come from SQLite."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _explain(error: Exception, subject: Subject, outcome: str) -> TrackerError:
    what, where = subject.title, printable(str(subject.folder))
    code, number = result_code(error), getattr(error, "errno", None)
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return Unwritable(f"The disk is full{outcome}. Free some space for {where}.")
    if code == sqlite3.SQLITE_IOERR:
        return Unwritable(f"The disk is full or failing{outcome}. Check the space for {where}.")
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL):
        return TrackerError(
            f"{what} has been locked by another program for too long{outcome}. "
            "Close or resume that program, and try again."
        )
    if system.is_in_use(error):
        return TrackerError(
            f"{what} is open in another window or program, so it was left as it is. "
            "Close that, and try again."
        )
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM) or number == errno.EROFS:
        return Unwritable(f"{what} is read-only{outcome}. Make {where} and its files writable.")
    if code == sqlite3.SQLITE_CANTOPEN or isinstance(error, OSError):
        cause = f": {error.strerror}" if isinstance(error, OSError) else ""
        return Unwritable(
            f"{what} cannot be opened{cause}. Check that {where} is a folder, and that you may "
            "read and write it and its files."
        )
    if code == sqlite3.SQLITE_NOTADB:
        return subject.damaged("its file is not one of the tracker's")
    return subject.damaged(
        str(error) if isinstance(error, Unreadable) else "its file cannot be read"
    )


@contextmanager
def explained(subject: Subject, outcome: str = "") -> Iterator[None]:
    """Turn a failure into a message. `outcome` is a clause that says what it has cost."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise  # The program's fault, not the file's.
    # SQLite's own message may quote garbled bytes, and a garbled length may ask for gigabytes.
    except (sqlite3.Error, OSError, Unreadable, UnicodeDecodeError, MemoryError) as error:
        raise _explain(error, subject, outcome) from error
