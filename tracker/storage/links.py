"""The secrets in the links to the players' page. They are in no campaign, backup or export."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from tracker.errors import TrackerError
from tracker.storage import connections, files, paths
from tracker.storage.failures import CorruptFile, Subject, explained

_SECRET_BYTES = 16
_TICKETS_KEPT = 5000
_SCHEMA = (
    "links (campaign TEXT, holder TEXT, secret TEXT, PRIMARY KEY (campaign, holder))",
    "addresses (campaign TEXT PRIMARY KEY, address TEXT, port INTEGER)",
    "tickets (ticket TEXT UNIQUE)",
)


class LinkFile:
    """One campaign's part of the file. The app, the shell and a server may all have it open."""

    def __init__(self, campaign: str) -> None:
        self._campaign = campaign
        self._path = paths.links_path()
        with self._explained():
            files.make_folder(self._path.parent)
            if not self._path.exists():  # Touching an open file would drop SQLite's locks on it.
                self._path.touch(0o600)
            self._sql = connections.connect(self._path)
        try:
            with self._using(write=True) as sql:
                for table in _SCHEMA:
                    sql.execute(f"CREATE TABLE IF NOT EXISTS {table}")
        except TrackerError:
            self.close()
            raise

    def close(self) -> None:
        self._sql.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with explained(Subject("The file of links", self._path.parent)):
                yield
        except CorruptFile:
            raise TrackerError(
                f"The file of links is damaged. Delete {self._path}, and give out new links."
            ) from None

    @contextmanager
    def _using(self, write: bool = False) -> Iterator[Connection]:
        with self._explained(), connections.transaction(self._sql, write):
            yield self._sql

    def secrets(self) -> dict[str, str]:
        """By holder."""
        query = "SELECT holder, secret FROM links WHERE campaign = ?"
        with self._using() as sql:
            return dict(sql.execute(query, (self._campaign,)))

    def give(self, holders: Iterable[str]) -> None:
        """A secret for each of these who has none."""
        rows = [(self._campaign, one, secrets.token_urlsafe(_SECRET_BYTES)) for one in holders]
        with self._using(write=True) as sql:
            sql.executemany("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", rows)

    def revoke(self, holder: str | None) -> None:
        """With no holder, everyone's."""
        query = "DELETE FROM links WHERE campaign = ? AND holder = coalesce(?, holder)"
        with self._using(write=True) as sql:
            sql.execute(query, (self._campaign, holder))

    def last_served(self) -> tuple[str, int] | None:
        """The address that players were given, and the port behind it."""
        query = "SELECT address, port FROM addresses WHERE campaign = ?"
        with self._using() as sql:
            found: tuple[str, int] | None = sql.execute(query, (self._campaign,)).fetchone()
        return found

    def remember(self, address: str, port: int) -> None:
        with self._using(write=True) as sql:
            sql.execute("REPLACE INTO addresses VALUES (?, ?, ?)", (self._campaign, address, port))

    def punch(self, ticket: str) -> bool:
        """Whether this is the first time, however often the server has been started since."""
        with self._using(write=True) as sql:
            is_new = sql.execute("INSERT OR IGNORE INTO tickets VALUES (?)", (ticket,)).rowcount
            sql.execute(
                "DELETE FROM tickets WHERE rowid <= (SELECT max(rowid) FROM tickets) - ?",
                (_TICKETS_KEPT,),
            )
        return bool(is_new)
