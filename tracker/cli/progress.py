"""The shell's progress bar."""

import os
import sys

from tracker import system
from tracker.session.progress import Progress, ProgressBar


class _OnStandardError(ProgressBar):
    _width = 0

    def draw(self, line: str) -> None:
        # Spaces rub the last line out, since a Windows console may not know escape sequences.
        os.write(sys.stderr.fileno(), f"\r{line:<{self._width}}\r".encode())
        self._width = len(line)


def progress_bar() -> Progress:
    """Only a terminal gets one. Print nothing while it is working."""
    return _OnStandardError() if system.is_terminal(sys.stderr) else Progress()
