"""Writing lines that a terminal shows and does not obey."""

import io
import os
import sys

from tracker.notation.text import printable


def prepare_streams() -> None:
    """A stream that the caller has closed is the null device, and none fails on a letter."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # This takes the closed one's number, which a campaign's file must not get.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def say(*lines: str) -> None:
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))
    sys.stdout.flush()


def complain(message: str) -> int:
    print(printable(message), file=sys.stderr)
    return 1
