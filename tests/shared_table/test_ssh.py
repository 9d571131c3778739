import os
import shlex
import signal

import pytest

from tests.support import openssh
from tests.support.terminal import TRACKER, shell


@pytest.fixture
def server(tmp_path):
    if missing := openssh.what_is_missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with openssh.serving(tmp_path) as running:
        yield running


@pytest.fixture
def invited(server, crypt):
    server.authorize(shell("invite", "--as", "Ana", server.keys["player"]))
    return server


def test_a_gm_reconnects_and_plays_on_while_the_dead_link_lingers(server, crypt, tracker_home):
    server.authorize(server.keys["gm"].read_text())
    remote = shlex.join(["env", f"TRACKER_HOME={tracker_home}", TRACKER])
    with server.connect("gm", remote) as old:
        old.expect("37/37").type("D7⏎:dmg Orc 1")
        old.expect("30/37", ":dmg Orc 1")
        # A link that dies says nothing, so the server's end stays open.
        old.process.send_signal(signal.SIGSTOP)
        with server.connect("gm", remote) as new:
            new.expect("30/37").type("D5⏎")
            new.expect("25/37")
            old.process.send_signal(signal.SIGCONT)
            old.expect("25/37").hang_up()
            new.type("uu")
            new.expect("37/37").type("q")
            assert new.exit_status() == 0


def test_an_invitation_added_to_a_file_with_no_last_line_end_locks_nobody_out(server, crypt):
    invitation = shell("invite", "--as", "Ana", server.keys["player"])
    server.authorize(server.keys["gm"].read_text().rstrip(), invitation)
    assert server.call("gm", "table", "echo in").stdout == "in\n"
    with server.connect("player") as ana:
        ana.expect("Your turn")


def test_an_invited_player_gets_their_seat_and_leaving_it_ends_the_connection(invited, crypt):
    with invited.connect("player") as ana:
        ana.expect("Your turn").type("rd1+4⏎")
        ana.expect("Ana rolls d1+4")
        crypt.run("dmg Ana 3")
        ana.expect("17/20").type("q")
        assert ana.exit_status() == 0
    assert "Ana's player" in shell("log")


def test_a_remote_command_and_the_clients_variables_are_ignored(invited, tmp_path):
    mark = tmp_path / "mark"
    (tmp_path / "sitecustomize.py").write_text(f"open({str(mark)!r}, 'w')")
    sent = f"PYTHONPATH={tmp_path} TEXTUAL_LOG={mark} TEXTUAL_PRESS=q TRACKER_HOME={mark}"
    with invited.connect("player", f"touch {mark}", options=["-o", f"SetEnv {sent}"]) as ana:
        ana.expect("Your turn").type("rd1⏎")
        ana.expect("Ana rolls")
    assert not mark.exists()


def test_without_a_terminal_a_player_gets_nothing(invited, tmp_path):
    asked = invited.call("player", "table", TRACKER, "export")
    assert (asked.returncode, asked.stdout) == (1, "")
    assert "ssh -t" in asked.stderr
    copy = tmp_path / "copy"
    assert invited.call("player", f"table:{tmp_path}/gm", copy, program="scp").returncode
    assert not copy.exists()
    forward = ["-N", "-o", "ExitOnForwardFailure yes", "-R", "0:127.0.0.1:1", "table"]
    assert "forwarding failed" in invited.call("player", *forward).stderr


def test_a_player_whose_line_is_deleted_is_kept_out(invited):
    invited.authorize()
    assert "Permission denied" in invited.call("player", "table").stderr


def test_awkward_names_survive_sshd_and_the_login_shell(server, tmp_path, monkeypatch):
    monkeypatch.setenv("TRACKER_HOME", str(tmp_path / 'it\'s "$HOME"\\'))
    campaign, character = '-Zoë\'s "$(exit)" `id` \\"龍\\', "D'Arcy $0 \\\"!"
    shell("new", "--", campaign)
    shell("do", 'add "{}" pc hp=9'.format(character.replace('"', '""')))
    server.authorize(shell("invite", "--as", character, server.keys["player"]))
    shell("new", "used since")
    with server.connect("player") as player:
        player.expect("9/9").type("rd1⏎")
        player.expect(f"{character} rolls d1")
