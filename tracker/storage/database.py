"""A connection to a campaign's SQLite file: its format, its transactions and its locks."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tracker.rules.errors import TrackerError
from tracker.rules.text import quoted
from tracker.storage import files
from tracker.storage.failures import Damaged, TooNew, Unreadable, explained, result_code

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"TRKR")
PAGE_SIZE = 4096

PATIENCE = 10.0  # Seconds to wait for another process's lock.
_POLL = 0.001
_TURN = 0.02  # How long one process may go on writing before it lets the others in.


def connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    """No mode makes a file, so a campaign that has been deleted stays deleted."""
    address = f"{path.as_uri()}?mode={mode}" if path else ":memory:"
    # A screen lends its connection to a thread for slow work, and waits for it.
    return sqlite3.connect(
        address, uri=True, timeout=0, isolation_level=None, check_same_thread=False
    )


class Database:
    """With no path, an empty one in memory."""

    def __init__(self, name: str, path: Path | None) -> None:
        self.name, self.path = name, path
        self._folder = path.parent if path else Path()
        self._refusal: TrackerError | None = None
        self._turn_began = self._last_write = 0.0
        with explained(name, self._folder):
            self._inode = _whole_file(path) if path else 0
            self.sql = connect(path)
        if path:
            with self.closed_on_failure(), self._guarded():
                if self._patiently("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                    raise Unreadable("its file is not a campaign")
                self._check_format()
                self._patiently("PRAGMA synchronous = FULL")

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
        with self._transaction("BEGIN"):
            yield self.sql

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        if self._refusal:
            raise self._refusal.with_traceback(None)
        self._give_way()
        with self._transaction("BEGIN IMMEDIATE"):
            self._check_in_place()
            self._turn_began = self._turn_began or time.monotonic()
            yield self.sql
        self._last_write = time.monotonic()

    def stamp(self) -> int | None:
        """A number that changes when another connection writes; None if only a read can tell."""
        try:
            return int(self.sql.execute("PRAGMA data_version").fetchone()[0])
        except sqlite3.Error:
            return None

    def close(self) -> None:
        if not (self._refusal and self.path and self._is_in_place() and files.has_log(self.path)):
            self.sql.close()
            return
        # The last connection to close copies the log into the file, unless it is read-only.
        with closing(connect(self.path, "ro")) as last, closing(self.sql), suppress(sqlite3.Error):
            last.execute("PRAGMA user_version")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with explained(self.name, self._folder):
                yield
        except (Damaged, TooNew) as refusal:
            self._refusal = refusal
            raise

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self.sql.in_transaction:  # An action is reading the history.
            yield
            return
        with self._guarded():
            try:
                self._patiently(begin)
                self._check_format()  # A newer tracker may have upgraded it since it was opened.
                yield
                self.sql.commit()
            finally:
                self.sql.rollback()

    def _patiently(self, statement: str) -> sqlite3.Cursor:
        # SQLite's own waiting backs off, so whoever has waited longest is least likely to win.
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return self.sql.execute(statement)
            except sqlite3.OperationalError as error:
                if result_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            time.sleep(_POLL)

    def _give_way(self) -> None:
        """Pause in a burst of writes, whose gaps are too short for a waiting process to find."""
        now, pause = time.monotonic(), 2 * _POLL
        if now - self._last_write > pause:
            self._turn_began = 0.0
        elif self.path and now - self._turn_began > _TURN:
            time.sleep(pause)
            self._turn_began = 0.0

    def _check_format(self) -> None:
        found = self._patiently("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise TooNew(f"Campaign {quoted(self.name)}", found, FORMAT)

    def _is_in_place(self) -> bool:
        return not self.path or (self.path.exists() and self.path.stat().st_ino == self._inode)

    def _check_in_place(self) -> None:
        if not self._is_in_place():
            raise TrackerError(
                f"Campaign {quoted(self.name)} was moved, deleted or restored while it was open, "
                "so nothing was saved. Quit and open it again."
            )


def _whole_file(path: Path) -> int:
    """The file's inode. SQLite would take an empty file for a new one, and pad a cut page."""
    status = path.stat()
    if not status.st_size:
        raise Unreadable("its file is empty")
    if status.st_size % PAGE_SIZE and not files.has_log(path):
        raise Unreadable("its file is cut short, or is not a campaign")
    return status.st_ino
