"""A few commands, each on one key, with the outcome of the highlighted one in view."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.commands.session import Preview
from tracker.ui.campaign_desk import CampaignDesk
from tracker.ui.desk import Hint, Mode
from tracker.ui.lines import Line, at_most, fit, paragraphs, rule, window

MOVES = {"j": 1, "down": 1, "tab": 1, "k": -1, "up": -1, "shift+tab": -1}


class Option(Struct, frozen=True):
    key: str
    label: str
    command: str
    detail: str = ""
    opens: Mode | None = None  # In place of running the command.


def numbered(items: Sequence[tuple[str, str, str]]) -> list[Option]:
    return [Option(str(n) if n < 10 else "", *item) for n, item in enumerate(items, 1)]


class Menu(Mode):
    hints: Sequence[Hint] = (("Enter", "choose"), ("j/k", "move"), ("Esc", "cancel"))

    def __init__(self, desk: CampaignDesk, title: str, options: Sequence[Option]) -> None:
        self.desk = desk
        self.title = title
        self.options = options
        self.seen = desk.state
        self.index = self._top = 0
        self._previews: dict[tuple[str, int], Preview] = {}

    def press(self, key: str) -> None:
        keyed = [n for n, option in enumerate(self.options) if option.key == key]
        if keyed or key == "enter":
            self.index = keyed[0] if keyed else self.index
            self.choose(self.options[self.index])
        elif key in MOVES:
            self.index = (self.index + MOVES[key]) % len(self.options)
        elif key == "q":
            self.desk.mode = None

    def choose(self, option: Option) -> None:
        self.desk.mode = option.opens
        if not option.opens:
            self.desk.run(option.command, self.seen)

    def preview(self, command: str) -> Preview:
        key = command, self.desk.session.store.revision
        if key not in self._previews:
            self._previews[key] = self.desk.session.preview(command) if command else Preview(())
        return self._previews[key]

    def rows(self, width: int, height: int) -> list[Line]:
        self._top = window(self._top, self.index, len(self.options), height - 1)
        count = len(self.options)
        rows = [rule(width, self.title, f"{self.index + 1} of {count}" * (count >= height))]
        for number, one in list(enumerate(self.options))[self._top : self._top + height - 1]:
            chosen = number == self.index
            line = (
                (f"{'›' if chosen else ' '}{one.key or ' '} ", "key"),
                (f"{one.label} ", "strong" if chosen else ""),
                (one.detail, "dim"),
            )
            rows.append(fit(line, width, "selected" if chosen else ""))
        return rows

    def outcome(self, width: int) -> list[Line]:
        preview = self.preview(self.options[self.index].command)
        return paragraphs(preview.lines[:100], width, "good" if preview.ok else "warn")

    def panel(self, width: int, height: int) -> list[Line] | None:
        rows = self.rows(width, height)
        return (
            at_most([*rows, (), *self.outcome(width)], height) if len(rows) < height - 2 else rows
        )
