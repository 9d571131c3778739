"""A connection to a campaign's SQLite file: its transactions and its locks."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from tracker.errors import TrackerError
from tracker.storage import connections, files, formats, naming, tables
from tracker.storage.backups import Backups
from tracker.storage.connections import POLL, connect, patiently, transaction
from tracker.storage.failures import NOT_SAVED, CorruptFile, Subject, TooNew, Unwritable, explained

LOG_LIMIT = 4_000_000  # Bytes of write-ahead log, past which it is copied into the file.
_TURN = 0.02  # How long one process may go on writing before it lets the others in.


def backups_of(subject: Subject) -> Backups:
    folder = naming.backup_folder(subject.campaign)
    return Backups(subject, folder, partial(formats.verify_copy, subject))


class Database:
    """With no path, an empty one in memory."""

    def __init__(self, name: str, path: Path | None) -> None:
        self.name, self.path = name, path
        self.subject = Subject.of_campaign(name, path.parent if path else Path())
        # Why nothing may be written, if that is so.
        self.refusal: TrackerError | None = None
        self._turn_began = self._last_write = 0.0
        self._locked: Path | None = None  # The file, for as long as SQLite has it open.
        self.sql = connect(None)
        if path:
            self._open(path)

    @property
    def is_snapshot(self) -> bool:
        """Whether this is a copy in memory, since the disk allowed no more than reading."""
        return isinstance(self.refusal, Unwritable)

    @property
    def holds_file(self) -> bool:
        return self._locked is not None

    def _open(self, path: Path) -> None:
        try:
            with self.closed_on_failure(), self._guarded(NOT_SAVED):
                connections.check_size(path)
                self.sql.close()
                self.sql, self._locked = connect(path), path
                files.open_databases.append(path)
                # The log is copied in by `checkpoint` alone.
                patiently(self.sql, "PRAGMA wal_autocheckpoint = 0")
                patiently(self.sql, "PRAGMA synchronous = FULL")
                patiently(self.sql, f"PRAGMA journal_size_limit = {LOG_LIMIT}")
                formats.upgrade(self.sql, self.subject, partial(self._back_up_old_format, path))
        except Unwritable as refusal:
            self.refusal = refusal
            with explained(self.subject):
                self.sql = connections.copy_to_memory(path)
                formats.upgrade(self.sql, self.subject)

    def _back_up_old_format(self, path: Path, version: int) -> None:
        with closing(connect(path)) as source:
            backups_of(self.subject).take(source, f"format-{version}")

    @contextmanager
    def closed_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent snapshot. It keeps no writer waiting."""
        if self.sql.in_transaction:  # An action is reading the history.
            yield self.sql
            return
        with self._guarded(), transaction(self.sql) as version:
            self._check_format(version)
            yield self.sql

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        if self.refusal:
            raise self.refusal.with_traceback(None)
        self._give_way()
        try:
            with self._guarded(NOT_SAVED), transaction(self.sql, write=True) as version:
                self._check_format(version)
                self._turn_began = self._turn_began or time.monotonic()
                yield self.sql
        except Unwritable:
            self.check_writable()
            raise
        self._last_write = time.monotonic()

    def check_writable(self) -> None:
        """Raise if the file refuses writes through a fault of its own, and not of the disk's."""
        if self.path and not self.is_snapshot:
            with suppress(Unwritable), self._guarded():
                connections.check_writable(self.sql, self.path)

    def checkpoint(self) -> None:
        """Copy the log into the file, with every writer locked out.

        SQLite before 3.51.3 can lose a commit that starts the log afresh during another
        connection's checkpoint (its "WAL-reset bug"). Its own checkpoints take no such lock.
        """
        with (
            suppress(sqlite3.OperationalError),
            closing(connect(self.path)) as other,
            transaction(self.sql, write=True),
        ):
            other.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def stamp(self) -> int | None:
        """A number that changes when another connection writes; None if only a read can tell."""
        try:
            return int(self.sql.execute("PRAGMA data_version").fetchone()[0])
        except sqlite3.Error:
            return None

    def close(self) -> None:
        path, self._locked = self._locked, None
        with closing(self.sql):
            if not path:
                return
            files.open_databases.remove(path)
            # The last connection to close copies the log into the file, unless it is read-only.
            if self.refusal and files.has_log(path):
                with suppress(sqlite3.Error), closing(connect(path, "mode=ro")) as last:
                    with suppress(sqlite3.Error, UnicodeDecodeError):
                        last.execute("PRAGMA user_version")
                    self.sql.close()

    def let_go(self, stand_in: Path) -> None:
        """Close the file without writing to it, and read a copy of another from now on."""
        copy = connections.copy_to_memory(stand_in)
        self.refusal = self.subject.damaged("its file was overwritten while it was open")
        self.close()
        self.sql = copy

    @contextmanager
    def _guarded(self, outcome: str = "") -> Iterator[None]:
        try:
            with explained(self.subject, outcome):
                yield
        except (CorruptFile, TooNew) as refusal:
            self.refusal = refusal
            raise

    def _give_way(self) -> None:
        """Pause in a burst of writes, whose gaps are too short for a waiting process to find."""
        now, pause = time.monotonic(), 2 * POLL
        if now - self._last_write > pause:
            self._turn_began = 0.0
        elif self.path and now - self._turn_began > _TURN:
            time.sleep(pause)
            self._turn_began = 0.0

    def _check_format(self, version: int) -> None:
        """A newer tracker may have upgraded the file since it was opened."""
        if version > tables.FORMAT:
            raise TooNew(self.subject.title, version, tables.FORMAT)
