"""Choosing, reading and editing rooms, and the recap."""

from collections.abc import Sequence
from functools import partial

from tracker.commands import rooms
from tracker.commands.context import Context
from tracker.commands.requests import Request
from tracker.errors import TrackerError
from tracker.model.adventure import in_reading_order
from tracker.model.intents.adventure import EnterRoom
from tracker.notation.text import fold
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.panes.room import pane
from tracker.ui.toolkit.command_line import CommandLine
from tracker.ui.toolkit.controller import Mode
from tracker.ui.toolkit.lines import Line, at_most, rule, side_by_side, wrap
from tracker.ui.toolkit.menu import Menu, Option, numbered
from tracker.ui.toolkit.outside import OutsideEditor
from tracker.ui.toolkit.picker import MOST_FOUND, Choice, Pager, Picker
from tracker.ui.toolkit.text_area import TextArea
from tracker.views.phrases.rooms import handles, progress, trap_text

_LIST_WIDTH = 42  # Enough for a name, and "cleared looted".


class Rooms(Picker):
    """Enter goes to a room, or opens a note."""

    def __init__(self, gm: GmController) -> None:
        state, typed = gm.state, handles(gm.state)
        if not state.rooms:
            raise TrackerError(rooms.NO_ROOMS)
        self.gm = gm
        self._by_id: dict[int, Choice] = {}
        for id, room in sorted(in_reading_order(state.rooms), key=lambda at: not at[1].key):
            marks = progress(state, room)
            about = " ".join(marks[1:] or marks) if room.key else "note"
            take = partial(self._take, id, typed.get(id, ""))
            self._by_id[id] = Choice(f"{typed.get(id, '')} {room.name}".strip(), about, take)
        self._ids = {choice: id for id, choice in self._by_id.items()}
        super().__init__(gm, "Rooms", "key, name or words", list(self._by_id.values()))
        self.index = list(self._by_id).index(state.room) if state.here else 0

    def _take(self, id: int, handle: str) -> None:
        if handle:
            self.gm.run(Request(EnterRoom(id), f"room {handle}"))
        else:
            self.gm.mode = page(self.gm, id)

    def search(self, text: str) -> Sequence[Choice]:
        words, state = fold(text.strip()), self.gm.state
        if not words:
            return self.choices
        best = rooms.fitting(state, words, notes=True)
        named = (id for id, choice in self._by_id.items() if words in fold(choice.name))
        # A number that is no room's key must not lead to a room that only mentions it.
        is_a_key = any(map(str.isdigit, words))
        texts = (
            () if is_a_key else (i for i, room in state.rooms.items() if words in fold(room.text))
        )
        ids = dict.fromkeys([*best, *(named if best or not is_a_key else ()), *texts])
        return [self._by_id[id] for id in ids if id in self._by_id][:MOST_FOUND]

    def detail(self, choice: Choice, width: int) -> list[Line]:
        room = self.gm.state.rooms.get(self._ids[choice])
        return pane(self.gm.state, room, width) if room else []

    def page(self, width: int, height: int) -> list[Line] | None:
        if width < 2 * _LIST_WIDTH - 8 or not self.found:
            return self.rows(width, height)
        right = width - _LIST_WIDTH - 1
        detail = at_most(self.detail(self.found[self.index], right), height)
        return side_by_side(
            [(self.rows(_LIST_WIDTH, height), _LIST_WIDTH), (detail, right)], height
        )


def page(gm: GmController, id: int) -> Pager:
    def lines(width: int) -> list[Line]:
        return pane(gm.state, gm.state.rooms[id], width) if id in gm.state.rooms else []

    return Pager(gm, lines)


def trap(gm: GmController) -> Mode | None:
    """With several, it asks which."""
    traps = rooms.here(gm.state).traps
    if len(traps) < 2:
        gm.run(gm.read("trap", gm.targets, ""))
        return None
    items = [
        (trap_text(t), gm.read("trap", gm.targets, str(n)), "") for n, t in enumerate(traps, 1)
    ]
    return Menu(gm, f"Trap, at {gm.names(gm.ids())}", numbered(items))


def menu(gm: GmController) -> Menu:
    from tracker.importers.adventures.notes import source_of

    state, id = gm.state, gm.state.room
    options = [
        Option("n", "a new room", None, opens=_text_area(gm, 0, "## ", "## ")),
        Option("l", "load an adventure", None, opens=CommandLine(gm, "load ")),
    ]
    if not state.here:
        return Menu(gm, "Rooms", options)
    source = source_of(state.here)
    outside = OutsideEditor(gm, source, partial(_back_from_outside, gm, id, source))
    own = [
        Option("v", "read all of it", None, opens=page(gm, id)),
        Option("d", "deploy its creatures", gm.session.read_for((), "deploy")),
        Option("c", "change its creatures", None, opens=CommandLine(gm, "stock ")),
        Option("e", "edit it here", None, opens=_text_area(gm, id, source, source)),
        Option("o", "edit it in your own editor", None, opens=outside),
        Option("x", "leave the rooms", Request(EnterRoom(0), "room off")),
    ]
    if state.here.in_doubt and not state.here.creatures:
        line = CommandLine(gm, f"stock {', '.join(state.here.in_doubt)}")
        own.insert(1, Option("p", "take those who are perhaps here", None, opens=line))
    return Menu(gm, state.here.title, [*own, *options])


def _save(gm: GmController, id: int, source: str, text: str) -> None:
    if text.strip() != source.strip():
        intent = rooms.written(Context(gm.state, gm.session.library), id, text)
        gm.run(Request(intent, "describe" if id else "dig"))


def _text_area(gm: GmController, id: int, source: str, text: str) -> TextArea:
    title = "The room, in Markdown" if id else "A new room, in Markdown: ## 9. Old well"
    return TextArea(gm, title, text, partial(_save, gm, id, source))


def _back_from_outside(gm: GmController, id: int, source: str, text: str) -> None:
    """Text that is refused is not lost: it opens here, to be put right."""
    gm.mode = _text_area(gm, id, source, text)
    gm.attempt(lambda: _save(gm, id, source, text))
    if not gm.failed:
        gm.mode = None


def recap(gm: GmController) -> Pager:
    from tracker.session.evenings import last_evening

    title, *parts = last_evening(gm.session.store)

    def lines(width: int) -> list[Line]:
        rows = [rule(width, "Recap", title)]
        for label, _, text in (part.partition(": ") for part in parts):
            rows += wrap(((f"{label:<13}", "key"), (text, "")), width, 13)
        return rows

    return Pager(gm, lines)
