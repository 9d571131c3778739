"""The SQLite file that holds a user's own monsters."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from tracker.rules.errors import TrackerError
from tracker.rules.monster import Monster
from tracker.rules.text import fold
from tracker.rules.values import GameName

FORMAT = 1
_SCHEMA = (
    "CREATE TABLE monster (game, key, name, cr, type, hp, ac, block, PRIMARY KEY (game, key))",
    "CREATE TABLE revision AS SELECT 0 AS token",
    f"PRAGMA user_version = {FORMAT}",
)


class Shelf:
    def __init__(self, path: Path) -> None:
        self.path = path

    def revision(self) -> int | None:
        """A number that every write changes, whichever process makes it."""
        return next((token for (token,) in self._rows("SELECT token FROM revision")), None)

    def listings(self, game: GameName) -> list[Any]:
        return self._rows("SELECT name, cr, type, hp, ac FROM monster WHERE game = ?", game)

    def get(self, game: GameName, key: str) -> Monster | None:
        with self._explained():
            rows = self._rows("SELECT block FROM monster WHERE game = ? AND key = ?", game, key)
            return msgspec.json.decode(rows[0][0], type=Monster) if rows else None

    def save(self, monsters: Sequence[Monster]) -> set[tuple[GameName, str]]:
        """Returns the keys that the file held before."""
        rows = (
            (m.game, fold(m.name), m.name, m.cr, m.type, m.hp, m.ac, msgspec.json.encode(m))
            for m in monsters
        )
        with self._writing() as database:
            held = set(database.execute("SELECT game, key FROM monster"))
            database.executemany("REPLACE INTO monster VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        return held

    def delete(self, game: GameName, key: str) -> bool:
        if not self._rows("SELECT 1 FROM monster WHERE game = ? AND key = ?", game, key):
            return False
        with self._writing() as database:
            database.execute("DELETE FROM monster WHERE game = ? AND key = ?", (game, key))
        return True

    def _rows(self, query: str, *values: str) -> list[Any]:
        with self._explained():
            if not self.path.exists():
                return []
            with closing(sqlite3.connect(self.path)) as database:
                return database.execute(query, values).fetchall() if self._made(database) else []

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path)) as database, database:
                database.execute("BEGIN IMMEDIATE")
                for statement in () if self._made(database) else _SCHEMA:
                    database.execute(statement)
                yield database
                database.execute("UPDATE revision SET token = random()")

    def _made(self, database: sqlite3.Connection) -> bool:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise TrackerError(f"{self.path} was written by a newer tracker. Upgrade to read it.")
        return bool(version)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise TrackerError(f"Cannot use your monsters in {self.path}: {cause}.") from None
