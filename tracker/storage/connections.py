"""SQLite connections, as campaigns, the library and their backups all use them."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from sqlite3 import Connection, Cursor
from typing import Any
from urllib.parse import quote
from weakref import WeakSet
from zlib import crc32

from tracker import system
from tracker.storage import files
from tracker.storage.failures import Unreadable, result_code

PAGE_SIZE = 4096
PATIENCE = 10.0  # Seconds to wait for another process's lock.
POLL = 0.001


class _Connection(Connection):
    """SQLite keeps a closed file open for as long as any half-read cursor lives, as one does in
    a failure's traceback. Windows would then refuse to move the file."""

    @cached_property
    def _cursors(self) -> WeakSet[Cursor]:
        return WeakSet()

    def execute(self, statement: str, values: Any = (), /) -> Cursor:
        cursor = super().execute(statement, values)
        self._cursors.add(cursor)
        return cursor

    def close(self) -> None:
        while self._cursors:
            self._cursors.pop().close()
        super().close()


def connect(path: Path | None, options: str = "mode=rw") -> Connection:
    """No mode makes a file, so one that has been deleted stays deleted."""
    # Not `as_uri`, which makes a host of a Windows path that begins with two backslashes.
    address = f"file:{quote(bytes(path), safe='')}?{options}" if path else ":memory:"
    sql = sqlite3.connect(address, uri=True, timeout=0, isolation_level=None, factory=_Connection)
    sql.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the drive's cache.
    return sql


def connect_without_log(path: Path) -> Connection:
    """Read the file as it stands, leaving out whatever its write-ahead log holds."""
    return connect(path, "mode=ro&immutable=1")


def copy_to_memory(path: Path) -> Connection:
    """Read a database where SQLite cannot make the side files through which it shares one."""
    unlocked = f"mode=ro&vfs={system.UNLOCKED_SQLITE}"
    source = connect(path, unlocked) if files.has_log(path) else connect_without_log(path)
    with closing(source):
        source.execute("PRAGMA locking_mode = EXCLUSIVE")  # The log's index stays in memory.
        copy = connect(None)
        source.backup(copy)
    return copy


def patiently(sql: Connection, statement: str) -> Cursor:
    # SQLite's own waiting backs off, so whoever has waited longest is least likely to win.
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return sql.execute(statement)
        except sqlite3.OperationalError as error:
            if result_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(POLL)


@contextmanager
def transaction(sql: Connection, write: bool = False) -> Iterator[int]:
    """Commit what the block does, or nothing. It is given the file's format number."""
    try:
        patiently(sql, "BEGIN IMMEDIATE" if write else "BEGIN")
        yield patiently(sql, "PRAGMA user_version").fetchone()[0]
        patiently(sql, "COMMIT")
    finally:
        sql.rollback()


def checksum(*values: bytes) -> int:
    """SQLite checks the structure of its pages, but not what the rows hold."""
    try:
        return crc32(b"\0".join(values))
    except TypeError:  # Damage has turned a value into a number or a null.
        return -1


def has_schema(sql: Connection, statements: Iterable[str]) -> bool:
    found = sql.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
    return {" ".join(text.split()) for (text,) in found} == set(statements)


def check_size(path: Path) -> None:
    """SQLite would take an empty file for a new one, and pad a page that is cut short."""
    size = path.stat().st_size
    if not size:
        raise Unreadable("its file is empty")
    if size % PAGE_SIZE and not files.has_log(path):
        raise Unreadable("its file is cut short, or is not one of the tracker's")


def check_pages(sql: Connection) -> None:
    if sql.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Unreadable("its file fails SQLite's check")


def check_writable(sql: Connection, path: Path) -> None:
    """One changed byte in the header makes SQLite treat a file as read-only."""
    try:
        patiently(sql, "BEGIN IMMEDIATE")
        sql.execute("PRAGMA user_version = 0")  # It is rolled back.
    except sqlite3.OperationalError as error:
        if result_code(error) == sqlite3.SQLITE_READONLY and files.is_writable(path):
            raise Unreadable("its header forbids writing") from error
        raise
    finally:
        sql.rollback()
