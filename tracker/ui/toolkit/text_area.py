"""Editing a few paragraphs, on a page of their own."""

import re
from collections.abc import Callable

from rich.cells import cell_len, chop_cells

from tracker.notation.text import printable
from tracker.ui.toolkit.controller import Controller, Mode
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.lines import Line, rule, window


class TextArea(Mode):
    """Esc keeps the text, since undo can take that back and nothing brings back a lost one."""

    hints = (("Esc", "save and close"), ("^X", "close unsaved"), ("↑↓", "move"))

    def __init__(
        self, controller: Controller, title: str, text: str, save: Callable[[str], object]
    ) -> None:
        self.controller = controller
        self.title = title
        self.save = save
        self.lines = [Editor(printable(line.expandtabs(4))) for line in text.split("\n")]
        self.row, self._top = len(self.lines) - 1, 0

    @property
    def wants_text(self) -> bool:
        return True

    def cancelled(self) -> None:
        self.behind = self  # It stays open if the text is refused.
        self.save("\n".join(line.text for line in self.lines))
        self.behind = None

    def press(self, key: str) -> None:
        line, last = self.lines[self.row], len(self.lines) - 1
        if key == "ctrl+x":
            self.controller.mode = None
        elif key in ("up", "down"):
            self.row = max(0, min(last, self.row + (1 if key == "down" else -1)))
            self.lines[self.row].cursor = min(line.cursor, len(self.lines[self.row].text))
        elif key == "enter":
            before, after = line.text[: line.cursor], line.text[line.cursor :]
            self.lines[self.row : self.row + 1] = Editor(before), Editor(after)
            self.row += 1
            self.lines[self.row].cursor = 0
        elif key == "backspace" and self.row and not line.cursor:
            self._join(self.row - 1)
        elif key == "delete" and self.row < last and line.cursor == len(line.text):
            self._join(self.row)
        else:
            line.press(key)

    def _join(self, row: int) -> None:
        line, self.row = self.lines[row], row
        seam = len(line.text)
        line.set(line.text + self.lines.pop(row + 1).text)
        line.cursor = seam

    def paste(self, text: str) -> None:
        for at, part in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n")):
            if at:
                self.press("enter")
            self.lines[self.row].insert(part)

    def page(self, width: int, height: int) -> list[Line]:
        rows: list[Line] = []
        watched = 0
        for number, line in enumerate(self.lines):
            at = line.cursor if number == self.row else -1
            for part in _broken(f"{line.text} ", width - 2):
                if 0 <= at < len(part):
                    watched = len(rows)
                    rows.append(((f" {part[:at]}", ""), (part[at], "cursor"), (part[at + 1 :], "")))
                else:
                    rows.append(((f" {part}", ""),))
                at -= len(part)
        self._top = window(self._top, watched, len(rows), height - 1)
        title = rule(width, self.title, f"line {self.row + 1}")
        return [title, *rows[self._top : self._top + height - 1]]


def _broken(text: str, width: int) -> list[str]:
    """At spaces, with every character kept, so that the cursor has a place."""
    rows = [""]
    for word in re.findall(r"[^ ]* ", text):
        for part in chop_cells(word, width):
            if cell_len(rows[-1] + part) > width:
                rows.append("")
            rows[-1] += part
    return rows
