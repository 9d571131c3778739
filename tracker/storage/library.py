"""The SQLite file that holds a user's own monsters.

Nothing in it is overwritten. Each change adds rows under its number, and of the rows for one
monster the newest that is not undone counts. A row with no stat block is a deletion.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from msgspec.json import Decoder, encode

from tracker.model.monster import Monster
from tracker.notation.text import fold
from tracker.storage import connections, files, formats, parts, paths
from tracker.storage.backups import Backups
from tracker.storage.connections import checksum, transaction
from tracker.storage.failures import NOT_SAVED, Subject, Unreadable, Unwritable, explained
from tracker.storage.tables import FORMAT

_SCHEMA = (
    "CREATE TABLE head (format INTEGER, revision INTEGER, rows INTEGER)",
    "CREATE TABLE monsters (id INTEGER PRIMARY KEY, change INTEGER, undone INTEGER, game TEXT, "
    "key TEXT, name TEXT, cr TEXT, type TEXT, hp INTEGER, ac INTEGER, block BLOB, crc INTEGER)",
    "CREATE INDEX by_name ON monsters (game, key)",
)
_CHECKED = "CAST(game AS BLOB), CAST(key AS BLOB), block, crc"
_MONSTER = Decoder(Monster)
Key = tuple[str, str]  # A game, and a folded name.


class UserLibrary:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.subject = Subject("Your library of monsters", path.parent)
        self.backups = Backups(self.subject, paths.library_backups_dir(), self._verify)

    def revision(self) -> int | None:
        """A number that every write changes, whichever process makes it."""
        return next((number for (number,) in self._rows("SELECT revision FROM head")), None)

    def listings(self, game: str) -> list[Any]:
        """The name, CR, type, HP and AC of each monster."""
        query = """
            SELECT name, cr, type, hp, ac, max(id) FROM monsters
            WHERE game = ? AND NOT undone GROUP BY key
        """
        rows = [row[:-1] for row in self._rows(query, game) if row[0] is not None]
        if any(tuple(map(type, row[:4])) != (str, str, str, int) for row in rows):
            raise self.subject.damaged("a monster in it has changed")
        return rows

    def get(self, game: str, key: str) -> Monster | None:
        query = f"""
            SELECT {_CHECKED} FROM monsters
            WHERE game = ? AND key = ? AND NOT undone ORDER BY id DESC LIMIT 1
        """
        with explained(self.subject):
            blocks = list(_checked(self._rows(query, game, key)))
            return parts.decode(_MONSTER, blocks[0]) if any(blocks) else None

    def keys(self) -> set[Key]:
        query = "SELECT game, key, name, max(id) FROM monsters WHERE NOT undone GROUP BY game, key"
        return {(game, key) for game, key, name, _ in self._rows(query) if name is not None}

    def change(self, saved: Iterable[Monster], deleted: Iterable[Key] = ()) -> int:
        """Save and delete monsters, and give the number under which to undo that."""
        number = int.from_bytes(os.urandom(6)) + 1  # A campaign may move to another library.
        with self._writing() as sql:
            _add(sql, number, saved, deleted)
        return number

    def mark(self, change: int, undone: bool) -> None:
        with self._writing() as sql:
            sql.execute("UPDATE monsters SET undone = ? WHERE change = ?", (undone, change))

    def verify(self) -> None:
        with self._opened() as sql:
            self._verify(sql)
            if files.is_writable(self.path):
                connections.check_writable(sql, self.path)

    def _rows(self, query: str, *values: str) -> list[Any]:
        if not os.path.exists(self.path):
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
            count = sum(1 for _ in _checked(sql.execute(f"SELECT {_CHECKED} FROM monsters")))
            if sql.execute("SELECT rows FROM head").fetchall() != [(count,)]:
                raise Unreadable("some of its monsters are missing")


def _make_tables(sql: Connection) -> None:
    for statement in _SCHEMA:
        sql.execute(statement)
    sql.execute("INSERT INTO head VALUES (?, 0, 0)", (FORMAT,))
    sql.execute(f"PRAGMA user_version = {FORMAT}")


def _add(sql: Connection, change: int, saved: Iterable[Monster], deleted: Iterable[Key]) -> None:
    def row(game: str, key: str, listing: tuple[object, ...], block: bytes) -> tuple[object, ...]:
        return change, game, key, *listing, block, checksum(game.encode(), key.encode(), block)

    rows = [row(m.game, fold(m.name), (m.name, m.cr, m.type, m.hp, m.ac), encode(m)) for m in saved]
    rows += [row(game, key, (None,) * 5, b"") for game, key in deleted]
    sql.executemany("INSERT INTO monsters VALUES (NULL, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    sql.execute("UPDATE head SET rows = rows + ?", (len(rows),))


def _checked(rows: Iterable[Any]) -> Iterator[bytes]:
    for game, key, block, crc in rows:
        if checksum(game, key, block) != crc:
            raise Unreadable("a monster in it has changed")
        yield block
