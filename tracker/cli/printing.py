"""Writing lines that a terminal shows and does not obey."""

import io
import sys

from tracker.rules.text import printable


def forgive_encodings() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def say(*lines: str) -> None:
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))
    sys.stdout.flush()


def complain(message: str) -> int:
    print(printable(message), file=sys.stderr)
    return 1
