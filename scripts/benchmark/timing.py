"""Stopwatches for a program on a pseudo-terminal, and the empty app that is the floor."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from tests.support.terminal import PATIENCE, TRACKER, Terminal

QUIET = 0.03
_EMPTY = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    count = 0

    def compose(self):
        self.label = Static("help")
        yield self.label

    def on_key(self):
        self.count += 1
        self.label.update(f"help {self.count}", layout=False)

Empty().run()
"""


def empty_app():
    return Terminal([sys.executable, "-c", _EMPTY])


def until(terminal, text):
    """The moment at which these bytes arrived."""
    while text not in terminal.received:
        assert terminal.read(PATIENCE), terminal.text
    return terminal.last_read


def start_ms(terminal):
    return (until(terminal, b"help") - terminal.started) * 1000


def memory_mb(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def press(terminal, key):
    """Milliseconds to the last byte of the answer, and its size."""
    terminal.received = b""
    began = time.perf_counter()
    terminal.type(key)
    assert terminal.received or terminal.read(PATIENCE), f"No answer to {key!r}."
    terminal.settle(QUIET)
    return (terminal.last_read - began) * 1000, len(terminal.received)


def empty_ms():
    with empty_app() as terminal:
        return start_ms(terminal)


def call_ms(*arguments):
    began = time.perf_counter()
    subprocess.run([TRACKER, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - began) * 1000


def middle_and_tail(values):
    return median(values), quantiles(values, n=20, method="inclusive")[-1]


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
