"""Windows neither moves nor deletes an open file, and has its own kinds of path."""

import os
import shutil
import sqlite3
from contextlib import closing, nullcontext
from threading import Timer

import pytest

from tests.storage.helpers import goblins, spawn, texts, tick
from tracker import system
from tracker.errors import TrackerError
from tracker.storage import campaigns, connections, files, paths, restoring

only_there = pytest.mark.skipif(not system.WINDOWS, reason="It needs Windows, or .ci/wine.")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(system, "PATIENCE", 0.05)


def now_in_game():
    with campaigns.open_campaign("game") as store:
        return store.state.now


def test_a_half_read_cursor_does_not_keep_a_closed_file_open(store, path):
    store.close()
    with closing(connections.connect(path)) as sql:
        cursor = sql.execute("SELECT * FROM parts")
        cursor.fetchone()
    assert os.listdir(path.parent) == ["game.db"]


@pytest.mark.parametrize("other_screen", [False, True])
def test_a_file_overwritten_while_open_is_followed(store, path, tmp_path, other_screen):
    shutil.copyfile(path, tmp_path / "older.db")
    tick(store)
    store.close()
    with (
        campaigns.open_campaign("game") as screen,
        campaigns.open_campaign("game") if other_screen else nullcontext() as other,
    ):
        tick(screen)
        screen.backups.wait()
        with path.open("r+b") as file:
            file.write((tmp_path / "older.db").read_bytes())
        with pytest.raises(TrackerError, match=r"overwritten|another window"):
            tick(screen)
        assert texts(screen.entries()) == []
        if other:
            other.refresh()
        screen.refresh()
        assert texts(tick(screen)) == ["Tick 1"]
    assert now_in_game() == 1


@only_there
def test_restore_waits_for_the_screens_to_be_closed(store, path):
    tick(store)
    store.backups.wait()
    store.database.sql.execute("DELETE FROM parts WHERE key = CAST('rules' AS BLOB)")
    before = os.listdir(path.parent)
    with pytest.raises(TrackerError, match="open in another window"):
        restoring.restore_campaign("game")
    assert os.listdir(path.parent) == before
    store.close()
    restoring.restore_campaign("game")
    assert now_in_game() == 1


@only_there
def test_a_file_is_not_parted_from_a_log_that_is_in_use(store, path):
    store.close()
    with files.log_of(path).open("wb"), pytest.raises(PermissionError):
        files.set_aside(path, "damaged")
    assert sorted(os.listdir(path.parent)) == ["game.db", "game.db-wal"]


def test_a_scanner_that_holds_the_file_for_a_moment_is_waited_for(store, path, monkeypatch):
    monkeypatch.setattr(system, "PATIENCE", 20)
    store.close()
    Timer(0.2, path.open("rb").close).start()
    aside = files.set_aside(path, "damaged")
    assert list(path.parent.iterdir()) == [aside]


def test_an_old_backup_that_is_in_use_goes_another_time(store):
    store.backups.take(store.database.sql)
    with store.backups.newest_first()[0].path.open("rb"):
        for _ in range(3):
            store.backups.take(store.database.sql)
    store.backups.take(store.database.sql)
    assert [backup.number for backup in store.backups.newest_first()] == [5, 4, 3]


def test_what_a_kill_left_in_the_log_can_be_read_without_side_files(store, path):
    store.close()
    with spawn("s = campaigns.open_campaign('game'); tick(s); s.backups.wait(); os._exit(0)"):
        pass
    with closing(connections.copy_to_memory(path)) as copy:
        assert copy.execute("SELECT count(*) FROM actions").fetchone() == (1,)


@only_there
def test_a_file_that_differs_only_in_case_is_not_overwritten(store, path):
    store.close()
    path.rename(path.with_name("Other.DB"))
    with pytest.raises(TrackerError, match="already a file"):
        campaigns.create("other", goblins(1))
    with closing(sqlite3.connect(path.with_name("Other.DB"))) as sql:
        assert sql.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("start", ["", "\\\\?\\" if system.WINDOWS else "/"])
def test_any_kind_of_folder_can_be_the_home(start, home, monkeypatch):
    monkeypatch.setenv("TRACKER_HOME", f"{start}{home / 'Zoë 100% #1 龍'}")
    with campaigns.create("game", goblins()) as store:
        tick(store)
    assert now_in_game() == 1


@only_there
def test_without_a_home_files_go_to_the_users_local_data(monkeypatch):
    monkeypatch.delenv("TRACKER_HOME")
    assert paths.data_dir() == paths.config_dir()
    assert paths.data_dir().is_relative_to(os.environ["LOCALAPPDATA"])
