"""Showing that a slow call is still at work."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count


@contextmanager
def counting_seconds(label: str) -> Iterator[None]:
    """After a second, and only on a terminal. Print nothing inside it."""
    if not sys.stderr.isatty():
        yield
        return
    from threading import Event, Thread

    done = Event()

    def tick() -> None:
        for second in count(1):
            finished = done.wait(1)
            if second > 1 or not finished:
                text = "" if finished else f"{label}... {second} s"
                print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
            if finished:
                return

    ticker = Thread(target=tick)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
