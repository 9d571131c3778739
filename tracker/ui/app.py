"""Wiring between Textual and a desk. Every key goes to the desk at once, in the order typed."""

import asyncio
import codecs
from collections.abc import Callable
from functools import partial
from time import monotonic

from textual import events
from textual.app import App, ComposeResult
from textual.drivers import linux_driver

from tracker.storage import faults
from tracker.ui.canvas import Canvas
from tracker.ui.desk import Desk
from tracker.ui.lines import Line, fit, halves, plain, width_of
from tracker.ui.views.layout import list_width

POLL_SECONDS = 0.11  # Shorter costs an idle screen more; longer makes it follow others late.


class TrackerApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = "Screen { overflow: hidden; layout: horizontal; } Canvas { width: 1fr; }"

    def __init__(self, desk: Desk) -> None:
        super().__init__(ansi_color=True)
        self.desk = desk
        # Textual repaints a row from its widget's left edge. With two, a pane spares the list.
        self.left, self.right = Canvas(), Canvas()
        self._cut = 0
        self._stale = True
        self._working = False

    def compose(self) -> ComposeResult:
        self._divide(self.size.width)
        yield from (self.left, self.right)

    def on_mount(self) -> None:
        self._poll()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            for key in _keys(event):
                self._hand_over(partial(self.desk.press, key))
                if self.desk.chore:
                    await self._wait_for_chore()
        elif isinstance(event, events.Paste):
            self._hand_over(partial(self.desk.paste, event.text))
        else:
            await super().on_event(event)
            self._stale |= isinstance(event, events.Resize)

    def on_idle(self) -> None:
        # Only now, so that a burst of keys is painted once.
        if self._stale and not self.desk.closed:
            self._guarded(self._paint)
        if self._stale and not self.desk.closed:  # That failed, so there is a message to show.
            self._paint()

    async def _wait_for_chore(self) -> None:
        """Keys queue up behind this, and nothing else touches the desk until it is done."""
        *rows, footer = self.desk.frame(*self.size)
        self._working, began = True, monotonic()
        work = asyncio.ensure_future(asyncio.to_thread(self._guarded, self.desk.do_chore))
        while not (await asyncio.wait([work], timeout=0.25))[0]:
            status = plain(f"Reading… {monotonic() - began:.0f} s")
            self._show([*rows, fit(status, width_of(footer), "notice")])
        self._working = False

    def _paint(self) -> None:
        self._show(self.desk.frame(*self.size))
        self._stale = False

    def _divide(self, width: int) -> None:
        cut = min(list_width(width), width * 2 // 3)
        if cut != self._cut:
            self._cut = self.left.styles.width = cut

    def _show(self, frame: list[Line]) -> None:
        self._divide(width_of(frame[0]) if frame else 0)
        rows = [halves(line, self._cut) for line in frame]
        self.left.show([row[0] for row in rows], self.desk.palette)
        self.right.show([row[1] for row in rows], self.desk.palette)

    def _hand_over(self, action: Callable[[], object]) -> None:
        if not self.desk.closed:
            self._guarded(action)
        self.desk, self._stale = self.desk.successor or self.desk, True
        if self.desk.closed:
            self.exit()
        self.check_idle()

    def _guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Exception:  # A fault of ours must not end the evening.
            self.desk.fail(faults.record())

    def _poll(self) -> None:
        # The loop's own timer costs a fraction of Textual's, which counts on an idle screen.
        asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll)
        if not (self.desk.closed or self._working) and self.desk.poll():
            self._stale = True
            self.check_idle()


def _keys(event: events.Key) -> list[str]:
    """A letter typed soon after Esc arrives merged with it, and is taken apart again."""
    if event.key.startswith("alt+"):
        rest = event.key.removeprefix("alt+")
        letter = rest[-1].upper() if len(rest) == len("shift+a") and "shift+" in rest else rest
        return ["escape", event.character if event.is_printable and event.character else letter]
    if event.is_printable and event.character and not event.key.startswith("ctrl+"):
        return [event.character]
    # Enter, typed before the app was up, has been turned into a line feed.
    return [{"ctrl+j": "enter", "ctrl+h": "backspace"}.get(event.key, event.key)]


def run(desk: Desk) -> int:
    # Line noise is not UTF-8, and Textual's strict decoder would end the app on it.
    forgiving = partial(codecs.getincrementaldecoder("utf-8"), errors="ignore")
    setattr(linux_driver, "getincrementaldecoder", lambda _: forgiving)  # noqa: B010
    app = TrackerApp(desk)
    try:
        app.run(mouse=False)
    finally:
        app.desk.put_away()
    return 1 if app.return_code is None else app.return_code
