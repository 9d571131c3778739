"""Keys and pastes through Textual's Windows driver. Wine's console takes them, but paints none."""

import json
import subprocess
import sys

import pytest

from tracker.system import WINDOWS

# The real program, with a thread that puts each piece into its console once the last is read.
TYPIST = r"""
import ctypes, sys, threading, time
from ctypes import byref, wintypes
from textual.drivers import win32
from tracker.cli.main import main

def type_in(pieces):
    console = wintypes.HANDLE(win32.GetStdHandle(win32.STD_INPUT_HANDLE))
    kernel, count = ctypes.windll.kernel32, wintypes.DWORD()
    while not any(thread.name == "textual-input" for thread in threading.enumerate()):
        time.sleep(0.05)
    for piece in pieces:
        records = (win32.INPUT_RECORD * len(piece))()
        for record, letter in zip(records, piece):
            key, record.EventType = record.Event.KeyEvent, 1
            key.bKeyDown, key.wRepeatCount, key.uChar.UnicodeChar = True, 1, letter
        kernel.WriteConsoleInputW(console, records, len(piece), byref(count))
        while count.value:
            time.sleep(0.05)
            kernel.GetNumberOfConsoleInputEvents(console, byref(count))

pieces = [
    ":add Zoë hp=7\r",
    "\ud83d",  # Half of an emoji.
    "\x1b[200~:add Keys hp=1\r\x1b[201~\x07",  # A paste is no keys.
    ":\x1b[200~add Pasted hp=8\x1b[201~\r",
    "q",
]
threading.Thread(target=type_in, args=(pieces,), daemon=True).start()
sys.exit(main())
"""


@pytest.mark.skipif(not WINDOWS, reason="It needs Windows, or .ci/wine.")
def test_keys_and_pastes_reach_the_app(tracker):
    tracker("new", "t")
    hidden_console = subprocess.CREATE_NO_WINDOW
    done = subprocess.run([sys.executable, "-c", TYPIST], creationflags=hidden_console, timeout=60)
    assert done.returncode == 0
    creatures = json.loads(tracker("show", "--json"))["creatures"]
    assert [creature["name"] for creature in creatures] == ["Zoë", "Pasted"]
