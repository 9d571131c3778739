"""A program on a real pseudo-terminal, and the screen that it draws there."""

import fcntl
import json
import os
import re
import select
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

# TRACKER_PROGRAM points the tests at another installation, such as that of a built wheel.
TRACKER = os.environ.get("TRACKER_PROGRAM") or str(Path(sys.executable).with_name("tracker"))
PATIENCE = 20
ESC = "\x07"  # Ctrl+G cancels too, and unlike Esc never merges with the next key.

_OF_OUR_TERMINAL = ("COLUMNS", "LINES", "COLORTERM", "NO_COLOR", "FORCE_COLOR", "LC_ALL")
_BEYOND_PYTE = re.compile(rb"\x1b\[(?:[<>=][0-9;]*[a-z]|\?[0-9]*(?:\$p|u))")


def shell(*arguments, text=None):
    """What a call of the installed program prints. It has to succeed."""
    done = subprocess.run(
        [TRACKER, *map(str, arguments)], input=text, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def hp(name):
    """A creature's hit points, as another process reads them from the default campaign."""
    creatures = json.loads(shell("show", "--json"))["creatures"]
    return next(creature["hp"] for creature in creatures if creature["name"] == name)


class Terminal:
    def __init__(self, command, size=(80, 24), **environment):
        self.received = b""
        self.last_read = 0.0
        self._drawn = 0
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._line, far_end = os.openpty()
        termios.tcsetwinsize(self._line, size[::-1])
        os.set_blocking(self._line, False)
        kept = {key: value for key, value in os.environ.items() if key not in _OF_OUR_TERMINAL}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            env=kept | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(far_end)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.hang_up()

    def fileno(self):
        return self._line

    def read(self, wait):
        """Take what arrives within this many seconds, and say whether anything did."""
        if not select.select([self._line], [], [], wait)[0]:
            return False
        try:
            data = os.read(self._line, 1 << 16)
        except OSError:  # The program has gone.
            return False
        self.last_read = time.perf_counter()
        self.received += data
        return bool(data)

    def type(self, keys):
        """All at once, as a slow link delivers them. ⏎ is Enter."""
        data = keys if isinstance(keys, bytes) else keys.replace("⏎", "\r").encode()
        while data:
            ready = select.select([self._line], [self._line], [], PATIENCE)
            assert any(ready), "The program is not taking keys."
            self.read(0)
            data = data[os.write(self._line, data[:1024]) :] if ready[1] else data

    def settle(self, quiet=0.2):
        """Read until the program is silent, and give the number of bytes."""
        before = len(self.received)
        while self.read(quiet):
            pass
        return len(self.received) - before

    @property
    def text(self):
        # An escape sequence that is cut short waits for its end.
        cut = re.search(rb"\x1b(?:\[[^a-zA-Z]*)?\Z", self.received[-32:])
        end = len(self.received) - (len(cut[0]) if cut else 0)
        self._stream.feed(_BEYOND_PYTE.sub(b"", self.received[self._drawn : end]))
        self._drawn = end
        columns, rows = range(self._screen.columns), range(self._screen.lines)
        return "\n".join(
            "".join(self._screen.buffer[y][x].data for x in columns).rstrip() for y in rows
        )

    def expect(self, *wanted):
        """Wait until all of these are on the screen together."""
        deadline = time.monotonic() + PATIENCE
        while not all(map(self.text.__contains__, wanted)):
            alive = self.read(0.1) or self.process.poll() is None
            assert alive and time.monotonic() < deadline, f"No {wanted} on:\n{self.text}"
        return self

    def resize(self, width, height):
        self._screen.resize(height, width)
        termios.tcsetwinsize(self._line, (height, width))

    def exit_status(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            self.read(0.02)
        return self.process.poll()

    def hang_up(self):
        """Drop the line, as a lost link does, and wait for the program to end."""
        if self._line >= 0:
            os.close(self._line)
            self._line = -1
        self.process.wait(PATIENCE)


def app(*arguments, size=(80, 24), **environment):
    return Terminal([TRACKER, *arguments], size, **environment)
