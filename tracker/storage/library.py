"""The SQLite file that holds a user's own monsters and spells.

Nothing in it is overwritten. Each change adds rows under its number, and of the rows for one
entry the newest that is not undone counts. A row with no block is a deletion.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from msgspec.json import Decoder, encode

from tracker.model.entries import Entry, Key, Listing, Shelf, listing_of, shelf_of
from tracker.notation.text import fold
from tracker.storage import connections, files, formats, parts, paths
from tracker.storage.backups import Backups
from tracker.storage.connections import checksum, transaction
from tracker.storage.failures import NOT_SAVED, Subject, Unreadable, Unwritable, explained
from tracker.storage.tables import FORMAT

_SCHEMA = (
    "CREATE TABLE head (format INTEGER, revision INTEGER, rows INTEGER)",
    "CREATE TABLE entries (id INTEGER PRIMARY KEY, change INTEGER, undone INTEGER, shelf TEXT, "
    "game TEXT, key TEXT, listing BLOB, block BLOB, crc INTEGER)",
    "CREATE INDEX by_name ON entries (shelf, game, key)",
)
_CHECKED = "CAST(shelf || game || key AS BLOB), listing, block, crc"
_LISTING = Decoder(Listing)
E = TypeVar("E")


class UserLibrary:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.subject = Subject("Your library of monsters", path.parent)
        self.backups = Backups(self.subject, paths.library_backups_dir(), self._verify)

    def revision(self) -> int | None:
        """A number that every write changes, whichever process makes it."""
        return next((number for (number,) in self._rows("SELECT revision FROM head")), None)

    @property
    def exists(self) -> bool:
        return os.path.exists(self.path)

    def listings(self, shelf: Shelf, game: str) -> list[Listing]:
        query = """
            SELECT listing, max(id) FROM entries
            WHERE shelf = ? AND game = ? AND NOT undone GROUP BY key
        """
        rows = self._rows(query, shelf, game)
        with explained(self.subject):
            return [parts.decode(_LISTING, listing) for listing, _ in rows if listing]

    def get(self, key: Key, kind: type[E]) -> E | None:
        query = f"""
            SELECT {_CHECKED} FROM entries
            WHERE shelf = ? AND game = ? AND key = ? AND NOT undone ORDER BY id DESC LIMIT 1
        """
        with explained(self.subject):
            blocks = list(_checked(self._rows(query, *key)))
            return parts.decode(Decoder(kind), blocks[0]) if any(blocks) else None

    def keys(self) -> set[Key]:
        query = """
            SELECT shelf, game, key, length(listing), max(id) FROM entries
            WHERE NOT undone GROUP BY shelf, game, key
        """
        return {(shelf, game, key) for shelf, game, key, size, _ in self._rows(query) if size}

    def change(self, saved: Iterable[Entry], deleted: Iterable[Key] = ()) -> int:
        """Save and delete entries, and give the number under which to undo that."""
        number = int.from_bytes(os.urandom(6)) + 1  # A campaign may move to another library.
        with self._writing() as sql:
            _add(sql, number, saved, deleted)
        return number

    def mark(self, change: int, undone: bool) -> None:
        with self._writing() as sql:
            sql.execute("UPDATE entries SET undone = ? WHERE change = ?", (undone, change))

    def verify(self) -> None:
        with self._opened() as sql:
            self._verify(sql)
            if files.is_writable(self.path):
                connections.check_writable(sql, self.path)

    def _rows(self, query: str, *values: str) -> list[Any]:
        if not self.exists:
            return []
        with self._opened() as sql, transaction(sql):
            return sql.execute(query, values).fetchall()

    @contextmanager
    def _opened(self, outcome: str = "") -> Iterator[Connection]:
        with explained(self.subject, outcome):
            connections.check_size(self.path)
            sql = connections.connect(self.path)
            try:
                with explained(self.subject, outcome):
                    self._upgrade(sql, back_up=True)
            except Unwritable:
                sql.close()
                if outcome:
                    raise
                sql = connections.copy_to_memory(self.path)
                self._upgrade(sql)
            except BaseException:
                sql.close()
                raise
            with closing(sql):
                yield sql

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with explained(self.subject, NOT_SAVED):
            if not self.path.exists():
                self._create()
        self.backups.wait()
        with self._opened(NOT_SAVED) as sql, transaction(sql, write=True):
            yield sql
            sql.execute("UPDATE head SET revision = random()")
        self.backups.take_in_background(self.path)

    def _create(self) -> None:
        with files.temporary_file(self.path.parent) as temporary:
            if not self.path.exists():
                with closing(connections.connect(temporary)) as sql, transaction(sql, write=True):
                    _make_tables(sql)
                files.publish(temporary, self.path)

    def _upgrade(self, sql: Connection, back_up: bool = False) -> None:
        with transaction(sql) as version:
            if self._is_current(sql, version):
                return
        from tracker.storage.migration import format_1 as migration

        with transaction(sql, write=True) as version:
            if self._is_current(sql, version):  # Another process has just done it.
                return
            if back_up:
                with closing(connections.connect(self.path)) as source:
                    self.backups.take(source, f"format-{version}")
            monsters = migration.take_library(sql)
            _make_tables(sql)
            _add(sql, 0, monsters, ())

    def _is_current(self, sql: Connection, version: int) -> bool:
        same_tables = connections.has_schema(sql, _SCHEMA)
        if version == FORMAT and same_tables:
            return True
        from tracker.storage.migration import format_1 as migration

        older = connections.has_schema(sql, migration.LIBRARY_SCHEMA)
        if version == migration.FORMAT and older:
            return False
        if version <= FORMAT:
            raise Unreadable("its tables are not those of its format")
        ours = same_tables and sql.execute("SELECT format FROM head").fetchone() == (FORMAT,)
        raise formats.too_new(self.subject, version, older or ours)

    def _verify(self, sql: Connection) -> None:
        self._upgrade(sql)
        with transaction(sql):
            connections.check_pages(sql)
            count = sum(1 for _ in _checked(sql.execute(f"SELECT {_CHECKED} FROM entries")))
            if sql.execute("SELECT rows FROM head").fetchall() != [(count,)]:
                raise Unreadable("some of its monsters are missing")


def _make_tables(sql: Connection) -> None:
    for statement in _SCHEMA:
        sql.execute(statement)
    sql.execute("INSERT INTO head VALUES (?, 0, 0)", (FORMAT,))
    sql.execute(f"PRAGMA user_version = {FORMAT}")


def _add(sql: Connection, change: int, saved: Iterable[Entry], deleted: Iterable[Key]) -> None:
    def row(key: Key, listing: bytes = b"", block: bytes = b"") -> tuple[object, ...]:
        return change, *key, listing, block, checksum("".join(key).encode(), listing, block)

    rows = [
        row(
            (shelf_of(entry), entry.game, fold(entry.name)),
            encode(listing_of(entry)),
            encode(entry),
        )
        for entry in saved
    ]
    rows += map(row, deleted)
    sql.executemany("INSERT INTO entries VALUES (NULL, ?, 0, ?, ?, ?, ?, ?, ?)", rows)
    sql.execute("UPDATE head SET rows = rows + ?", (len(rows),))


def _checked(rows: Iterable[Any]) -> Iterator[bytes]:
    for key, listing, block, crc in rows:
        if checksum(key, listing, block) != crc:
            raise Unreadable("a monster in it has changed")
        yield block
