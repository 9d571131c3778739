"""Noticing that an open campaign's files were deleted or overwritten, and mending them.

SQLite does not notice. It would go on writing to a log that nobody can find again, or lay its log
over another file's pages.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from tracker import system
from tracker.errors import TrackerError
from tracker.storage import backups, connections, files, tables
from tracker.storage.database import LOG_LIMIT, Database, backups_of
from tracker.storage.failures import CorruptFile, Unreadable, explained
from tracker.storage.tables import Head

_UNREADABLE = (sqlite3.Error, Unreadable, UnicodeDecodeError)


class Signature(NamedTuple):
    """Inodes are 0 for a file that is not there."""

    file: int
    written: tuple[int, int]  # The file's size, and when it was last changed.
    log: int
    shared_memory: int
    log_size: int


def _status(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)
    except OSError:
        return None


def _signature(path: str) -> Signature:
    file, log, index = _status(path), _status(f"{path}-wal"), _status(f"{path}-shm")
    return Signature(
        file.st_ino if file else 0,
        (file.st_size, file.st_mtime_ns) if file else (0, 0),
        log.st_ino if log else 0,
        index.st_ino if index else 0,
        log.st_size if log else 0,
    )


class FileWatch:
    def __init__(self, database: Database, path: Path, head: Head) -> None:
        self._database, self._path = database, path
        self._seen = _signature(str(path))
        self._written_head = self._head_without_log()
        self._floor = head.revision  # No later checkpoint can leave an older head in the file.
        self._failure: tuple[Signature, TrackerError] | None = None

    @property
    def log_is_long(self) -> bool:
        return self._seen.log_size > LOG_LIMIT

    def must_reopen(self, head: Head) -> bool:
        """Whether the path now leads to another file, which is sound. `head` is the one last read.

        Raises while it leads to none that is.
        """
        now = _signature(str(self._path))
        if self._database.is_snapshot:
            return now != self._seen
        if self._failure and self._failure[0] == now:
            raise self._failure[1].with_traceback(None)
        if self._has_same_files(now) and (now.written == self._seen.written or self._is_ours()):
            if self._failure:  # The file has been put back as it was.
                self._failure = self._database.refusal = None
            self._seen, self._floor = now, head.revision
            return False
        try:
            with (
                explained(self._database.subject),
                files.temporary_file(self._path.parent) as temporary,
            ):
                self._mend(temporary)
        except TrackerError as error:
            self._failure = now, error
            self._database.refusal = CorruptFile(str(error))
            raise
        return True

    def _has_same_files(self, now: Signature) -> bool:
        same = now.file == self._seen.file and self._has_same_log(now)
        return same and self._database.holds_file

    def _has_same_log(self, now: Signature) -> bool:
        seen = self._seen
        cut_short = now.log_size < min(seen.log_size, LOG_LIMIT)
        return (now.log, now.shared_memory) == (seen.log, seen.shared_memory) and not cut_short

    def _is_ours(self) -> bool:
        """Whether what was written to the file is what a checkpoint would have written."""
        written = self._head_without_log()
        try:
            with closing(connections.connect(self._path)) as sql, connections.transaction(sql):
                current = tables.read_head(sql)
                if not written:  # A checkpoint is under way, or a reader has cut one short.
                    tables.verify(sql)
                    return True
        except _UNREADABLE:
            return False
        logged = written == current and current.revision >= self._floor
        if (
            written == self._written_head
            or logged
            or self._floor <= written.revision < current.revision
        ):
            self._written_head = written
            return True
        return False

    def _head_without_log(self) -> Head | None:
        try:
            with closing(connections.connect_without_log(self._path)) as sql:
                return tables.read_head(sql)
        except _UNREADABLE:
            return None

    def _mend(self, temporary: Path) -> None:
        """Put a whole campaign at the path, as a new file, so that every screen moves to it."""
        database, now = self._database, _signature(str(self._path))
        keeper = backups_of(database.subject)
        if not now.file:
            with suppress(TrackerError):
                keeper.take(database.sql)  # It can still be read through the open connection.
            raise TrackerError(
                f"{database.subject.title} was moved or deleted while it was open, so nothing "
                f"more can be saved. {database.subject.restore_advice}"
            )
        if now.file != self._seen.file and (not now.log or now.log != self._seen.log):
            return  # It was restored, or another screen has mended it.
        with closing(connections.connect_without_log(self._path)) as file_alone:
            only_log_lost = (now.file, now.written) == (self._seen.file, self._seen.written)
            for source in (database.sql, file_alone) if only_log_lost else (file_alone,):
                with suppress(CorruptFile, *_UNREADABLE):
                    backups.copy(source, temporary, keeper.verify)
                    break
            else:
                raise database.subject.damaged("its file was overwritten while it was open")
        if system.WINDOWS:  # An open file cannot be moved. The last screen to let go mends it.
            database.let_go(temporary)
        files.set_aside(self._path, "replaced")
        files.publish(temporary, self._path)
