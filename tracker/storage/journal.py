"""Reading the journal and past commands, from the newest back and no further than needed."""

from collections.abc import Iterator
from contextlib import closing
from sqlite3 import Connection

from tracker.rules.journal import Entry
from tracker.rules.text import fold
from tracker.storage import parts, tables

_RECALLED_ACTIONS = 2000


def newest_first(sql: Connection, folded: str = "") -> Iterator[Entry]:
    """The entries, of actions not undone, that contain this text."""
    # CROSS JOIN makes SQLite scan the narrow table, and fetch only the actions that match.
    query = """
        SELECT entries FROM search CROSS JOIN actions ON id = action
        WHERE action <= ? AND instr(folded, ?) ORDER BY action DESC
    """
    with closing(sql.execute(query, (tables.read_head(sql).position, folded))) as rows:
        for (data,) in rows:
            for entry in reversed(parts.decode(tables.ENTRIES, data)):
                if not folded or folded in fold(entry.text):
                    yield entry


def latest(sql: Connection, count: int, folded: str = "") -> list[Entry]:
    found = zip(range(count), newest_first(sql, folded), strict=False)
    return [entry for _, entry in found][::-1]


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
