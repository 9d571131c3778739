import base64
import io
import json
import re
import shutil
import subprocess
import sys

import pytest

from tracker.cli.arguments import parse
from tracker.cli.screens import character
from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.storage import campaigns


def encoded(*fields):
    return base64.b64encode(b"".join(len(one).to_bytes(4) + one for one in fields)).decode()


KEY = f"ssh-ed25519 {encoded(b'ssh-ed25519', bytes(32))} ana@her laptop"
LINE = re.compile(r'\nrestrict,pty,command="((?:\\"|[^"])*+)" (.*)\n')
NAMES = ["D'Arcy", 'a "b" \\" \\\\', "$HOME `id` $(id); *", "-x", "--", "=ls", "!! %1 ~", "Zoë 龍"]
SHELLS = [name for name in ("sh", "bash", "zsh", "fish", "tcsh") if shutil.which(name)]


@pytest.fixture
def invite(crypt, capsys):
    def call(*words):
        arguments = parse(["invite", *map(str, words)])
        arguments.run(arguments)
        return LINE.fullmatch(capsys.readouterr().out)

    return call


def test_every_way_of_giving_the_key_prints_the_same_line(invite, tmp_path, monkeypatch):
    path = tmp_path / "her key.pub"
    path.write_bytes(f"\ufeff{KEY}\r\n".encode())
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{KEY}\n"))
    line = invite(KEY, "--as", "Ana")
    assert line[1].endswith("tracker watch -c Crypt --as Ana")
    assert line[2] == KEY
    for way in (KEY.split(), [path], ["-"], ["--key", path], ["--key", *KEY.split()]):
        assert invite("-c", "CRYPT", "--as", "ana", *way)[0] == line[0]


def test_without_a_character_the_player_only_watches(invite):
    assert invite(KEY)[1].endswith("tracker watch -c Crypt")


def test_the_files_are_found_from_any_folder(invite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRACKER_HOME", "tracker-home")
    monkeypatch.setenv("XDG_DATA_HOME", "/data")
    assert f" TRACKER_HOME={tmp_path}/tracker-home XDG_DATA_HOME=/data " in invite(KEY)[1]


def test_a_folder_whose_name_would_break_the_line_is_refused(invite, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", "/two\nlines")
    with pytest.raises(TrackerError, match="control characters"):
        invite(KEY)


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ("-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaA\n", "private key"),
        (f"{KEY}\n{KEY}", "several lines"),
        (f"{KEY}\r{KEY}", "several lines"),
        (f'command="sh" {KEY}', "options"),
        (KEY[:44], "cut short"),
        ("ssh-ed25519", "cut short"),
        ("ssh-ed25519 AAAÄ", "garbled"),
        (f"ssh-rsa {encoded(b'ssh-dss', b'e', b'n')}", "garbled"),
        ("absent.pub", "neither a public key nor the file"),
        ("", "neither a public key nor the file"),
        (".", "Cannot read"),
    ],
)
def test_anything_but_one_public_key_is_refused(invite, key, cause):
    with pytest.raises(TrackerError, match=cause):
        invite(key)


@pytest.mark.parametrize("name", ["Anna", "An", "Orc"])
def test_a_seat_needs_a_characters_whole_name(invite, name):
    with pytest.raises(TrackerError, match="There is no character"):
        invite("--as", name, KEY)


@pytest.mark.parametrize("shell", SHELLS)
def test_any_name_reaches_the_tracker_whole(invite, crypt, shell, tmp_path, monkeypatch):
    echo = tmp_path / "echo arguments"
    echo.write_text(f"#!{sys.executable} -S\nimport json, sys\nprint(json.dumps(sys.argv[1:]))")
    echo.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(echo))
    for name in NAMES:
        crypt.run(f"add {quote(name)} pc hp=9")
        campaigns.create(name, crypt.state).close()
        command = invite("-c", f" {name}", "--as", f" {name}", KEY)[1].replace('\\"', '"')
        bare = {"TERM": "xterm", "HOME": tmp_path, "LANG": "C.UTF-8"}
        words = json.loads(subprocess.check_output([shutil.which(shell), "-c", command], env=bare))
        arguments = parse(words[words.index("watch") :])
        with campaigns.open_campaign(arguments.campaign) as store:
            assert (store.name, character(store.state, arguments.character).name) == (name, name)
