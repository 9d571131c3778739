"""Telling which format a campaign's file is in, and bringing an older one up to date."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

from tracker.storage import connections, tables
from tracker.storage.failures import CorruptFile, Subject, TooNew, Unreadable
from tracker.storage.tables import FORMAT


def upgrade(
    sql: Connection, subject: Subject, back_up: Callable[[int], None] | None = None
) -> None:
    """Refuse a file that cannot be read, and migrate one of an older format.

    The migration is one transaction, so a kill leaves the file as it was.
    """
    with connections.transaction(sql) as version:
        if _is_current(sql, subject, version):
            return
    from tracker.storage.migration import format_1 as migration

    with connections.transaction(sql, write=True) as version:
        if _is_current(sql, subject, version):  # Another process has just done it.
            return
        if back_up:
            back_up(version)
        migration.upgrade_campaign(sql)
    with suppress(sqlite3.OperationalError):  # It only gives space back.
        sql.execute("VACUUM")


def _is_current(sql: Connection, subject: Subject, version: int) -> bool:
    if sql.execute("PRAGMA application_id").fetchone()[0] != tables.APPLICATION_ID:
        raise Unreadable("its file is not a campaign")
    if version == FORMAT and connections.has_schema(sql, tables.SCHEMA):
        return True
    from tracker.storage.migration import format_1 as migration

    older = connections.has_schema(sql, migration.CAMPAIGN_SCHEMA)
    if version == migration.FORMAT and older:
        return False
    if version > FORMAT:
        raise too_new(subject, version, older or _written_in_this_format(sql))
    raise Unreadable("its tables are not those of its format")


def too_new(subject: Subject, version: int, looks_older: bool) -> TooNew | CorruptFile:
    if not looks_older:
        return TooNew(subject.title, version, FORMAT)
    return CorruptFile(
        f"{subject.title} is marked as format {version}, but holds an older one. If a newer "
        "tracker has opened it, upgrade this one. If not, it is damaged. "
        f"{subject.restore_advice}"
    )


def _written_in_this_format(sql: Connection) -> bool:
    try:
        return tables.read_head(sql).format == FORMAT
    except (Unreadable, sqlite3.OperationalError):
        return False


def verify_copy(subject: Subject, sql: Connection) -> None:
    """Make a copy ready for play, and read it through."""
    upgrade(sql, subject)
    with connections.transaction(sql):
        tables.verify(sql)
    sql.execute("PRAGMA journal_mode = WAL")
