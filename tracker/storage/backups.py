"""Automatic backups of a campaign or of the library, and putting one back."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection

from msgspec import Struct

from tracker.errors import TrackerError
from tracker.notation.durations import DAY
from tracker.notation.patterns import pattern
from tracker.storage import connections, files
from tracker.storage.failures import CorruptFile, Subject, TooNew, explained

RECENT = 3
DAYS = 7
# They are numbered, since the clock may be set back. One with a suffix is never thinned out.
_NAME = pattern(r"([0-9]+)-([0-9]+)(-[a-z0-9-]+)?\.db")

Verify = Callable[[Connection], None]  # Reads a copy through, and raises if it is unsound.


class Backup(Struct, frozen=True, order=True):
    number: int
    taken: int
    path: Path
    kept_for_good: bool


class Backups:
    """The backups of one file."""

    def __init__(self, subject: Subject, folder: Path, verify: Verify) -> None:
        self.subject = subject
        self.folder = folder
        self.verify = verify
        self.trouble = ""  # Why the last one failed, if it did.
        self.busy = False
        self._join: Callable[[], None] | None = None

    def newest_first(self) -> list[Backup]:
        names = filter(None, map(_NAME.fullmatch, files.listing(self.folder)))
        found = (Backup(int(n[1]), int(n[2]), self.folder / n[0], bool(n[3])) for n in names)
        return sorted(found, reverse=True)

    def take(self, source: Connection, keep_as: str = "") -> None:
        """With `keep_as`, the copy is kept for good, just as it is."""
        about = Subject(self.subject.title, self.folder, self.subject.campaign)
        with explained(about), files.temporary_file(self.folder) as temporary:
            copy(source, temporary, None if keep_as else self.verify)
            number = max((backup.number for backup in self.newest_first()), default=0) + 1
            name = "-".join(filter(None, (str(number), str(int(time.time())), keep_as)))
            files.publish(temporary, self.folder / f"{name}.db")
            self._thin_out()

    def take_in_background(self, path: Path) -> None:
        from threading import Thread  # Most runs take no backup.

        self.wait()
        self.busy = True
        thread = Thread(target=self._take_and_report, args=(path,))
        thread.start()
        self._join = thread.join

    def wait(self) -> None:
        if self._join:
            self._join()

    def _take_and_report(self, path: Path) -> None:
        try:
            with explained(self.subject), closing(connections.connect(path)) as source:
                self.take(source)
            self.trouble = ""
        except TrackerError as error:
            self.trouble = f"Your actions are saved, but the last backup failed. {error}"
        finally:
            self.busy = False

    def _thin_out(self) -> None:
        """Keep the newest few, and the last of each of the last days that have any."""
        days: set[int] = set()
        ordinary = (backup for backup in self.newest_first() if not backup.kept_for_good)
        for index, backup in enumerate(ordinary):
            if backup.taken // DAY not in days and len(days) < DAYS:
                days.add(backup.taken // DAY)
            elif index >= RECENT:
                with suppress(PermissionError):  # It is in use, and will go another time.
                    files.remove_database(backup.path)

    def copy_newest_good(self, temporary: Path) -> Backup | None:
        for backup in self.newest_first():
            with (
                suppress(CorruptFile, TooNew),
                explained(self.subject),
                closing(connections.connect_without_log(backup.path)) as source,
            ):
                connections.check_size(backup.path)
                copy(source, temporary, self.verify)
                return backup
        return None


def copy(source: Connection, temporary: Path, verify: Verify | None) -> None:
    files.remove_database(temporary)
    temporary.touch(0o600)
    with closing(connections.connect(temporary)) as target:
        with connections.transaction(source):
            source.backup(target)
        if verify:
            verify(target)
