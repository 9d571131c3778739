"""Upgrading the files of format 1: campaigns with their history, exports and libraries."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection

import msgspec
from msgspec import Struct
from msgspec.json import Decoder
from msgspec.structs import replace

from tracker.model.campaign import Campaign
from tracker.model.journal import Entry
from tracker.model.monster import Monster
from tracker.notation.text import quoted
from tracker.storage import parts, patches, tables
from tracker.storage.failures import Unreadable
from tracker.storage.migration.states import ITEM_FIELDS, Json, States
from tracker.storage.tables import Head, SavedAction

FORMAT = 1
CAMPAIGN_SCHEMA = (
    "CREATE TABLE head (id INTEGER PRIMARY KEY, value BLOB NOT NULL)",
    "CREATE TABLE parts (key TEXT PRIMARY KEY, revision INTEGER NOT NULL, value BLOB NOT NULL)",
    "CREATE TABLE actions ( id INTEGER PRIMARY KEY, who TEXT NOT NULL, command TEXT NOT NULL, "
    "entries BLOB NOT NULL, before BLOB NOT NULL, after BLOB NOT NULL )",
    "CREATE TABLE search (action INTEGER PRIMARY KEY, folded TEXT NOT NULL)",
)
LIBRARY_SCHEMA = (
    "CREATE TABLE monster (game, key, name, cr, type, hp, ac, block, PRIMARY KEY (game, key))",
    "CREATE TABLE revision(token)",
)


class _Action(Struct, frozen=True, forbid_unknown_fields=True):
    """`before` and `after` hold whole parts: a field of the campaign, or an item of a big one."""

    who: str
    command: str
    entries: tuple[Entry, ...]
    before: Json
    after: Json


class _Export(Struct, frozen=True, forbid_unknown_fields=True):
    kind: str
    format: int
    name: str
    campaign: Json
    history: list[_Action]
    undone: list[_Action]


def upgrade_campaign(sql: Connection) -> None:
    """Inside the caller's transaction."""
    decode = Decoder().decode

    def actions(test: str) -> Iterator[_Action]:
        query = f"SELECT who, command, entries, before, after FROM old_actions WHERE {test}"
        for who, command, *values in sql.execute(query):
            fields = zip(
                _Action.__struct_fields__, [who, command, *map(decode, values)], strict=True
            )
            yield msgspec.convert(dict(fields), _Action)

    with _reading():
        head = decode(sql.execute("SELECT (SELECT value FROM head)").fetchone()[0])
        rows = {key: decode(value) for key, value in sql.execute("SELECT key, value FROM parts")}
        (count,) = sql.execute("SELECT coalesce(max(id), 0) FROM actions").fetchone()
        sql.execute("ALTER TABLE actions RENAME TO old_actions")
        for table in ("head", "parts", "search"):
            sql.execute(f"DROP TABLE {table}")
        tables.create(sql)
        position, states = int(head["position"]), States()
        campaign = states.put(rows)
        done = _backward(states.copy(), actions(f"id <= {position} ORDER BY id DESC"))
        for id, action in zip(range(position, 0, -1), done, strict=True):
            tables.add_action(sql, id, action)
        undone = _forward(states, actions(f"id > {position} ORDER BY id"))
        for id, action in zip(range(position + 1, count + 1), undone, strict=True):
            tables.add_action(sql, id, action)
        sql.execute("DROP TABLE old_actions")
        new_head = Head(tables.FORMAT, int(head["revision"]), position, count)
        tables.write(sql, new_head, parts.split(campaign))


def upgrade_export(text: str) -> tuple[str, Campaign, list[SavedAction], list[SavedAction]]:
    """Its name, its campaign, and its actions that are done and undone."""
    old = msgspec.json.decode(text, type=_Export)
    with _reading():
        rows = {key: value for key, value in old.campaign.items() if key not in ITEM_FIELDS}
        for field in ITEM_FIELDS:
            rows |= {f"{field}/{key}": item for key, item in old.campaign.get(field, {}).items()}
        states = States()
        campaign = states.put(rows)
        done = list(_backward(states.copy(), reversed(old.history), check=True))
        return old.name, campaign, done[::-1], list(_forward(states, old.undone, check=True))


def take_library(sql: Connection) -> list[Monster]:
    """Its monsters. Its tables are dropped, inside the caller's transaction."""
    with _reading():
        blocks = sql.execute("SELECT block FROM monster").fetchall()
        monsters = [msgspec.json.decode(block, type=Monster) for (block,) in blocks]
    sql.execute("DROP TABLE monster")
    sql.execute("DROP TABLE revision")
    return monsters


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (*parts.MISREAD, AttributeError) as error:
        raise Unreadable(f"some of it cannot be read ({error})") from error


def _backward(states: States, old: Iterable[_Action], check: bool = False) -> Iterator[SavedAction]:
    for action in old:
        later = _fitting(states, action, action.after if check else {})
        yield _upgraded(action, states.put(action.before), later)


def _forward(states: States, old: Iterable[_Action], check: bool = False) -> Iterator[SavedAction]:
    for action in old:
        earlier = _fitting(states, action, action.before if check else {})
        yield _upgraded(action, earlier, states.put(action.after))


def _fitting(states: States, action: _Action, expected: Json) -> Campaign:
    """The campaign as it stands, which must already have the `expected` parts."""
    campaign = states.current
    if not campaign or (expected and states.put(expected) != campaign):
        raise Unreadable(f"the action {quoted(action.command)} does not fit the campaign")
    return campaign


def _upgraded(action: _Action, earlier: Campaign, later: Campaign) -> SavedAction:
    # What was said in the open was kept in the state, and is now marked in the journal.
    heard = action.after.get("heard", [])[-1:]
    entries = (replace(entry, announced=entry.public in heard) for entry in action.entries)
    before, after, _ = patches.between(earlier, later)
    return SavedAction(action.who, action.command, tuple(entries), before, after)
