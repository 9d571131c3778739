"""The tables of a campaign's file. Every function runs inside its caller's transaction.

Each row has a checksum, and the head has their sum and their count, so a row that has changed or
gone is noticed when it is read.
"""

from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import Any, Literal

from msgspec import Struct, structs
from msgspec.json import Decoder, encode

from tracker.model.campaign import Campaign
from tracker.model.journal import Entry
from tracker.notation.text import fold
from tracker.storage import connections, parts
from tracker.storage.connections import checksum
from tracker.storage.failures import Unreadable
from tracker.storage.patches import Patch

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"TRKR")
SCHEMA = (
    "CREATE TABLE head (id INTEGER PRIMARY KEY, value BLOB, crc INTEGER)",
    "CREATE TABLE parts (key BLOB PRIMARY KEY, revision INTEGER, crc INTEGER, value BLOB)",
    "CREATE TABLE actions (id INTEGER PRIMARY KEY, who TEXT, command TEXT, entries BLOB, "
    "changes BLOB, crc INTEGER)",
    "CREATE TABLE search (action INTEGER PRIMARY KEY, announced INTEGER, folded TEXT, crc INTEGER)",
    "CREATE INDEX announcements ON search (action) WHERE announced",
)
ACTION_COLUMNS = "id, CAST(who AS BLOB), CAST(command AS BLOB), entries, changes, actions.crc"
_LOST_HISTORY = "some of its history has changed or is missing"

Move = Literal["do", "undo", "redo"]


class Head(Struct, frozen=True):
    format: int  # As in the file's header, to tell a newer file from one with a damaged header.
    revision: int = 0
    position: int = 0  # Actions up to this one are done, and any after it are undone.
    actions: int = 0
    move: Move = "do"  # What made this revision.
    parts_sum: int = 0  # Of the parts' checksums.
    backup_revision: int = 0
    backup_time: int = 0
    acted: int = 0  # When the last action was saved, by the wall clock; 0 if that is not known.


class SavedAction(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    who: str
    command: str
    entries: tuple[Entry, ...]
    before: Patch
    after: Patch
    library_change: int = 0  # What it changed in the user's library, by the library's number.


_ENTRIES = Decoder(tuple[Entry, ...])
_HEAD = Decoder(Head)
_CHANGES = Decoder(tuple[Patch, Patch, int])


def create(sql: Connection) -> None:
    sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    sql.execute(f"PRAGMA user_version = {FORMAT}")
    for statement in SCHEMA:
        sql.execute(statement)


def fill(
    sql: Connection, campaign: Campaign, actions: Iterable[SavedAction] = (), done: int = 0
) -> None:
    """Make an empty database into a campaign, of whose actions the first `done` are done."""
    create(sql)
    count = 0
    for count, action in enumerate(actions, 1):
        add_action(sql, count, action)
    write(sql, Head(FORMAT, 2 * count - done, done, count), parts.split(campaign))


def read_head(sql: Connection) -> Head:
    row = sql.execute("SELECT value, crc FROM head WHERE id = 1").fetchone()
    if not row or checksum(row[0]) != row[1]:
        raise Unreadable("its first row has changed or is missing")
    return parts.decode(_HEAD, row[0])


def read_state(
    sql: Connection, head: Head, known: Campaign | None = None, revision: int = -1
) -> Campaign:
    """The current state. What has not changed since `known`, of that revision, is not read."""
    changed: dict[str, bytes | None] = {}
    total = 0
    if known:
        (total,) = sql.execute(
            "SELECT sum(crc) FROM parts WHERE revision <= ?", (revision,)
        ).fetchone()
        held = {key for (key,) in sql.execute("SELECT CAST(key AS TEXT) FROM parts")}
        changed = dict.fromkeys(parts.item_keys(known) - held)
    total = total or 0
    for key, value in sql.execute("SELECT key, value FROM parts WHERE revision > ?", (revision,)):
        total += checksum(key, value)
        changed[key.decode() if isinstance(key, bytes) else ""] = value
    if total != head.parts_sum:
        raise Unreadable("some of its table has changed or is missing")
    return parts.join(known, changed)


def write(sql: Connection, head: Head, changed: parts.Parts) -> Head:
    """Save these parts, and the head with its new sum, which is returned."""
    total = head.parts_sum
    for name, value in changed.items():
        key = name.encode()
        old = sql.execute("SELECT crc + 0 FROM parts WHERE key = ?", (key,)).fetchone()
        total -= int(old[0] or 0) if old else 0
        if value is None:
            sql.execute("DELETE FROM parts WHERE key = ?", (key,))
            continue
        crc = checksum(key, value)
        total += crc
        sql.execute(
            "INSERT INTO parts VALUES (?1, ?2, ?3, ?4) "
            "ON CONFLICT (key) DO UPDATE SET revision = ?2, crc = ?3, value = ?4",
            (key, head.revision, crc, value),
        )
    head = structs.replace(head, parts_sum=total)
    value = encode(head)
    sql.execute("REPLACE INTO head VALUES (1, ?, ?)", (value, checksum(value)))
    return head


def drop_actions(sql: Connection, first: int) -> None:
    sql.execute("DELETE FROM actions WHERE id >= ?", (first,))
    sql.execute("DELETE FROM search WHERE action >= ?", (first,))


def add_action(sql: Connection, id: int, action: SavedAction) -> None:
    entries = encode(action.entries)
    changes = encode((action.before, action.after, action.library_change))
    crc = checksum(b"%d" % id, action.who.encode(), action.command.encode(), entries, changes)
    row = (id, action.who, action.command, entries, changes, crc)
    sql.execute("INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?)", row)
    folded = "\n".join(fold(entry.text) for entry in action.entries)
    announced = any(entry.announced for entry in action.entries)
    crc = checksum(b"%d %d" % (id, announced), folded.encode())
    sql.execute("INSERT INTO search VALUES (?, ?, ?, ?)", (id, announced, folded, crc))


def checked(rows: Iterable[Any], ids: range | None = None) -> Iterator[Any]:
    """Rows of ACTION_COLUMNS as they were written, and with `ids`, just those."""
    expected = iter(ids or ())
    for row in rows:
        intact = checksum(b"%d" % row[0], *row[1:5]) == row[5]
        if not intact or (ids is not None and row[0] != next(expected, None)):
            raise Unreadable(_LOST_HISTORY)
        yield row
    if next(expected, None):
        raise Unreadable(_LOST_HISTORY)


def entries_in(row: Any) -> tuple[Entry, ...]:
    return parts.decode(_ENTRIES, row[3])


def as_read_back(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    return parts.decode(_ENTRIES, encode(tuple(entries)))


def read_actions(sql: Connection, first: int, last: int) -> Iterator[SavedAction]:
    query = f"SELECT {ACTION_COLUMNS} FROM actions WHERE id BETWEEN ? AND ? ORDER BY id"
    for row in checked(sql.execute(query, (first, last)), range(first, last + 1)):
        changes = parts.decode(_CHANGES, row[4])
        yield SavedAction(row[1].decode(), row[2].decode(), entries_in(row), *changes)


def verify(sql: Connection) -> None:
    """Read everything that opening, undoing, redoing or searching could ever read."""
    connections.check_pages(sql)
    head = read_head(sql)
    read_state(sql, head)
    (crcs,) = sql.execute("SELECT sum(crc) FROM parts").fetchone()
    rows = sql.execute(f"SELECT {ACTION_COLUMNS} FROM actions ORDER BY id")
    count = sum(1 for _ in checked(rows, range(1, head.actions + 1)))
    query = "SELECT CAST(action || ' ' || announced AS BLOB), CAST(folded AS BLOB), crc FROM search"
    searchable = sum(checksum(*values) == crc for *values, crc in sql.execute(query))
    if searchable != count or crcs != head.parts_sum:
        raise Unreadable(_LOST_HISTORY)
