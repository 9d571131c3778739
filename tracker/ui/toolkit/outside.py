"""Handing the terminal to the user's own editor."""

from collections.abc import Callable
from pathlib import Path

from tracker import system
from tracker.errors import TrackerError
from tracker.ui.toolkit.controller import Controller, Mode


class OutsideEditor(Mode):
    """The app sees that this mode is open, leaves the screen, and calls `run`."""

    def __init__(self, controller: Controller, text: str, done: Callable[[str], object]) -> None:
        self.controller = controller
        self.text = text
        self.done = done

    def press(self, key: str) -> None:
        self.controller.mode = None

    def run(self) -> None:
        import subprocess
        from tempfile import TemporaryDirectory

        from tracker.storage.user_files import read_text

        self.controller.mode = None
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "room.md")
            path.write_text(self.text, "utf-8")
            line = f"{system.editor()} {system.shell_word(str(path))}"
            if status := subprocess.run(line, shell=True, check=False).returncode:
                raise TrackerError(
                    f"The editor, {system.editor()}, ended with status {status}, so nothing "
                    "has changed. EDITOR names the one to use."
                )
            text = read_text(path)
        self.done(text.replace("\r\n", "\n"))
