"""The default campaign, the library's history, and getting a campaign out of trouble."""

import json
import subprocess
import sys

import pytest


@pytest.fixture
def two(tracker, tracker_home):
    for name in ("old", "current"):
        tracker("new", name)
        tracker("do", f"add {name.title()} hp=20")
    return tracker_home / "campaigns"


@pytest.mark.parametrize("call", [["export"], ["show"], ["log"], ["do", "help"], ["do", "place"]])
def test_reading_never_changes_the_default(tracker, two, call):
    tracker(*call, "-c", "old")
    assert "Current: 1 damage" in tracker("do", "dmg all 1")


def test_a_missing_default_is_an_error_that_offers_restore(tracker, two):
    (two / "current.db").unlink()
    for call in (["do", "dmg all 1"], ["show"], []):
        assert "tracker restore -c current" in tracker(*call, status=1)
    assert "20/20" in tracker("show", "-c", "old")
    assert 'Restored "current"' in tracker("restore")
    assert "Current" in tracker("show")


def test_undo_takes_back_a_change_to_the_library(tracker, two, tmp_path):
    (tmp_path / "mud.toml").write_text('name = "Mud"\nhp = 70\n')
    tracker(
        "do", "dmg all 1", "monster Mud hp=5", "monster Mud hp=50", f"import {tmp_path}/mud.toml"
    )
    tracker("do", "monster Mud delete")
    for line, hp in [("undo", 70), ("undo", 50), ("undo", 5), ("redo", 50), ("undo", 5)]:
        tracker("do", line)
        assert f"hp = {hp}\n" in tracker("monster", "Mud")
    tracker("do", "undo")
    tracker("monster", "Mud", status=1)
    assert "19/20" in tracker("show")


def test_undo_leaves_a_later_change_from_another_campaign(tracker, two):
    tracker("do", "-c", "old", "monster Mud hp=5")
    tracker("do", "-c", "current", "monster Mud hp=50")
    tracker("do", "-c", "old", "undo")
    assert "hp = 50\n" in tracker("monster", "Mud")


@pytest.mark.parametrize("spoil", [b"", b"Dear diary", None])
def test_a_damaged_library_blocks_nothing_else_and_is_restored(tracker, two, tracker_home, spoil):
    tracker("do", "monster Mud hp=57")
    library = tracker_home / "library.db"
    changed = library.read_bytes().replace(b'"hp":57', b'"hp":75')
    library.write_bytes(changed if spoil is None else spoil)
    tracker("new", "third")
    assert "Goblin joins" in tracker("do", "add goblin", warning="" if spoil is None else "damaged")
    assert "tracker restore" in tracker("do", "add Mud", status=1)
    assert "Restored your library" in tracker("restore")
    assert "Mud joins: 57 HP" in tracker("do", "add Mud")


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.posix
def test_a_full_disk_can_still_be_read(tracker, two, killed):
    if killed:  # Its last action is then in the log alone.
        with subprocess.Popen(
            [sys.executable, "-m", "tracker", "do", "-"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as writer:
            writer.stdin.write(b"dmg all 3\n")
            writer.stdin.flush()
            writer.stdout.readline()
            writer.kill()
        (two / "current.db-shm").unlink()

    import resource

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    assert f"{17 if killed else 20}/20" in tracker("show", preexec_fn=no_room)
    assert len(json.loads(tracker("export", preexec_fn=no_room))["history"]) == 1 + killed
    assert "Current joins" in tracker("log", preexec_fn=no_room)
    assert "disk is full" in tracker("do", "dmg all 1", status=1, preexec_fn=no_room)
    assert f"{17 if killed else 20}/20" in tracker("show")


@pytest.mark.parametrize(
    ("call", "status"), [("show >&-", 0), ("export >&-", 0), ("<&-", 1), ("do - <&-", 0)]
)
@pytest.mark.posix
def test_a_closed_stream_is_no_fault(two, tracker_home, call, status):
    done = subprocess.run(f"{sys.executable} -m tracker {call}", shell=True, capture_output=True)
    assert done.returncode == status
    assert not (tracker_home / "last-fault.txt").exists()


@pytest.mark.posix
def test_an_endless_export_is_refused(tracker):
    assert "limit" in tracker("new", "t", "--from", "/dev/zero", status=1)


@pytest.mark.parametrize("key", ["a." * 20_000 + "a = 1", "[" + '"x".' * 20_000 + "a]"])
def test_a_key_with_thousands_of_parts_is_refused(tracker, tmp_path, key):
    (tmp_path / "rules.toml").write_text(f'base = "5e"\nabout = "{"Ha. " * 50}"\n{key}\n')
    assert "32 parts" in tracker("new", "t", "--rules", tmp_path / "rules.toml", status=1)
    (tmp_path / "rules.toml").write_text(f'base = "5e"\nabout = "{"Ha. " * 50}"\n')
    tracker("new", "t", "--rules", tmp_path / "rules.toml")
