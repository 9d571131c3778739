"""Damage is noticed, and whatever cannot be opened and played can be restored."""

import random
import sqlite3
from contextlib import closing

import pytest

from tests.storage.helpers import STRIDE, change, hurt, start_together, texts, tick
from tracker.errors import TrackerError
from tracker.storage import campaigns, database, restoring, tables
from tracker.storage.export import export


@pytest.fixture
def played(store):
    for number in range(12):  # The last of these is followed by a backup.
        hurt(store, number % 3 + 1, number)
        store.backups.wait()
    whole = export(store)
    store.close()
    return whole


def play():
    with campaigns.open_campaign("game") as store:
        found = export(store), texts(store.entries())
        store.undo()
        store.redo()
        return found


def assert_noticed_or_harmless(played):
    try:
        whole, journal = play()
    except TrackerError as error:
        assert "tracker restore" in str(error)
        restoring.restore_campaign("game")
        whole, journal = play()
    assert (whole, len(journal)) == (played, 12)


def test_no_flipped_bit_changes_the_campaign_unnoticed(played, path):
    sound, chance = path.read_bytes(), random.Random(1)
    used = [place for place, byte in enumerate(sound) if byte]
    for place in [*range(100), *chance.sample(used, 200)][::STRIDE]:
        spoilt = bytearray(sound)
        spoilt[place] ^= 1 << chance.randrange(8)
        for old in path.parent.iterdir():
            old.unlink()
        path.write_bytes(spoilt)
        assert_noticed_or_harmless(played)


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM parts WHERE key = CAST('creatures/2' AS BLOB)",
        "DELETE FROM parts WHERE key = CAST('order' AS BLOB)",
        "DELETE FROM actions WHERE id = 5",
        "DELETE FROM actions WHERE id = 12",
        "DELETE FROM search WHERE action = 5",
        "DELETE FROM head",
        "DROP TABLE search",
        "PRAGMA user_version = 66",
        "PRAGMA user_version = 1",
    ],
)
def test_restore_mends_a_missing_row_or_a_wrong_header(played, path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        sql.execute(statement)
    assert restoring.restore_campaign("game").startswith("Restored")
    assert play()[0] == played


def test_a_file_from_a_newer_tracker_is_not_restored_over(store):
    with store.database.writing() as sql:
        tables.write(sql, tables.Head(format=3), {})
        sql.execute("PRAGMA user_version = 3")
    store.close()
    with pytest.raises(TrackerError, match="Upgrade the tracker"):
        restoring.restore_campaign("game")


def test_commits_reach_the_disk_on_macos_and_sqlite_never_checkpoints_by_itself(store):
    values = [
        store.database.sql.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("fullfsync", "synchronous", "wal_autocheckpoint")
    ]
    assert values == [1, 2, 0]


def test_a_checkpoint_keeps_writers_out(store, path, monkeypatch):
    attempts = []

    def connect(*arguments):
        def try_to_write(statement):
            with closing(sqlite3.connect(path, timeout=0)) as writer:
                try:
                    writer.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    attempts.append((statement, str(error)))

        sql = sqlite3.connect(path)
        sql.set_trace_callback(try_to_write)
        return sql

    monkeypatch.setattr(database, "connect", connect)
    store.database.checkpoint()
    assert attempts == [("PRAGMA wal_checkpoint(PASSIVE)", "database is locked")]


def test_checkpoints_keep_the_log_short_and_alarm_nobody(store, path):
    code = """
with campaigns.open_campaign('game') as s:
    for n in range(150):
        change(s, 'long ' * 4000)
    print(s.replacements)
"""
    assert start_together([code] * 3) == ["0\n"] * 3
    tick(store)
    change(store)
    assert (store.replacements, store.revision) == (0, 452)
    assert path.stat().st_size > 3 * database.LOG_LIMIT
    assert sorted(file.name for file in path.parent.iterdir()) == [
        "game.db",
        "game.db-shm",
        "game.db-wal",
    ]
