import os
import stat

from tests.support.terminal import TRACKER, Terminal, shell


def after(setting, *arguments):
    return Terminal(["sh", "-c", f'{setting}; exec "$@"', "sh", TRACKER, *arguments])


def test_files_are_private_whatever_the_umask(tracker_home, tmp_path):
    (tmp_path / "ogre.toml").write_text(shell("monster", "ogre"))
    for call in (["new", "Crypt"], ["import", tmp_path / "ogre.toml"], ["do", "add ogre"]):
        with after("umask 0", *call) as done:
            assert done.exit_status() == 0
    with after("umask 0") as gm:
        gm.expect("Ogre")
        found = [tracker_home, *tracker_home.rglob("*")]
        assert {"library.db", "Crypt.db-wal", "backups"} <= {path.name for path in found}
        assert {stat.S_IMODE(path.stat().st_mode) for path in found} == {0o700, 0o600}


def assert_a_hit_is_refused(gm, cause):
    gm.expect("37/37").type(":dmg Orc 7⏎")
    gm.expect(cause, "nothing was saved", "37/37", ":dmg Orc 7")
    assert b"30/37" not in gm.received
    assert "37/37" in shell("show")


def test_a_full_disk_is_explained_and_the_screen_shows_what_is_saved(crypt):
    with after("ulimit -f 1") as gm:
        assert_a_hit_is_refused(gm, "The disk is full")


def test_a_read_only_file_is_explained_and_the_screen_shows_what_is_saved(crypt):
    crypt.store.close()
    crypt.store.database.path.chmod(0o400)
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    with Terminal([*as_a_user, TRACKER]) as gm:
        assert_a_hit_is_refused(gm, "read-only")
