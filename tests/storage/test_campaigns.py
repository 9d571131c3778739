import os
import stat
from types import SimpleNamespace

import pytest

from tests.storage.helpers import goblins, run, start_together, tick
from tracker.errors import TrackerError
from tracker.storage import campaigns, paths, restoring


def make(name):
    campaigns.create(name, goblins()).close()


@pytest.mark.parametrize(
    "name",
    [
        *("Zoë's game", "龍", "a/b", "..", ".", "../../x", "/x", "-x", "a%2Fb", "a?b#c", "x.db"),
        *("Con", "nul.x", "COM1 .a", "lpt²", "Wait...", r"..\..\x", "C:x", 'a<b>|"*', "a%3Fb"),
    ],
)
def test_any_name_works_and_stays_in_the_folder(name, home):
    with campaigns.create(name, goblins()) as store:
        tick(store)
    assert campaigns.names() == [name]
    with campaigns.open_campaign(name.upper()) as store:
        assert (store.name, store.state.now) == (name, 1)
    found = home.parent.rglob("*")
    places = sorted(path.relative_to(home).parts[:-1] for path in found if path.is_file())
    assert [(*place[:1], len(place)) for place in places] == [
        (0,),
        ("backups", 2),
        ("campaigns", 1),
    ]


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Act 2: why?", "Act 2%3A why%3F"),
        ("aux", "%61ux"),
        ("Com1.x", "%43om1.x"),
        ("Wait...", "Wait..%2E"),
        ("Conan", "Conan"),
    ],
)
def test_files_named_on_windows_are_found_on_any_system(name, stem, store, path, home):
    tick(store)
    store.close()
    file = path.rename(path.with_name(f"{stem}.db"))
    (home / "backups" / "game").rename(home / "backups" / stem)
    assert campaigns.names() == [name]
    file.write_bytes(b"")
    restoring.restore_campaign(name)
    with campaigns.open_campaign(name) as store:
        assert (store.database.path, store.state.now) == (file, 1)


@pytest.mark.posix
@pytest.mark.parametrize("name", ["Act 2: why?", "aux", "Wait...", 'a\\b"'])
def test_on_unix_a_file_keeps_the_name_that_the_release_gave_it(name, home):
    make(name)
    assert os.listdir(home / "campaigns") == [f"{name}.db"]
    assert campaigns.names() == [name]


@pytest.mark.parametrize(("name", "cause"), [(" ", "empty"), ("🐉" * 80, "too long")])
def test_a_name_that_cannot_work_is_refused(name, cause):
    with pytest.raises(TrackerError, match=cause):
        make(name)


def test_a_campaign_is_never_overwritten(store):
    tick(store)
    with pytest.raises(TrackerError, match='already a campaign "game"'):
        make("GAME")
    assert not store.refresh()


def test_one_of_several_racing_to_make_a_name_wins():
    code = "try: campaigns.create({!r}, goblins()); print('made')\nexcept TrackerError: pass"
    outputs = start_together(code.format(name) for name in ("war", "War", "WAR", "war"))
    assert sorted(outputs) == ["", "", "", "made\n"]
    assert len(campaigns.names()) == 1


def test_a_kill_while_making_a_campaign_leaves_none(home):
    run("campaigns.files.publish = lambda *_: os._exit(0)\ncampaigns.create('game', goblins())")
    assert campaigns.names() == []
    make("game")
    assert os.listdir(home / "campaigns") == ["game.db"]


def test_a_new_campaign_inherits_nothing_from_a_deleted_one(path):
    run("s = campaigns.create('game', goblins()); tick(s); s.backups.wait(); os._exit(0)")
    path.unlink()
    with campaigns.create("game", goblins(1)) as store:
        assert store.state == goblins(1)
    path.unlink()
    with pytest.raises(TrackerError, match="no good backup"):
        restoring.restore_campaign("game")


def test_a_missing_campaign_gets_a_suggestion():
    with pytest.raises(TrackerError, match="`tracker new` makes one"):
        campaigns.open_campaign("Barowmaze")
    make("Barrowmaze")
    with pytest.raises(TrackerError, match='Did you mean "Barrowmaze"'):
        campaigns.open_campaign("Barowmaze")


def test_the_default_is_the_campaign_played_last_and_never_a_guess(home):
    assert campaigns.default_name() is None
    for name in "abc":
        make(name)
    campaigns.open_campaign("a").close()
    (home / "campaigns" / "c.db").unlink()
    assert campaigns.default_name() == "c"
    (home / "last-campaign").unlink()
    with pytest.raises(TrackerError, match='Say which campaign with -c: "a" or "b"'):
        campaigns.default_name()
    (home / "campaigns" / "b.db").unlink()
    assert campaigns.default_name() == "a"


@pytest.mark.posix
def test_files_are_private_whatever_the_umask(home, monkeypatch):
    monkeypatch.setenv("TRACKER_HOME", str(home / "deep" / "down"))
    run("os.umask(0); s = campaigns.create('g', goblins()); tick(s); s.backups.wait(); os._exit(0)")
    made = [home, *home.rglob("*")]
    assert any(path.name == "g.db-wal" for path in made)
    for path in made:
        assert stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600), path


@pytest.mark.posix
def test_without_a_home_files_go_where_the_platform_keeps_them(monkeypatch, tmp_path):
    monkeypatch.delenv("TRACKER_HOME")
    for variable in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    for path in (paths.campaigns_dir(), paths.settings_path()):
        assert path.is_relative_to(tmp_path)
        assert path.parent.name == "tracker"


def test_a_throwaway_campaign_leaves_no_file(home):
    with campaigns.throwaway(goblins()) as store:
        tick(store)
        assert store.state.now == 1
    assert not home.exists()


@pytest.mark.posix
def test_on_macos_files_stay_in_apples_folder_when_an_xdg_variable_appears(monkeypatch, tmp_path):
    monkeypatch.delenv("TRACKER_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="darwin"))
    assert paths.data_dir() == tmp_path / "xdg" / "tracker"
    apples = tmp_path / "Library" / "Application Support" / "tracker"
    apples.mkdir(parents=True)
    assert paths.data_dir() == apples
