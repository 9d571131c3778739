import os
import random
import sqlite3
import time
from collections import Counter
from contextlib import closing

import pytest

from tests.storage.helpers import change, goblins, run, spawn, start_together, texts, tick
from tracker.errors import TrackerError
from tracker.model.campaign import Clock
from tracker.session.session import Session
from tracker.storage import campaigns, connections, files, tables


def refusal():
    with pytest.raises(TrackerError) as caught:
        campaigns.open_campaign("game")
    return str(caught.value)


def test_kills_lose_no_acknowledged_action(store):
    store.close()
    chance = random.Random(1)
    for _ in range(8):
        child = spawn("s = campaigns.open_campaign('game')\nwhile tick(s): print(s.state.now)")
        first = child.stdout.readline()
        time.sleep(chance.random() / 50)
        child.kill()
        child.wait()
        with child:
            acknowledged = max(map(int, (first + child.stdout.read()).split()))
        with campaigns.open_campaign("game") as reopened:
            assert reopened.state.now in (acknowledged, acknowledged + 1)
            assert texts(reopened.recent(1)) == [f"Tick {reopened.state.now}"]
            with reopened.database.reading() as sql:
                tables.verify(sql)


def test_eight_writers_at_once_lose_nothing(store):
    code = "with campaigns.open_campaign('game') as s:\n  for _ in range(50): tick(s, 'gm{}')"
    start_together(code.format(number) for number in range(8))
    assert texts(store.entries()) == [f"Tick {number}" for number in range(1, 401)]
    with store.database.reading() as sql:
        assert (
            list(Counter(one.who for one in tables.read_actions(sql, 1, 400)).values()) == [50] * 8
        )


def test_a_writer_that_never_rests_starves_nobody(store):
    with spawn("s = campaigns.open_campaign('game'); tick(s); print()\nwhile tick(s): pass") as hog:
        try:
            hog.stdout.readline()
            for number in range(5):
                change(store, f"Mine {number}")
        finally:
            hog.kill()
    assert len(store.search("mine", 9)) == 5


def test_a_lock_held_too_long_is_reported_and_blocks_no_reader(store, path, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE", 0.02)
    with closing(sqlite3.connect(path)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(TrackerError, match="locked by another program"):
            tick(store)
        with campaigns.open_campaign("game") as reader:
            assert reader.state == goblins()
    assert texts(tick(store)) == ["Tick 1"]


def test_a_full_database_shows_nothing_unsaved(store):
    store.database.sql.execute("PRAGMA max_page_count = 1")
    with pytest.raises(TrackerError, match="disk is full, so nothing was saved"):
        change(store, "long " * 9000, clock=Clock(5))
    assert (store.state, store.revision, store.recent(1)) == (goblins(), 0, [])


@pytest.mark.posix
def test_play_goes_on_once_the_disk_has_room_again(store):
    store.close()
    output = run("""
from resource import RLIMIT_FSIZE, getrlimit, setrlimit
store, limits = campaigns.open_campaign("game"), getrlimit(RLIMIT_FSIZE)
setrlimit(RLIMIT_FSIZE, (100_000, limits[1]))
try:
    for saved in range(99):
        tick(store)
except TrackerError as error:
    print(error)
assert store.state.now == saved and not store.refresh()
setrlimit(RLIMIT_FSIZE, limits)
tick(store)
store.close()
assert campaigns.open_campaign("game").state.now == saved + 1
""")
    assert output.startswith("The disk is full")


@pytest.mark.parametrize("spoilt", ["campaigns/game.db", "campaigns"])
@pytest.mark.posix
def test_a_read_only_campaign_is_explained_and_the_cure_works(spoilt):
    # Root may write to anything, and other users cannot reach pytest's folders.
    output = run(f"""
import tempfile, threading
goblins()
if os.geteuid() == 0:
    os.setuid(65534)
with tempfile.TemporaryDirectory() as home:
    os.environ["TRACKER_HOME"] = home
    campaigns.create("game", goblins()).close()
    Path(home, {spoilt!r}).chmod(0o500)
    try:
        with campaigns.open_campaign("game") as store:
            tick(store)
    except TrackerError as error:
        print(error)
    for path in Path(home).rglob("*"):
        path.chmod(0o700)
    with campaigns.open_campaign("game") as store:
        assert texts(tick(store)) == ["Tick 1"]
""")
    assert "read-only, so nothing was saved" in output


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"Dear diary",
        lambda data: data[:8192],
        lambda data: data[:-100],
        lambda data: bytes(100) + data[100:],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data[:68] + b"ELSE" + data[72:],
        lambda data: data.replace(b'"base_max":7', b'"base_max":x'),
        lambda data: data.replace(b"creatures/2", b"cr\xffatures/2"),
    ],
)
def test_a_damaged_file_is_left_alone_and_the_cure_is_named(store, path, spoil):
    store.close()
    spoilt = spoil(path.read_bytes())
    path.write_bytes(spoilt)
    assert refusal().endswith("tracker restore -c game")
    assert path.read_bytes() == spoilt
    assert os.listdir(path.parent) == ["game.db"]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 3", "newer tracker"), ("DELETE FROM parts", "damaged")],
)
def test_a_refused_file_and_the_log_that_a_kill_left_are_untouched(store, path, statement, cause):
    store.close()
    run(f"s = campaigns.open_campaign('game'); s.database.sql.execute({statement!r}); os._exit(0)")
    before = path.read_bytes(), files.log_of(path).read_bytes()
    assert cause in refusal()
    assert (path.read_bytes(), files.log_of(path).read_bytes()) == before


def test_a_file_upgraded_while_open_is_not_written_to(store, other):
    other.database.sql.execute("PRAGMA user_version = 3")
    with pytest.raises(TrackerError, match="newer tracker"):
        tick(store)


def test_nothing_is_written_once_damage_has_been_seen(store, other):
    tick(store)
    other.database.sql.execute("UPDATE actions SET changes = x'00'")
    for attempt in (store.undo, lambda: tick(store)):
        with pytest.raises(TrackerError, match="damaged"):
            attempt()
    assert store.revision == 1


@pytest.mark.posix
def test_a_deleted_file_takes_no_more_actions(store, path):
    path.unlink()
    with pytest.raises(TrackerError, match="moved or deleted"):
        tick(store)


def test_a_home_that_is_not_a_folder_is_explained(home):
    home.write_text("")
    with pytest.raises(TrackerError, match="is a folder"):
        campaigns.create("game", goblins())


@pytest.mark.posix
def test_a_read_only_campaign_can_still_be_read():
    output = run("""
import tempfile, threading
from tracker.storage.export import export
goblins()
if os.geteuid() == 0:
    os.setuid(65534)
with tempfile.TemporaryDirectory() as home:
    os.environ["TRACKER_HOME"] = home
    with campaigns.create("game", goblins()) as store:
        tick(store)
    for path in Path(home).rglob("*"):
        path.chmod(0o500)
    with campaigns.open_campaign("game") as store:
        print(b"Tick 1" in export(store))
    for path in Path(home).rglob("*"):
        path.chmod(0o700)
""")
    assert output == "True\n"


def test_a_library_change_is_taken_back_if_its_action_cannot_be_saved(store, monkeypatch):
    session = Session(store, "gm")
    session.run("monster Mud hp=5")

    def full(*arguments):
        raise TrackerError("The disk is full.")

    monkeypatch.setattr(store, "_add", full)
    with pytest.raises(TrackerError, match="full"):
        session.run("monster Mud hp=50")
    assert session.library.bestiary.get("5e", "Mud").hp == 5
