"""What a shell's pipes, redirections and arguments do differently from one system to another."""

import json
import os
import subprocess
import sys
import time

import pytest

from tracker.session import progress
from tracker.system import WINDOWS

PROGRAM = [sys.executable, "-m", "tracker"]
only_there = pytest.mark.skipif(not WINDOWS, reason="It needs Windows, or .ci/wine.")


def printed(*arguments):
    return subprocess.run([*PROGRAM, *arguments], capture_output=True, check=True).stdout


def test_a_pipe_gets_utf_8_and_line_feeds(tracker):
    tracker("new", "Zoë 龍")
    assert printed("list") == "Zoë 龍\n".encode()


def test_an_export_survives_the_redirection_of_windows_powershell(tracker, tmp_path):
    tracker("new", "old")
    tracker("do", "add Zoë🐉龍 hp=9")
    # It reads in the console's code page, and writes UTF-16 with CRLF.
    read = printed("export").decode("cp437" if WINDOWS else "utf-8")
    (tmp_path / "old.json").write_text(read, "utf-16", newline="\r\n")
    tracker("new", "copy", "--from", tmp_path / "old.json")
    assert json.loads(tracker("show", "--json"))["creatures"][0]["name"] == "Zoë🐉龍"


def test_a_reader_that_has_gone_is_no_fault():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, "rules"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_the_null_device_is_no_terminal():
    nothing = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    done = subprocess.run([*PROGRAM, "demo"], **nothing, stderr=subprocess.PIPE, timeout=60)
    assert (done.returncode, b"needs a terminal" in done.stderr) == (1, True)


@only_there
def test_wildcards_and_the_home_folder_are_expanded(tracker, tmp_path, monkeypatch):
    (folder := tmp_path / "mine [new]").mkdir()
    for name in ("Mud", "Silt"):
        (folder / f"{name}.toml").write_text(f'name = "{name}"\nhp = 5\n')
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    assert "2 new" in tracker("import", r"~\mine [new]\*.toml")


@only_there
def test_invite_is_refused(tracker):
    assert "does not work on Windows" in tracker("invite", "ssh-ed25519 AAAA", status=1)


def test_slow_work_draws_its_bar_and_can_be_stopped():
    drawn = []

    class Bar(progress.ProgressBar):
        draw = drawn.append

        def stop_requested(self):
            return len(drawn) >= 2

    bar, deadline = Bar(), time.monotonic() + 20
    with pytest.raises(progress.Stopped), bar.working(), bar.stoppable():
        bar.report(0.5)
        while time.monotonic() < deadline:
            pass
    assert ["50%" in line for line in drawn] == [True, True, False]
