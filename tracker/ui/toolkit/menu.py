"""A few requests, each on one key, with the outcome of the highlighted one in view."""

from collections.abc import Sequence

from msgspec import Struct
from rich.cells import cell_len

from tracker.commands.requests import Request
from tracker.errors import TrackerError
from tracker.session.session import Preview
from tracker.ui.toolkit import overriding
from tracker.ui.toolkit.campaign_controller import CampaignController
from tracker.ui.toolkit.controller import Hint, Mode
from tracker.ui.toolkit.lines import Line, at_most, fit, paragraphs, rule, whole_words, window

MOVES = {"j": 1, "down": 1, "tab": 1, "k": -1, "up": -1, "shift+tab": -1}


class Option(Struct, frozen=True):
    key: str
    label: str
    request: Request | str | None
    detail: str = ""
    opens: Mode | None = None  # In place of a request.


def numbered(items: Sequence[tuple[str, Request | None, str]]) -> list[Option]:
    return [Option(str(n) if n < 10 else "", *item) for n, item in enumerate(items, 1)]


class Menu(Mode):
    hints: Sequence[Hint] = (("Enter", "choose"), ("j/k", "move"), ("Esc", "cancel"))

    def __init__(
        self, controller: CampaignController, title: str, options: Sequence[Option]
    ) -> None:
        self.controller = controller
        self.title = title
        self.options = options
        self.seen = controller.state
        self.index = self._top = 0
        self._stray = ""  # The last key, if it named no row.
        self._previews: dict[object, Preview] = {}

    def press(self, key: str) -> None:
        keyed = [n for n, option in enumerate(self.options) if option.key == key]
        stray, self._stray = self._stray, ""
        if stray and key == "enter":  # It ends something that was typed, and is no choice.
            label = self.options[self.index].label.rstrip(".")
            raise TrackerError(f"No row has the key {stray}. Enter again chooses {label}.")
        if keyed or key == "enter":
            self.index = keyed[0] if keyed else self.index
            self.choose(self.options[self.index])
        elif key in MOVES:
            self.index = (self.index + MOVES[key]) % len(self.options)
        elif key == "q":
            self.controller.mode = None
        elif len(key) == 1 and key.isalnum():
            self._stray = key
            raise TrackerError(f"No row has the key {key}.")

    def choose(self, option: Option) -> None:
        self.controller.mode = option.opens
        if option.request:
            self.controller.run(option.request, self.seen)

    def preview(self) -> Preview:
        request, key = self.options[self.index].request, (self.index, self.controller.version)
        if key not in self._previews:
            self._previews[key] = (
                self.controller.session.preview(request) if request else Preview(())
            )
        return self._previews[key]

    def rows(self, width: int, height: int) -> list[Line]:
        self._top = window(self._top, self.index, len(self.options), height - 1)
        count = len(self.options)
        rows = [rule(width, self.title, f"{self.index + 1} of {count}" if count >= height else "")]
        for number, option in list(enumerate(self.options))[self._top : self._top + height - 1]:
            chosen = number == self.index
            line = (
                (f"{'›' if chosen else ' '}{option.key or ' '} ", "key"),
                (f"{option.label} ", "strong" if chosen else ""),
                (whole_words(option.detail, width - cell_len(option.label) - 4), "dim"),
            )
            rows.append(fit(line, width, "selected" if chosen else ""))
        return rows

    def outcome(self, width: int) -> list[Line]:
        preview = self.preview()
        if not preview.ok:
            return paragraphs(overriding.foreseen(preview.lines), width, "warn")
        return paragraphs(preview.lines[:100], width, "good")

    def panel(self, width: int, height: int) -> list[Line] | None:
        rows = self.rows(width, height)
        return (
            at_most([*rows, (), *self.outcome(width)], height) if len(rows) < height - 2 else rows
        )
