"""The pages to read: help, the palette, a creature in full, and the journal."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import groupby

from tracker.commands import language
from tracker.commands.registry import Command
from tracker.rules import journal as entries
from tracker.rules.journal import Entry
from tracker.ui.desk import Mode
from tracker.ui.gm import GmDesk
from tracker.ui.lines import Line, paragraphs, plain, rule, wrap
from tracker.ui.modes.command_line import CommandLine
from tracker.ui.modes.editor import Editor
from tracker.ui.modes.picker import STEPS, Choice, Pager, Picker
from tracker.ui.views import journal
from tracker.ui.views.pane import pane

BASICS = (
    "A capital letter selects the creature with that tag, and several in a row mark them all. "
    "A number and Enter is damage to the selection: C7⏎. Esc, ^C or ^G cancels. "
    "On any command, rolled=6,9 gives real dice and force overrides the rules."
)


def command_rows(commands: Sequence[Command], width: int) -> list[Line]:
    rows: list[Line] = []
    for topic, group in groupby(commands, lambda one: one.topic):
        rows += [(), rule(width, topic)]
        for one in group:
            rows += wrap(((f":{one.name} ", "key"), (one.usage, "strong")), width, 4)
            example = f" :{one.example}" if one.example != one.name else ""
            rows += wrap(((f"    {one.about}", ""), (example, "dim")), width, 4)
    return rows


def help_page(desk: GmDesk) -> Pager:
    @cache
    def lines(width: int) -> list[Line]:
        rows = [rule(width, "Keys"), *paragraphs([BASICS], width), ()]
        for name, one in desk.keys.actions.items():
            keys = (f"{desk.keys.label(name, 2):<10}", "key")
            rows += wrap((keys, (f"{one.about}  ", ""), (one.example, "dim")), width, 10)
        return rows + command_rows(language.commands(), width)

    return Pager(desk, lines)


def palette(desk: GmDesk) -> Picker:
    def type_in(name: str) -> None:
        desk.mode = CommandLine(desk, f"{name} ")

    choices = [
        Choice(name, one.about, partial(one.do, desk), desk.keys.label(name))
        for name, one in desk.keys.actions.items()
    ]
    choices += [
        Choice(one.name, one.about, partial(type_in, one.name), ":") for one in language.commands()
    ]
    return Picker(desk, "Keys and commands", "search", choices)


def creature(desk: GmDesk) -> Pager:
    id = desk.targets[0].id

    def lines(width: int) -> list[Line]:
        one = desk.state.creatures.get(id)
        return (
            pane(desk.state, one, width, whole=True) if one else [plain("It has left the table.")]
        )

    return Pager(desk, lines)


class Journal(Mode):
    hints = (("↑↓", "scroll"), ("PgUp", "page"), ("Esc", "close"))
    BATCH = 200

    def __init__(self, desk: GmDesk) -> None:
        self.desk = desk
        self.editor = Editor()
        self.back = 0  # Lines scrolled up from the end.
        self._found: tuple[object, list[Entry]] = (None, [])

    @property
    def wants_text(self) -> bool:
        return bool(self.editor.text)

    def press(self, key: str) -> None:
        if key in STEPS:
            self.back = max(0, self.back - STEPS[key])
        elif key == "enter":
            self.desk.mode = None
        else:
            self.editor.press(key)
            self.back = 0

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip())

    def _read(self, count: int) -> tuple[list[Entry], bool]:
        """The newest entries that fit the search, and whether they are all there are."""
        store, text = self.desk.session.store, self.editor.text.strip()
        if self._found[0] != (text, count, store.revision):
            self._found = (text, count, store.revision), store.search(text, count)
        found = self._found[1]
        return entries.folded(entries.without_turns(found)), len(found) < count

    def page(self, width: int, height: int) -> list[Line]:
        wanted, count = self.back + height - 1, self.BATCH
        if self._found[0] and self.back:
            count = max(count, len(self._found[1]))
        while True:
            found, whole = self._read(count)
            rows = journal.tail(found, width, wanted)
            if whole or len(rows) >= wanted:
                break
            count *= 4
        self.back = max(0, len(rows) - height + 1)
        return [rule(width, "Journal"), *(rows[: height - 1] or [plain("Nothing.", "dim")])]

    def prompt(self, width: int) -> Line:
        return self.editor.line("search", width)
