"""One line of text being typed."""

import re

from rich.cells import cell_len

from tracker.commands.language import MAX_LINE
from tracker.notation.text import printable
from tracker.ui.toolkit.lines import Line, clip


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, text: str) -> None:
        room = max(0, MAX_LINE + 1 - len(self.text))  # One too many, so that the line is refused.
        self._replace(self.cursor, self.cursor, printable(text[:room]))

    def _replace(self, start: int, end: int, text: str = "") -> None:
        self.text, self.cursor = self.text[:start] + text + self.text[end:], start + len(text)

    def press(self, key: str) -> None:
        at, size = self.cursor, len(self.text)
        word_start = self.text[:at].rstrip(" ").rfind(" ") + 1
        word_end = size - len(re.sub(r"^ *[^ ]*", "", self.text[at:]))
        moves = {"left": at - 1, "right": at + 1, "ctrl+left": word_start, "ctrl+right": word_end}
        moves |= {"home": 0, "ctrl+a": 0, "end": size, "ctrl+e": size}
        cuts = {"backspace": max(0, at - 1), "ctrl+u": 0, "delete": at + 1, "ctrl+k": size}
        cuts |= {"ctrl+w": word_start, "ctrl+backspace": word_start, "ctrl+delete": word_end}
        if len(key) == 1:
            self.insert(key)
        elif key in moves:
            self.cursor = max(0, min(size, moves[key]))
        elif key in cuts:
            self._replace(min(at, cuts[key]), max(at, cuts[key]))

    def line(self, label: str, width: int) -> Line:
        head = f" {clip(label, width * 3 // 5)} › " if label != ":" else " :"
        room = max(1, width - cell_len(head) - 2)
        before = self.text[max(0, self.cursor - room) : self.cursor]
        while cell_len(before) > room:
            before = before[1:]
        under, after = self.text[self.cursor : self.cursor + 1], self.text[self.cursor + 1 :]
        return (head, "key"), (before, "strong"), (under or " ", "cursor"), (after[:room], "strong")
