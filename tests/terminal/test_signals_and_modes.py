"""The terminal's modes, signals, pastes, slow work and faults."""

import os
import re
import signal
import sys
import termios
import time

import pytest

from tests.support.terminal import ESC, TRACKER, Terminal, app, hp, shell


@pytest.fixture(autouse=True)
def campaign(tracker_home):
    shell("new", "game", "--seed", 1)
    shell("do", "add Giant x3 hp=9000", "place safe", "note Grimbold is a spy")


def test_no_mode_is_asked_for_that_would_outlive_a_dropped_link():
    with app() as screen:
        screen.expect("? help").type("\x1b[?2048;2$y")
        screen.settle()
        assert not re.search(rb"\x1b\[(?:>[0-9]+u|\?(?:1004|2048)h)", screen.received)


def test_shift_as_a_key_of_its_own_breaks_no_row_of_tags():
    shift = "\x1b[57441;2u"
    with app() as screen:
        screen.expect("? help").type(f"{shift}A{shift}B{shift}C7⏎")
        screen.expect("Giant 3: 7 damage")
    assert [hp(f"Giant {number}") for number in (1, 2, 3)] == [8993] * 3


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_to_end_puts_the_terminal_back(number):
    with app() as screen:
        screen.expect("? help").process.send_signal(number)
        assert screen.exit_status() == 128 + number
        screen.settle()
        assert all(mode in screen.received for mode in (b"?1049l", b"?25h", b"?2004l"))
        assert termios.tcgetattr(screen.fileno())[3] & termios.ECHO


def test_a_paste_with_no_end_marker_gives_the_keyboard_back():
    with app() as screen:
        screen.expect("? help").type("\x1b[200~note half a paste")
        screen.expect(":note half a paste").type(f"{ESC}A7⏎")
        screen.expect("8993/9000")


def test_the_late_end_of_a_paste_is_still_no_keys():
    with app() as screen:
        screen.expect("? help").type("\x1b[200~note first half")
        screen.expect(":note first half").type("\r7\rsecond\x1b[201~")
        screen.expect("second")
    assert hp("Giant 1") == 9000


def test_ctrl_z_suspends_under_a_shell_and_fg_brings_it_back():
    with Terminal(["bash", "--norc", "-i"], PS1="ready> ", HISTFILE="") as screen:
        screen.expect("ready>").type(f"{TRACKER}⏎")
        screen.expect("? help").type("\x1a")
        screen.expect("Stopped").type("fg⏎")
        screen.settle(0.5)
        screen.type("A7⏎")
        screen.expect("8993/9000", "? help").type("q")
        screen.settle(0.5)


def test_ctrl_z_does_not_freeze_a_screen_with_no_shell_behind_it():
    with app() as screen:
        screen.expect("? help").type("\x1aA7⏎")
        screen.expect("8993/9000")


@pytest.mark.parametrize("in_the_app", [True, False])
def test_long_work_shows_a_bar_locks_nobody_out_and_stops_on_ctrl_c(tmp_path, in_the_app):

    os.mkfifo(pipe := tmp_path / "party.csv")  # It takes for as long as nobody writes to it.
    with app(*[] if in_the_app else ["import", str(pipe)]) as screen:
        if in_the_app:
            screen.type(f":import {pipe}⏎:dmg g1 3⏎")
        screen.expect("###", "Ctrl-C stops it")
        began = time.monotonic()
        shell("do", "dmg g2 1")
        assert time.monotonic() - began < 9  # A lock would have kept it for ten seconds.
        screen.type("\x03")
        if in_the_app:
            screen.expect("nothing has changed", "8999/9000", "Esc cancel")
        else:
            assert screen.exit_status() == 130
    assert hp("Giant 1") == 9000


@pytest.mark.parametrize("call", [[], ["watch"]])
@pytest.mark.parametrize("broken", ["Controller.frame", "Canvas.render_lines"])
def test_a_fault_in_painting_prints_no_traceback(call, broken, tracker_home):
    program = f"""
from tracker.cli.main import main
from tracker.ui.app import Canvas, Controller
def fail(*arguments, secret="Grimbold"):
    raise ValueError(secret)
{broken} = fail
raise SystemExit(main())
"""
    with Terminal([sys.executable, "-c", program, *call]) as screen:
        screen.expect("fault in the tracker").type("q")
        screen.exit_status()
        assert b"Traceback" not in screen.received
        assert b"Grimbold" not in screen.received
    assert "ValueError" in (tracker_home / "last-fault.txt").read_text()


@pytest.mark.parametrize(
    "arguments", [["-c", "gone"], ["-c", "gam"], ["--as", "Anastasi"], ["--as", "Stranger"]]
)
def test_a_seat_that_cannot_open_shows_nothing_of_the_gms(arguments, tracker_home):
    shell("do", "add Anastasia pc hp=9 alias=Stranger")
    with app("watch", *arguments) as screen:
        assert screen.exit_status() == 1
        screen.settle()
        assert b"Tell the GM" in screen.received
        assert not re.search(rb"game|Anastasia", screen.received)
    assert "There is no" in (tracker_home / "last-fault.txt").read_text()
