"""Whatever happens to a campaign's files while it is open, nothing that was painted is lost."""

import os
import shutil
import signal

import pytest

from tests.support.terminal import ESC, app, hp, shell


@pytest.fixture
def file(tracker_home):
    shell("new", "c", "--seed", 1)
    shell("do", "add Giant hp=900")
    return tracker_home / "campaigns" / "c.db"


def hit(screen, amount, left):
    screen.type(f"{amount}⏎")
    screen.expect(f"{left}/900")


def unseen(screen, change):
    """Make the change and type a hit while the app is stopped, so that no poll comes between."""
    screen.process.send_signal(signal.SIGSTOP)
    change()
    screen.type("5⏎")
    screen.process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("command", ["import", "load", "rules"])
@pytest.mark.parametrize("ending", ["", "-shm", "link"])
def test_reading_the_campaigns_own_file_keeps_its_locks(file, tmp_path, command, ending):
    named = tmp_path / "notes.toml" if ending == "link" else f"{file}{ending}"
    if ending == "link":
        os.link(file, named)
    with app() as screen:
        hit(screen, 1, 899)
        screen.type(f":{command} {named}⏎")
        screen.expect("own file").type(ESC)
        shell("show")
        assert os.path.exists(f"{file}-wal")
        hit(screen, 2, 897)
        screen.hang_up()
    assert hp("Giant") == 897


def test_a_folder_import_that_reaches_the_file_is_safe(file, tmp_path):
    (tmp_path / "vault").mkdir()
    (tmp_path / "vault" / "c.json").symlink_to(file)
    (tmp_path / "vault" / "mud.toml").write_text('name = "Mud"\nhp = 5\n')
    with app() as screen:
        screen.type(f":import {tmp_path / 'vault'}⏎")
        screen.expect("Imported 1 monster")
        shell("show")
        assert os.path.exists(f"{file}-wal")


@pytest.mark.parametrize("endings", [["-wal"], ["-shm"], ["-wal", "-shm"]])
def test_deleted_side_files_lose_nothing(file, endings):
    with app() as screen, app("watch") as players:
        hit(screen, 1, 899)
        players.expect("Giant hurt")
        unseen(screen, lambda: [os.unlink(f"{file}{ending}") for ending in endings])
        screen.expect("894/900")
        hit(screen, 600, 294)
        players.expect("Giant bloodied")
        screen.hang_up()
    assert hp("Giant") == 294
    assert shell("log").count(" damage.") == 3


def test_an_emptied_log_is_noticed(file):
    with app() as screen:
        hit(screen, 1, 899)
        unseen(screen, lambda: os.truncate(f"{file}-wal", 0))
        screen.settle(0.5)
        screen.type(f"{ESC}:set Giant hp=700⏎")
        screen.expect("700/900").hang_up()
    assert hp("Giant") == 700


@pytest.mark.parametrize("put", [shutil.copyfile, shutil.copy2, shutil.move])
def test_an_older_file_put_over_it_is_followed_whole(file, tmp_path, put):
    shutil.copyfile(file, tmp_path / "older.db")
    shell("do", "dmg Giant 100", "add Imp hp=7")
    with app() as screen, app() as other:
        hit(screen, 1, 799)
        other.expect("799/900")
        unseen(screen, lambda: put(tmp_path / "older.db", file))
        other.expect("replaced")
        screen.settle(0.5)
        screen.type(f"{ESC}:set Giant hp=700⏎")
        screen.expect("700/900").hang_up()
        other.expect("700/900")
    assert "Imp" not in shell("show")
    assert "100 damage" not in shell("log")
    assert hp("Giant") == 700


def test_a_file_that_is_only_touched_loses_nothing(file):
    with app() as screen:
        hit(screen, 1, 899)
        unseen(screen, file.touch)
        screen.expect("894/900").hang_up()
    assert hp("Giant") == 894


@pytest.mark.parametrize("spoil", [os.unlink, lambda path: path.write_bytes(b"Dear diary")])
def test_every_screen_follows_a_restore(file, spoil):
    with app() as screen, app("watch") as players:
        screen.expect("900/900")
        players.expect("Giant unhurt")
        spoil(file)
        screen.expect("restore")
        players.expect("Tell the GM")
        shell("restore")
        screen.settle(0.4)
        hit(screen, 500, 400)
        players.expect("Giant bloodied")
        assert "Tell the GM" not in players.text
    assert hp("Giant") == 400


def test_a_deleted_campaign_is_restored_with_its_last_action(file):
    with app() as screen:
        hit(screen, 1, 899)
        file.unlink()
        screen.expect("moved or deleted")
    shell("restore")
    assert hp("Giant") == 899
