"""Textual's terminal driver, made safe for lines that drop, stall or carry noise."""

import codecs
import sys
from collections.abc import Iterable
from functools import partial
from time import monotonic

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from tracker.notation.patterns import pattern
from tracker.session.progress import ProgressBar

PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
PASTE_PATIENCE = 1.0  # Seconds without more of a paste, after which its end marker is given up.
_LONGEST_KEY = 8
# The kitty keyboard protocol and focus reports. After a dropped link they would go on, and send
# the shell sequences that it cannot read.
_UNWANTED_MODE = pattern(r"\x1b\[(?:>[0-9]+u|\?1004h)")


class _Parser(XTermParser):
    """Reads pastes itself. Textual's parser would wait for an end marker for ever."""

    _pasted: str | None = None
    _last_typed = ""
    _deadline = 0.0
    _cut_short = False

    def feed(self, data: str) -> Iterable[Message]:
        if not data:
            yield from super().feed(data)
        # The rest of a paste that a slow link held up is still no keys.
        if self._cut_short and PASTE_END in data.partition(PASTE_START)[0]:
            self._pasted, self._cut_short = "", False
        while data:
            if self._pasted is None:
                typed, data = self._before_paste(data)
                found = super().feed(typed)
                yield from (message for message in found if not isinstance(message, events.Paste))
                continue
            if len(data) > _LONGEST_KEY:  # Single keys must not keep a paste open.
                self._deadline = monotonic() + PASTE_PATIENCE
            self._pasted, ended, data = (self._pasted + data).partition(PASTE_END)
            if ended:
                yield self._end_paste()

    def _before_paste(self, data: str) -> tuple[str, str]:
        """What Textual is to read, and what follows a paste's start, which may span two reads."""
        earlier = self._last_typed
        typed, started, rest = (earlier + data).partition(PASTE_START)
        self._last_typed = "" if started else typed[1 - len(PASTE_START) :]
        if not started:
            return data, ""
        self._pasted, self._deadline = "", monotonic() + PASTE_PATIENCE
        return (typed + PASTE_START + PASTE_END)[len(earlier) :], rest

    def tick(self) -> Iterable[Message]:
        yield from super().tick()
        if self._pasted is not None and monotonic() > self._deadline:
            self._cut_short = True
            yield self._end_paste()

    def _end_paste(self) -> events.Paste:
        text, self._pasted = self._pasted or "", None
        return events.Paste(text)


# Each of Textual's drivers can be imported only on its own system.
if sys.platform == "win32":
    from textual.drivers import win32, windows_driver

    class _Reader(win32.EventMonitor):
        def run(self) -> None:
            parser = _Parser()
            vars(win32).update(XTermParser=lambda debug: parser)
            # Textual's reader stops for good at half an emoji, and would leave the app deaf.
            while not self.exit_event.is_set():
                super().run()
                self.exit_event.wait(0.05)

    class _SystemDriver(windows_driver.WindowsDriver):
        def start_application_mode(self) -> None:
            vars(win32).update(EventMonitor=_Reader)
            super().start_application_mode()

else:
    from textual.drivers import linux_driver

    class _SystemDriver(linux_driver.LinuxDriver):
        def run_input_thread(self) -> None:
            # Line noise is not UTF-8, and Textual's strict decoder would end the app on it.
            lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="ignore")
            vars(linux_driver).update(getincrementaldecoder=lambda _: lenient, XTermParser=_Parser)
            super().run_input_thread()


class Driver(_SystemDriver):
    interrupts_typed = 0  # Counted as they arrive, while the app may be busy.

    def process_message(self, message: Message) -> None:
        if isinstance(message, events.Key) and message.key == "ctrl+c":
            self.interrupts_typed += 1
        super().process_message(message)

    def write(self, data: str) -> None:
        if not _UNWANTED_MODE.fullmatch(data):
            super().write(data)


class FooterBar(ProgressBar):
    """Slow work holds the app's loop up, so this writes to the terminal past it."""

    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self._driver = driver
        self.interrupts_handled = 0
        self.terminating = False
        self.has_stopped_work = False
        self.has_drawn = False

    def draw(self, line: str) -> None:
        self.has_drawn = True
        self._driver.write(f"\x1b[9999;1H\x1b[0m\x1b[2K\x1b[7m {line} \x1b[0m")

    def stop_requested(self) -> bool:
        self.has_stopped_work = self._driver.interrupts_typed > self.interrupts_handled
        return self.has_stopped_work or self.terminating
