"""Showing how far slow work has come, and letting the user stop it."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from tracker import system
from tracker.errors import TrackerError

PATIENCE = 0.4  # Seconds before work counts as slow.
REDRAW = 0.1
BAR_WIDTH = 24


class Stopped(TrackerError):
    def __init__(self) -> None:
        super().__init__("Stopped, and nothing has changed.")


class Progress:
    """This one shows nothing. Each kind of screen has a subclass that does."""

    def __init__(self) -> None:
        self._fraction: float | None = None
        self._may_stop = False

    def report(self, fraction: float) -> None:
        self._fraction = fraction

    @contextmanager
    def working(self) -> Iterator[None]:
        yield

    @contextmanager
    def stoppable(self) -> Iterator[None]:
        """Work that can be dropped at any point, since it has changed nothing yet."""
        self._may_stop = True
        try:
            yield
        finally:
            self._may_stop = False


class ProgressBar(Progress):
    """Drawn from a timer's signal, so quick work pays for no thread and slow work for no checks."""

    def draw(self, line: str) -> None:
        """An empty line takes the bar away."""
        raise NotImplementedError

    def stop_requested(self) -> bool:
        return False

    @contextmanager
    def working(self) -> Iterator[None]:
        began, drawn, self._fraction = monotonic(), False, None

        def tick() -> None:
            nonlocal drawn
            if self._may_stop and self.stop_requested():
                self._may_stop = False
                raise KeyboardInterrupt
            drawn = True
            self.draw(self._line(monotonic() - began))

        try:
            with system.ticking(tick, PATIENCE, REDRAW):
                yield
        except KeyboardInterrupt:
            if self.stop_requested():
                raise Stopped from None
            raise
        finally:
            if drawn:
                self.draw("")

    def _line(self, seconds: float) -> str:
        if self._fraction is None:  # Its length is unknown, so a block goes round and round.
            filled, share = " " * (int(seconds / REDRAW) % (BAR_WIDTH - 2)) + "###", ""
        else:
            filled, share = "#" * round(self._fraction * BAR_WIDTH), f" {self._fraction:.0%}"
        return f"[{filled:<{BAR_WIDTH}}]{share} {int(seconds)} s. Ctrl-C stops it."
