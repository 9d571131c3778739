"""Wiring between Textual and a controller, which gets every key at once, in the order typed."""

import asyncio
import signal
from collections.abc import Callable
from functools import partial

from rich.console import RenderableType
from textual import events
from textual.app import App, ComposeResult
from textual.screen import Screen

from tracker import system
from tracker.errors import TrackerError
from tracker.storage import faults
from tracker.ui.toolkit import terminal
from tracker.ui.toolkit.canvas import Canvas
from tracker.ui.toolkit.controller import Controller
from tracker.ui.toolkit.lines import Line, block, paragraphs
from tracker.ui.toolkit.outside import OutsideEditor

POLL_SECONDS = 0.11  # Shorter costs an idle screen more; longer makes it follow others late.
BUSY_POLL_SECONDS = 0.02
# A terminal that another program has left in the kitty protocol sends these as keys of their own.
_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta", "lock")

_BY_WORD = {f"alt+{key}": f"ctrl+{key}" for key in ("left", "right", "backspace", "delete")}


class _BareScreen(Screen[None], inherit_css=False):
    DEFAULT_CSS = "_BareScreen { overflow: hidden; background: ansi_default; }"


# Textual's own style sheets are for widgets that are never shown, and are slow to read.
class TrackerApp(App[None], inherit_bindings=False, inherit_css=False):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    DEFAULT_CSS = "TrackerApp { background: ansi_default; color: ansi_default; }"

    def __init__(self, controller: Controller) -> None:
        super().__init__(driver_class=terminal.Driver, ansi_color=True)
        self.controller = controller
        self.canvas = Canvas(self._write)
        self.fault = ""  # What ended the app, if a fault did.
        self._bar: terminal.FooterBar | None = None
        self._stale = True

    def get_default_screen(self) -> Screen[None]:
        return _BareScreen(id="_default")

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        if isinstance(self._driver, terminal.Driver):
            self._bar = terminal.FooterBar(self._driver)
            self.controller.show_progress_on(self._bar)
            for number in system.ENDING_SIGNALS:
                signal.signal(number, partial(self._terminate, asyncio.get_running_loop()))
        self._poll()

    def _terminate(self, loop: asyncio.AbstractEventLoop, number: int, frame: object) -> None:
        """Leave as on `q`, so that the terminal is put back as it was."""
        if self._bar:
            self._bar.terminating = True
        loop.call_soon_threadsafe(partial(self.exit, return_code=128 + number))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            if not self._is_dropped(event):
                for key in _keys(event):
                    self._press(key)
        elif isinstance(event, events.Paste):
            self._hand_over(partial(self.controller.paste, event.text))
        else:
            await super().on_event(event)
            self._stale |= isinstance(event, events.Resize)

    def _is_dropped(self, event: events.Key) -> bool:
        """As in a shell, the Ctrl-C that stops work also drops the keys typed ahead of it."""
        if not self._bar:
            return False
        dropped = self._bar.has_stopped_work
        if event.key == "ctrl+c":
            self._bar.interrupts_handled += 1
            self._bar.has_stopped_work = False
        return dropped

    def _press(self, key: str) -> None:
        if key != "ctrl+z" or self.controller.is_bound(key):
            self._hand_over(partial(self.controller.press, key))
        elif system.has_job_control():
            self.action_suspend_process()

    def on_idle(self) -> None:
        # Only now, so that a burst of keys is painted once.
        if self._stale and not self.controller.is_closing:
            self._stale = False
            self.canvas.show(self._frame(), self.controller.palette)
            if self._bar and self._bar.has_drawn:
                self._bar.has_drawn = False
                self.refresh()

    def _frame(self) -> list[Line]:
        for _ in range(2):  # The second has the message of the first one's fault.
            try:
                return self.controller.frame(*self.size)
            except Exception as error:
                self._report(error)
        lines = paragraphs(
            [*self.controller.message, "Keys still work: u undoes, q quits."], self.size[0]
        )
        return block(lines, *self.size)

    def _write(self, data: str) -> None:
        if self._driver and self.is_running:
            self._driver.write(data)
            self._driver.flush()

    def _hand_over(self, action: Callable[[], object]) -> None:
        if not self.controller.is_closing:
            self._guarded(action)
        if isinstance(self.controller.mode, OutsideEditor):
            self._guarded(partial(self._edit_outside, self.controller.mode))
        if self.controller.successor:
            self.controller = self.controller.successor
            if self._bar:
                self.controller.show_progress_on(self._bar)
        if self.controller.is_closing:
            self.exit()
        self._stale = True
        self.check_idle()

    def _edit_outside(self, editor: OutsideEditor) -> None:
        with self.suspend():  # It would not give the screen back after an error.
            self._guarded(editor.run)
        self.refresh()

    def _guarded(self, action: Callable[[], object]) -> object:
        try:
            return action()
        except Exception as error:  # A fault of ours must not end the evening.
            self._report(error)
            return True

    def _report(self, error: Exception) -> None:
        self.controller.fail(
            str(error) if isinstance(error, TrackerError) else faults.record(error)
        )

    def _poll(self) -> None:
        wait = BUSY_POLL_SECONDS if self.controller.is_busy else POLL_SECONDS
        # The loop's own timer costs a fraction of Textual's, which counts on an idle screen.
        asyncio.get_running_loop().call_later(wait, self._poll)
        if not self.controller.is_closing and self._guarded(self.controller.poll):
            self._stale = True
            self.check_idle()

    # Textual would print a traceback with every local variable, the GM's secrets among them.
    def _handle_exception(self, error: Exception) -> None:
        self.fault = faults.record(error)
        self.panic()

    def panic(self, *renderables: RenderableType) -> None:
        self.fault = self.fault or "The terminal could not be read. What you had is saved."
        super().panic()


def _keys(event: events.Key) -> list[str]:
    """A letter typed soon after Esc arrives merged with it, and is taken apart again."""
    if "_" in event.key and event.key.rpartition("_")[2] in _MODIFIERS:
        return []
    if event.key in _BY_WORD:
        return [_BY_WORD[event.key]]
    if event.key.startswith("alt+"):
        rest = event.key.removeprefix("alt+")
        letter = rest[-1].upper() if len(rest) == len("shift+a") and "shift+" in rest else rest
        return ["escape", event.character if event.is_printable and event.character else letter]
    if event.is_printable and event.character and not event.key.startswith("ctrl+"):
        return [event.character]
    # Enter, typed before the app was up, has been turned into a line feed.
    return [{"ctrl+j": "enter", "ctrl+h": "backspace"}.get(event.key, event.key)]


def run(controller: Controller) -> int:
    app = TrackerApp(controller)
    try:
        app.run(mouse=False)
    finally:
        app.controller.close()
    if app.fault:
        raise TrackerError(app.fault)
    return 1 if app.return_code is None else app.return_code
