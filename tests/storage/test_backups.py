import time

import pytest

from tests.storage.helpers import goblins, run, tick
from tracker.errors import TrackerError
from tracker.notation.durations import DAY, HOUR
from tracker.storage import campaigns, naming, restoring
from tracker.storage.database import backups_of
from tracker.storage.failures import Subject
from tracker.system import WINDOWS


def play(store, actions):
    for _ in range(actions):
        tick(store)
        store.backups.wait()


def backups():
    return backups_of(Subject.of_campaign("game", naming.campaign_path("game").parent))


def kept():
    return [backup.path for backup in backups().newest_first()]


def now_in_game():
    with campaigns.open_campaign("game") as store:
        return store.state.now


def test_backups_follow_the_first_action_every_few_more_and_an_hours_gap(store, monkeypatch):
    play(store, 11)
    assert len(kept()) == 1
    play(store, 1)
    assert len(kept()) == 2
    later = time.time() + HOUR
    monkeypatch.setattr(time, "time", lambda: later)
    play(store, 2)
    assert len(kept()) == 3


def test_the_newest_few_and_one_a_day_for_a_week_are_kept(store, path, monkeypatch):
    for moment in (day * DAY + hour for day in range(10) for hour in range(4)):
        monkeypatch.setattr(time, "time", lambda moment=moment: moment)
        backups().take(store.database.sql)
    taken = [divmod(backup.taken, DAY) for backup in backups().newest_first()]
    assert taken == [(9, 3), (9, 2), (9, 1), *((day, 3) for day in range(8, 2, -1))]


def test_a_damaged_campaign_displaces_no_backup_and_fails_no_action(store):
    play(store, 1)
    good = kept()
    store.database.sql.execute("UPDATE actions SET changes = x'00'")
    play(store, 40)
    assert kept() == good
    assert "tracker restore -c game" in store.backups.trouble
    store.close()
    restoring.restore_campaign("game")
    assert now_in_game() == 1


def test_a_backup_that_cannot_be_written_fails_no_action(store, home):
    (home / "backups").write_text("")
    play(store, 2)
    assert store.state.now == 2
    assert store.backups.trouble.startswith("Your actions are saved, but the last backup failed.")
    assert "nothing was saved" not in store.backups.trouble


def test_restore_uses_the_newest_good_backup_and_keeps_the_damaged_files(store, path):
    play(store, 25)
    store.close()
    run("store = campaigns.open_campaign('game'); tick(store); os._exit(0)")
    kept()[0].write_bytes(bytes(8192))
    path.write_bytes(b"")
    said = restoring.restore_campaign("GAME")
    assert said.startswith('Restored "game" from its backup of')
    aside = said.partition(" is kept as ")[2]
    assert (path.parent / aside).read_bytes() == b""
    assert (path.parent / f"{aside}-wal").stat().st_size > 0
    assert (campaigns.names(), now_in_game()) == (["game"], 12)


@pytest.mark.posix
def test_a_screen_left_open_cannot_harm_the_restored_campaign(store):
    play(store, 3)
    store.database.sql.execute("DELETE FROM parts WHERE key = CAST('rules' AS BLOB)")
    restoring.restore_campaign("game")
    with campaigns.open_campaign("game") as restored:
        tick(restored)
        with pytest.raises(TrackerError, match="restored or overwritten while it was open"):
            tick(store)
        store.close()
        assert run("print(campaigns.open_campaign('game').state.now)") == "2\n"


def test_a_deleted_campaign_can_be_restored(store, path):
    play(store, 1)
    store.close()
    path.unlink()
    with pytest.raises(TrackerError, match="tracker restore -c game"):
        now_in_game()
    restoring.restore_campaign("game")
    assert now_in_game() == 1


def test_restore_refuses_a_healthy_campaign(store):
    play(store, 3)
    with pytest.raises(TrackerError, match="not damaged"):
        restoring.restore_campaign("game")
    assert now_in_game() == 3


def test_restore_without_a_backup_moves_nothing(store, path):
    store.close()
    path.write_bytes(b"Spoilt")
    with pytest.raises(TrackerError, match="no good backup"):
        restoring.restore_campaign("game")
    assert path.read_bytes() == b"Spoilt"


@pytest.mark.parametrize(
    ("name", "option"),
    [("a b", '-c "a b"' if WINDOWS else "-c 'a b'"), ("-x", "-c=-x"), ("$5", r"-c '\$5'")],
)
def test_the_advice_can_be_pasted_into_a_shell(name, option, home):
    campaigns.create(name, goblins()).close()
    (home / "campaigns" / f"{name}.db").write_bytes(b"")
    with pytest.raises(TrackerError, match=f"tracker restore {option}$"):
        campaigns.open_campaign(name)
