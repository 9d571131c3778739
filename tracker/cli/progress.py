"""The shell's progress bar."""

import os
import sys

from tracker.session.progress import Progress, ProgressBar


class _OnStandardError(ProgressBar):
    def draw(self, line: str) -> None:
        os.write(sys.stderr.fileno(), f"\r\x1b[K{line}".encode())


def progress_bar() -> Progress:
    """Only a terminal gets one. Print nothing while it is working."""
    return _OnStandardError() if sys.stderr.isatty() else Progress()
