"""Choosing from a list by typing, and reading a long page."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, islice

from msgspec import Struct

from tracker.notation.ranking import NameIndex
from tracker.notation.text import fold
from tracker.ui.toolkit.controller import Controller, Hint, Mode
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.lines import (
    Line,
    at_most,
    fit,
    pad,
    paragraphs,
    plain,
    rule,
    side_by_side,
    window,
)

STEPS = {"down": 1, "up": -1, "tab": 1, "shift+tab": -1, "pagedown": 10, "pageup": -10}
STEPS |= {"ctrl+n": 1, "ctrl+p": -1}
MOST_FOUND = 200
SEARCH_ROWS = 9  # Each letter repaints every result, which a slow link feels.
ROOMY = 120  # From this width, the whole page is used even while letters come.


class Choice(Struct, frozen=True):
    name: str
    about: str
    take: Callable[[], object]
    key: str = ""


def ranked(query: str, choices: Sequence[Choice], index: NameIndex) -> list[Choice]:
    """By how well they fit: in the name, in the description, or loosely in the name."""
    words = [f" {word}" for word in fold(query).split()]
    described = (
        place
        for place, choice in enumerate(choices)
        if all(word in fold(f"{choice.name} {choice.about}") for word in words)
    )
    places = chain(index.close_matches(query), described, index.loose_matches(query))
    return [choices[place] for place in dict.fromkeys(islice(places, MOST_FOUND))]


class Picker(Mode):
    hints: Sequence[Hint] = (("Enter", "choose"), ("↑↓", "move"), ("Esc", "cancel"))

    def __init__(
        self, controller: Controller, title: str, label: str, choices: Sequence[Choice] = ()
    ) -> None:
        self.controller = controller
        self.title = title
        self.label = label
        self.choices = choices
        self.editor = Editor()
        self.index = self._top = 0
        self._is_browsing = False
        self._found: tuple[str, Sequence[Choice]] | None = None

    def search(self, text: str) -> Sequence[Choice]:
        return ranked(text, self.choices, self._names) if text.strip() else self.choices

    @cached_property
    def _names(self) -> NameIndex:
        return NameIndex([choice.name for choice in self.choices])

    def detail(self, choice: Choice, width: int) -> list[Line] | None:
        """Shown beside the list."""
        return None

    @property
    def wants_text(self) -> bool:
        return bool(self.editor.text)

    @property
    def found(self) -> Sequence[Choice]:
        if not self._found or self._found[0] != self.editor.text:
            self._found = self.editor.text, self.search(self.editor.text)
        return self._found[1]

    def press(self, key: str) -> None:
        self._is_browsing = key in (*STEPS, "right")
        if key in STEPS:
            self.index = max(0, min(len(self.found) - 1, self.index + STEPS[key]))
        elif key == "enter":
            self.submit()
        else:
            before = self.editor.text
            self.editor.press(key)
            if self.editor.text != before:
                self.index = 0

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip())
        self.index = 0

    def submit(self) -> None:
        if self.found:
            self.leave(self.found[self.index].take)

    def leave(self, action: Callable[[], object]) -> None:
        """Close, unless the action fails."""
        self.controller.mode = None
        self.controller.attempt(action)
        if self.controller.failed:
            self.controller.mode = self

    def page(self, width: int, height: int) -> list[Line] | None:
        expects_letters = self.editor.text or len(self.found) >= height
        is_short = expects_letters and not self._is_browsing and width < ROOMY
        listed = min(height, SEARCH_ROWS) if is_short else height
        left = max(width * 2 // 5, min(34, width // 2))
        detail = self.detail(self.found[self.index], width - left - 1) if self.found else None
        if detail is None:
            return self.rows(width, listed)
        if is_short:
            detail = at_most(detail, min(height, SEARCH_ROWS + 2), key="→")
        columns = (self.rows(left, listed), left), (at_most(detail, height), width - left - 1)
        return side_by_side(columns, height)

    def rows(self, width: int, height: int) -> list[Line]:
        found = self.found
        self._top = window(self._top, self.index, len(found), height - 1)
        shown = found[self._top : self._top + height - 1]
        longest = max((len(choice.name) for choice in shown), default=0)
        column = max(min(20, width - 12), min(longest, width - 14, 26))
        rows = [rule(width, self.title, "↓ for more" if len(found) > len(shown) else "")]
        for number, choice in enumerate(shown, self._top):
            chosen = number == self.index
            line = (
                ("›" if chosen else " ", "key"),
                (pad(choice.name, column) + " ", "strong" if chosen else ""),
                (f"{choice.key:<10}" if any(other.key for other in shown) else "", "key"),
                (choice.about, "dim"),
            )
            rows.append(fit(line, width, "selected" if chosen else ""))
        return rows if found else [*rows, plain("Nothing fits.", "dim")]

    def outlook(self, width: int) -> list[Line]:
        about = self.found[self.index].about if self.found else ""
        return paragraphs([about], width) if len(about) > width - 30 else []

    def prompt(self, width: int) -> Line:
        return self.editor.line(self.label, width)


class Pager(Mode):
    hints: Sequence[Hint] = (("j/k", "scroll"), ("Space", "page"), ("Esc", "close"))

    def __init__(
        self,
        controller: Controller,
        lines: Callable[[int], Sequence[Line]],
        passes_keys: bool = False,
    ) -> None:
        """A page that opens unasked passes keys on, since they may have been typed ahead."""
        self.controller = controller
        self.passes_keys = passes_keys
        self.lines = lines
        self._top, self._height = 0, 20

    @property
    def wants_text(self) -> bool:
        return not self.passes_keys  # `?` closes it, as it opened it.

    def press(self, key: str) -> None:
        page = self._height - 1
        steps = {"j": 1, "k": -1, "down": 1, "up": -1, " ": page, "pagedown": page}
        steps |= {"pageup": -page, "home": -(10**6), "end": 10**6}
        if key in steps:
            self._top = max(0, self._top + steps[key])
            return
        self.controller.mode = self.behind
        if self.behind:
            return
        if key == ":" or (self.passes_keys and key not in ("q", "enter")):
            self.controller.press(key)

    def page(self, width: int, height: int) -> list[Line]:
        lines, self._height = self.lines(width), height
        self._top = max(0, min(self._top, len(lines) - height))
        return list(lines[self._top : self._top + height])
