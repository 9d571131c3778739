"""The pages to read: help, the palette, a creature in full, and the journal."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain, groupby

from tracker.commands import registry
from tracker.commands.registry import Command
from tracker.model.journal import Entry
from tracker.notation.text import fold
from tracker.rules.creatures.classes import SLOT
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.modes import uses
from tracker.ui.gm.panes import journal, spellbook
from tracker.ui.gm.panes.creature import pane
from tracker.ui.toolkit.command_line import CommandLine
from tracker.ui.toolkit.controller import Mode
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.lines import Line, paragraphs, plain, rule, titled, wrap
from tracker.ui.toolkit.picker import STEPS, Choice, Pager, Picker
from tracker.views import journal as entries
from tracker.views import lookups

MOST_TOPICS = 40
BASICS = (
    "A capital letter selects the creature with that tag, and several in a row mark them all. "
    "A number and Enter is damage to the selection: C7⏎. Esc, ^C or ^G cancels. "
    "On any command, rolled=6,9 gives real dice and force overrides the rules. "
    "After a key's refusal, ^F does."
)


def _command_rows(commands: Sequence[Command], width: int) -> list[Line]:
    rows: list[Line] = []
    for topic, group in groupby(commands, lambda command: command.topic):
        rows += [(), rule(width, topic)]
        for command in group:
            rows += wrap(((f":{command.name} ", "key"), (command.usage, "strong")), width, 4)
            example = f" :{command.example}" if command.example != command.name else ""
            rows += wrap(((f"    {command.about}", ""), (example, "dim")), width, 4)
    return rows


def help_page(gm: GmController) -> Pager:
    @cache
    def lines(width: int) -> list[Line]:
        rows = [rule(width, "Keys"), *paragraphs([BASICS], width), ()]
        for name, binding in gm.keys.bindings.items():
            keys = (f"{gm.keys.label(name, 2):<10}", "key")
            rows += wrap((keys, (f"{binding.about}  ", ""), (binding.example, "dim")), width, 10)
        return rows + _command_rows(registry.commands(), width)

    return Pager(gm, lines)


class Palette(Picker):
    """With something typed, it also finds what can be looked up, and shows it beside the list."""

    def __init__(self, gm: GmController, choices: list[Choice]) -> None:
        super().__init__(gm, "Do or look up", "command, spell, condition or monster", choices)
        self.gm = gm
        self._pages: dict[Choice, lookups.Topic] = {}
        self._is_prepared = False

    def prepare(self) -> None:
        if not self._is_prepared:
            self._is_prepared = True
            self.gm.topics.bring_up_to_date(self.gm.state.rules, self.gm.session.library.bestiary)

    def search(self, text: str) -> Sequence[Choice]:
        if not text.strip():
            return self.choices
        self.prepare()
        self._pages = {
            Choice(topic.name, topic.kind, partial(self._read, topic)): topic
            for topic in self.gm.topics.search(text, MOST_TOPICS)
        }
        # What the GM can do comes before what can be read, unless that has the very name.
        found = [*super().search(text), *self._pages]
        return sorted(found, key=lambda choice: fold(choice.name) != fold(text))

    def _rows(self, topic: lookups.Topic, width: int) -> list[Line]:
        return titled(topic.lines(), width)

    def _read(self, topic: lookups.Topic) -> None:
        self.gm.mode = Pager(self.gm, cache(partial(self._rows, topic)))

    def detail(self, choice: Choice, width: int) -> list[Line] | None:
        return self._rows(self._pages[choice], width) if choice in self._pages else None


def palette(gm: GmController) -> Picker:
    def type_in(name: str) -> None:
        gm.mode = CommandLine(gm, f"{name} ")

    choices = [
        Choice(name, binding.about, partial(binding.do, gm), gm.keys.label(name))
        for name, binding in gm.keys.bindings.items()
    ]
    choices += [
        Choice(command.name, command.about, partial(type_in, command.name), ":")
        for command in registry.commands()
    ]
    choices += [
        Choice(use.name, f"{user.name} uses it", partial(use.take, gm), gm.keys.label("use"))
        for user in gm.state.in_order
        if user.stats.classes and not user.dead
        for use in uses.uses_of(gm, user, by_name=True)
        if not use.name.startswith(SLOT)
    ]
    return Palette(gm, choices)


def creature(gm: GmController) -> Pager:
    id = gm.targets[0].id

    def lines(width: int) -> list[Line]:
        found = gm.state.creatures.get(id)
        if not found:
            return [plain("It has left the table.")]
        spells = spellbook.entries(gm.state, found, gm.session.library, width)
        return [*pane(gm.state, found, width, whole=True), *chain.from_iterable(spells)]

    return Pager(gm, lines)


class Journal(Mode):
    hints = (("↑↓", "scroll"), ("PgUp", "page"), ("Esc", "close"))
    BATCH = 200

    def __init__(self, gm: GmController) -> None:
        self.gm = gm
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
            self.gm.mode = None
        else:
            self.editor.press(key)
            self.back = 0

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip())

    def _read(self, count: int) -> tuple[list[Entry], bool]:
        """The newest entries that fit the search, and whether they are all there are."""
        store, text = self.gm.session.store, self.editor.text.strip()
        if self._found[0] != (text, count, self.gm.version):
            self._found = (text, count, self.gm.version), store.search(text, count)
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
