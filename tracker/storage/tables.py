"""The tables of a campaign's file. Every function runs inside its caller's transaction."""

from collections.abc import Iterator, Sequence
from sqlite3 import Connection
from typing import Literal

from msgspec import Struct
from msgspec.json import Decoder, encode

from tracker.rules.campaign import Campaign
from tracker.rules.journal import Entry
from tracker.rules.text import fold
from tracker.storage import parts
from tracker.storage.database import APPLICATION_ID, FORMAT, PAGE_SIZE
from tracker.storage.failures import Unreadable
from tracker.storage.parts import Parts

_SCHEMA = f"""
PRAGMA page_size = {PAGE_SIZE};
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE head (id INTEGER PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE parts (key TEXT PRIMARY KEY, revision INTEGER NOT NULL, value BLOB NOT NULL);
CREATE TABLE actions (
    id INTEGER PRIMARY KEY, who TEXT NOT NULL, command TEXT NOT NULL,
    entries BLOB NOT NULL, before BLOB NOT NULL, after BLOB NOT NULL
);
CREATE TABLE search (action INTEGER PRIMARY KEY, folded TEXT NOT NULL);
"""

Move = Literal["do", "undo", "redo"]


class Head(Struct, frozen=True):
    revision: int
    position: int  # Actions up to this one are done, and any after it are undone.
    move: Move = "do"  # What made this revision.
    backup_revision: int = 0
    backup_time: int = 0


class Action(Struct, frozen=True):
    who: str
    command: str
    entries: tuple[Entry, ...]
    before: Parts
    after: Parts


ENTRIES = Decoder(tuple[Entry, ...])
_HEAD = Decoder(Head)
_PARTS = Decoder(Parts)
_SELECT_ACTIONS = "SELECT who, command, entries, before, after FROM actions"


def fill(
    sql: Connection, campaign: Campaign, done: Sequence[Action] = (), undone: Sequence[Action] = ()
) -> None:
    """Make an empty database into a campaign, in a transaction of its own."""
    sql.executescript(_SCHEMA)
    for id, action in enumerate([*done, *undone], 1):
        add_action(sql, id, action)
    head = Head(revision=len(done) + 2 * len(undone), position=len(done))
    write(sql, head, parts.split(campaign))
    sql.commit()


def read_head(sql: Connection) -> Head:
    (value,) = sql.execute("SELECT (SELECT value FROM head)").fetchone()
    return parts.decode(_HEAD, value)


def read_state(sql: Connection, known: Campaign | None = None, revision: int = -1) -> Campaign:
    """The current state. What has not changed since `known`, of that revision, is not read."""
    query = "SELECT key, CASE WHEN revision > ? THEN value END FROM parts"
    rows = dict(sql.execute(query, (revision,)))
    removed = parts.item_keys(known) - rows.keys() if known else ()
    changed = {key: value for key, value in rows.items() if value is not None}
    return parts.apply(known, dict.fromkeys(removed, parts.NULL) | changed)


def write(sql: Connection, head: Head, changed: Parts) -> None:
    sql.execute("REPLACE INTO head VALUES (1, ?)", (encode(head),))
    for key, value in changed.items():
        if parts.is_removal(key, value):
            sql.execute("DELETE FROM parts WHERE key = ?", (key,))
        else:
            sql.execute(
                "INSERT INTO parts VALUES (?, ?, ?) ON CONFLICT (key) "
                "DO UPDATE SET revision = excluded.revision, value = excluded.value",
                (key, head.revision, bytes(value)),
            )


def add_action(sql: Connection, id: int, action: Action) -> None:
    """Add an action in place of any from `id` on."""
    sql.execute("DELETE FROM actions WHERE id >= ?", (id,))
    sql.execute("DELETE FROM search WHERE action >= ?", (id,))
    values = map(encode, (action.entries, action.before, action.after))
    row = (id, action.who, action.command, *values)
    sql.execute("INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?)", row)
    if action.entries:
        folded = "\n".join(fold(entry.text) for entry in action.entries)
        sql.execute("INSERT INTO search VALUES (?, ?)", (id, folded))


def _action(who: str, command: str, entries: bytes, before: bytes, after: bytes) -> Action:
    changes = parts.decode(_PARTS, before), parts.decode(_PARTS, after)
    return Action(who, command, parts.decode(ENTRIES, entries), *changes)


def read_action(sql: Connection, id: int) -> Action | None:
    row = sql.execute(f"{_SELECT_ACTIONS} WHERE id = ?", (id,)).fetchone()
    return _action(*row) if row else None


def read_actions(sql: Connection) -> Iterator[Action]:
    return (_action(*row) for row in sql.execute(f"{_SELECT_ACTIONS} ORDER BY id"))


def verify(sql: Connection) -> None:
    """Read everything that opening, undoing, redoing or searching could ever read."""
    if sql.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Unreadable("its file fails SQLite's check")
    read_head(sql)
    read_state(sql)
    for action in read_actions(sql):
        parts.check(action.before)
        parts.check(action.after)
