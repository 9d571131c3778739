"""Arranging the GM's screen, from a phone's to a wall's."""

from collections.abc import Callable, Sequence

from tracker.commands.context import Library
from tracker.model.calendar import day_number
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.journal import Entry
from tracker.ui.gm.panes import arrangement, clock, journal, room, roster
from tracker.ui.gm.panes.creature import pane
from tracker.ui.gm.panes.stage import Stage
from tracker.ui.gm.selection import RoomView, Selection
from tracker.ui.toolkit.columns import PANE_WIDTH, list_width
from tracker.ui.toolkit.controller import Mode
from tracker.ui.toolkit.lines import Line, at_most, block, closing_rule, side_by_side, window

TALL_ENOUGH = 30  # For a table at rest. Beyond it, the journal gets the rows.
MOST_NEWS = 8
NOTES = 6  # Rows that are kept for a menu's notes, so that the table stays still as they change.
TALLEST_SELECTION = 14  # Above a room.
SHORTEST_CLOCK = 3


class Layout:
    """It keeps the table that it drew last, so a typed letter redraws none of it."""

    def __init__(
        self,
        selection: Selection,
        room_view: RoomView,
        library: Library,
        key_of: Callable[[str], str],
    ) -> None:
        self.selection = selection
        self.room_view = room_view
        self._library = library
        self._key_to_read_on, self._key_to_view = key_of("read-on"), key_of("view")
        self._top = 0
        self._state: Campaign | None = None
        self._drawn: tuple[object, list[Line]] = (None, [])

    def body(
        self,
        state: Campaign,
        log: Sequence[Entry],
        waiting: Sequence[Line],
        mode: Mode | None,
        welcome: Sequence[Line],
        width: int,
        height: int,
    ) -> list[Line]:
        left, is_tall = list_width(width), height >= TALL_ENOUGH
        beside = width - left - 1 if left < width else width
        notes = mode.notes(beside if is_tall else width) if mode else []
        if notes and not is_tall:
            # The prompt covers the last row.
            shown = at_most(notes, height // 2 - 1)
            log, waiting, notes = (), [*shown, *[()] * max(1, NOTES - len(shown))], []
        waiting = at_most(waiting, height // 2)
        below = max(_journal_rows(state, height), len(waiting) + bool(log))
        above = height - below - 1
        panel = mode.panel(beside, above - len(notes) - bool(notes)) if mode else None
        panel = [*panel, (), *notes] if panel and notes else panel
        key = (
            width,
            above,
            self._watched(state),
            self.selection.chosen,
            self.selection.marks,
            panel,
            self.room_view.gives_way,
            self.room_view.top,
            welcome,
        )
        if state is not self._state or self._drawn[0] != key:
            filled = state.order or panel or state.here
            table = self._table(state, panel, left, width, above) if filled else welcome
            self._state, self._drawn = state, (key, block(table, width, above))
        table, free = self._drawn[1], below - len(waiting)
        lines = [closing_rule(table[-1]), *journal.tail(log, width, free, day_number(state.moment))]
        return [*table, *block(lines, width, free + 1), *waiting]

    def _table(
        self, state: Campaign, panel: list[Line] | None, left: int, width: int, height: int
    ) -> list[Line]:
        focus = arrangement.in_focus(state, self.selection.current(state))
        reading = state.here and not (panel or state.combat or self.room_view.gives_way)
        if left == width and reading:
            rows = self._list(state, width, max(2, height // 3))
            return [*rows, *self._room(state, width, height - len(rows))]
        if left == width:
            kept = min(len(panel), height * 2 // 3) if panel else arrangement.SHORTEST - 1
            rows = self._list(state, width, max(2, height - kept))
            return [*rows, *(panel or arrangement.below(state, focus, width, height - len(rows)))]
        rows = self._list(state, left, height)
        free = height - len(rows)
        if state.combat:
            # The selection goes under the list, and leaves the other side to whoever is up.
            under = focus[1:] if free >= arrangement.SHORTEST else []
            rows += self._under_the_list(state, under[0] if under else None, left, free)
            side = Stage(self._library, self._key_to_view, width - left - 1, height)
            if panel:
                drawn = side.with_panel(state, panel)
            else:
                drawn = side.rows(state, focus[:1] if under else focus, under)
            return side_by_side([(rows, left), (drawn, side.width)], height)
        if free >= SHORTEST_CLOCK:
            time = clock.pane(state, left)[:free]
            rows += [*[()] * (free - len(time)), *time]
        if panel:
            return side_by_side([(rows, left), (panel, width - left - 1)], height)
        columns, rest = [(rows, left)], width - left
        if reading:
            wide = rest - 1 if rest < room.WIDEST + PANE_WIDTH else room.WIDEST
            columns.append((self._room(state, wide, height), wide))
            rest -= wide + 1
        if rest:
            with_clock = free < SHORTEST_CLOCK
            columns += arrangement.beside(state, focus, with_clock, rest, height)
        return side_by_side(columns, height)

    def _under_the_list(
        self, state: Campaign, chosen: Creature | None, width: int, height: int
    ) -> list[Line]:
        rows = pane(state, chosen, width, lone_bar=False) if chosen else []
        due = clock.pane(state, width) if height - len(rows) >= SHORTEST_CLOCK else []
        if state.here and height - len(due) >= TALLEST_SELECTION + NOTES:
            top = block(
                at_most(rows, TALLEST_SELECTION, self._key_to_view), width, TALLEST_SELECTION
            )
            rows = [*top, *self._room(state, width, height - len(due) - len(top))]
        elif state.here and not chosen and height - len(due) >= NOTES:
            rows = self._room(state, width, height - len(due))
        due = due[: max(0, height - len(rows))]
        return [*block(rows, width, height - len(due)), *due]

    def _room(self, state: Campaign, width: int, height: int) -> list[Line]:
        view, rows = self.room_view, room.pane(state, state.rooms[state.room], width)
        view.height = height
        shown, view.top = room.scrolled(rows, view.top, height, self._key_to_read_on)
        return shown

    def _list(self, state: Campaign, width: int, height: int) -> list[Line]:
        self._top = window(self._top, self._watched(state), len(state.order), height - 1)
        return roster.rows(state, self.selection, self._top, height - 1, width)

    def _watched(self, state: Campaign) -> int:
        """The row to keep in view: the turn's when that has just moved, or else the selection's."""
        active = state.active
        if active and self.selection.turn_leads:
            return state.order.index(active.id)
        return self.selection.row(state)


def _journal_rows(state: Campaign, height: int) -> int:
    """A fight and a room's text need the rows more than old news does."""
    if height < 20:
        return 3
    if state.combat or state.here:
        return min(height // 6 + 1, MOST_NEWS)
    return max(height // 4 + 1, height - max(TALL_ENOUGH, len(state.order) + 10))
