"""Reading the journal and past commands, from the newest back and no further than needed."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from sqlite3 import Connection

from tracker.model.journal import Entry
from tracker.notation.text import fold
from tracker.storage import tables

_RECALLED_ACTIONS = 2000


def newest_first(sql: Connection, folded: str = "") -> Iterator[Entry]:
    """The entries, of actions not undone, that contain this text."""
    if folded:
        found = _entries_where(sql, "instr(folded, ?)", folded)
        yield from (entry for entry in found if folded in fold(entry.text))
        return
    position = tables.read_head(sql).position
    query = f"SELECT {tables.ACTION_COLUMNS} FROM actions WHERE id <= ? ORDER BY id DESC"
    with closing(sql.execute(query, (position,))) as rows:
        for row in tables.checked(rows, range(position, 0, -1)):
            yield from reversed(tables.entries_in(row))


def _entries_where(sql: Connection, test: str, *values: str) -> Iterator[Entry]:
    # CROSS JOIN makes SQLite scan the narrow table, and fetch only the actions that match.
    query = f"""
        SELECT {tables.ACTION_COLUMNS} FROM search CROSS JOIN actions ON id = action
        WHERE action <= ? AND {test} ORDER BY action DESC
    """
    with closing(sql.execute(query, (tables.read_head(sql).position, *values))) as rows:
        for row in tables.checked(rows):
            yield from reversed(tables.entries_in(row))


def announcements(sql: Connection, count: int) -> list[Entry]:
    """The last few things that were rolled or said in the open."""
    found = (entry for entry in _entries_where(sql, "announced") if entry.announced)
    return list(islice(found, count))[::-1]


def count_announcements(sql: Connection) -> int:
    query = "SELECT count(*) FROM search WHERE announced AND action <= ?"
    return int(sql.execute(query, (tables.read_head(sql).position,)).fetchone()[0])


def latest(sql: Connection, count: int, folded: str = "") -> list[Entry]:
    return list(islice(newest_first(sql, folded), count))[::-1]


class Searcher:
    """Once a search has found all that there is, typing more only narrows that down."""

    def __init__(self) -> None:
        self._revision = -1
        self._text = ""
        self._all: list[Entry] = []

    def search(self, sql: Connection, text: str, count: int) -> list[Entry]:
        folded, revision = fold(text), tables.read_head(sql).revision
        if revision == self._revision and self._text in folded:
            found = [entry for entry in self._all if folded in fold(entry.text)]
            return found[max(0, len(found) - count) :]
        found = latest(sql, count, folded)
        if len(found) < count:
            self._revision, self._text, self._all = revision, folded, list(found)
        return found


def commands(sql: Connection, who: str, count: int) -> list[str]:
    query = """
        SELECT command FROM actions WHERE who = ? AND id > (SELECT max(id) FROM actions) - ?
        GROUP BY command ORDER BY max(id) DESC LIMIT ?
    """
    return [command for (command,) in sql.execute(query, (who, _RECALLED_ACTIONS, count))]
