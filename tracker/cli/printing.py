"""Writing lines that a terminal shows and does not obey."""

import io
import os
import re
import sys

from tracker import system
from tracker.notation.text import printable


def prepare_streams() -> None:
    """A stream that the caller has closed is the null device, and none fails on a letter."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # This takes the closed one's number, which a campaign's file must not get.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            system.prepare_stream(stream)
            stream.reconfigure(errors="replace")


def say(*lines: str) -> None:
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))
    sys.stdout.flush()


def say_json(document: bytes) -> None:
    """Windows PowerShell's > reads output in an old code page, which only ASCII survives."""
    if system.WINDOWS:
        from json import dumps

        text = re.sub(r"[^\x00-\x7f]+", lambda found: dumps(found[0])[1:-1], document.decode())
        document = text.encode()
    sys.stdout.buffer.write(document + b"\n")


def complain(message: str) -> int:
    print(printable(message), file=sys.stderr)
    return 1
