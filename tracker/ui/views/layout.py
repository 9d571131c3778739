"""Arranging the GM's screen, from a phone's to a wall's."""

from collections.abc import Iterable, Sequence
from itertools import chain

from tracker.rules import difficulty
from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature
from tracker.rules.journal import Entry
from tracker.ui.desk import Mode
from tracker.ui.lines import Line, at_most, block, closing_rule, side_by_side, window
from tracker.ui.selection import Selection
from tracker.ui.views import clock, journal, roster
from tracker.ui.views.pane import pane

TWO_COLUMNS = 76
PANE_WIDTH = 34
SHORTEST_PANE = 4
TALL_ENOUGH = 34  # For the panes. Beyond it, the journal gets the rows.


class Layout:
    """It keeps what it has drawn of one state, so a typed letter redraws none of it."""

    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self._top = 0
        self._state: Campaign | None = None
        self._rating = ""
        self._panes: dict[tuple[int, int], list[Line]] = {}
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
        if state is not self._state:
            self._state, self._panes, self._drawn = state, {}, (None, [])
            self._rating = (
                "" if state.combat and not state.combat.fresh else difficulty.of_table(state)
            )
        waiting = at_most(waiting, height // 2)
        spare = height - max(TALL_ENOUGH, len(state.order) + 10)
        below = max(4, height // 4 + 1, len(waiting) + 1, spare)
        above = height - below - 1
        left = width if width < TWO_COLUMNS else max(47, min(62, width * 2 // 5))
        panel = mode.panel(width - left - 1 if left < width else width, above) if mode else None
        key = width, above, self.selection.chosen, self.selection.marks, panel
        if self._drawn[0] != key:
            table = (
                self._table(state, panel, left, width, above) if state.order or panel else welcome
            )
            self._drawn = key, block(table, width, above)
        lines = [closing_rule(self._drawn[1][-1]), *journal.tail(log, width, below - len(waiting))]
        return [
            *self._drawn[1],
            *block(lines, width, below + 1 - len(waiting)),
            *block(waiting, width, len(waiting)),
        ]

    def _table(
        self, state: Campaign, panel: list[Line] | None, left: int, width: int, height: int
    ) -> list[Line]:
        if left == width:
            wanted = min(len(panel), height * 2 // 3) if panel else SHORTEST_PANE - 1
            rows = self._list(state, width, max(2, min(len(state.order) + 1, height - wanted)))
            room = height - len(rows)
            rest = panel or self._stack(self._focus(state, width), [clock.pane(state, width)], room)
            return [*rows, *rest]
        rows, time = self._list(state, left, height), clock.pane(state, left)
        room = height - len(rows)
        rows += [*[()] * (room - len(time)), *time[:room]] if room >= 3 else []
        if panel:
            return side_by_side([(rows, left), (panel, width - left - 1)], height)
        count = max(1, (width - left) // (PANE_WIDTH + 1))
        each = (width - left) // count - 1
        party = [one for one in state.creatures.values() if one.pc]
        party.sort(key=lambda one: (one.benched, one.id))
        columns, shown = self._party_columns(state, party, count - 1, each, height)
        first = width - left - 1 - (each + 1) * len(columns)
        focus = self._focus(state, first, shown) or self._focus(state, first)
        extras = [clock.pane(state, first)] if room < 3 and not state.combat else []
        placed = {one.id for one in (*shown, *self._in_focus(state))}
        others = [one for one in party if one.id not in placed]
        more = chain(extras, (self._pane(state, one, first) for one in others))
        panes = [(self._stack(focus, more, height), first), *((one, each) for one in columns)]
        return side_by_side([(rows, left), *panes], height)

    def _list(self, state: Campaign, width: int, height: int) -> list[Line]:
        self._top = window(self._top, self._watched(state), len(state.order), height - 1)
        title = roster.title(state, width, self._top, height - 1, self._rating)
        return [title, *roster.rows(state, self.selection, self._top, height - 1, width)]

    def _watched(self, state: Campaign) -> int:
        """The row to keep in view: the turn's when that has just moved, or else the selection's."""
        active = state.active
        if active and self.selection.turn_leads:
            return state.order.index(active.id)
        return self.selection.row(state)

    def _pane(self, state: Campaign, creature: Creature, width: int) -> list[Line]:
        if (creature.id, width) not in self._panes:
            self._panes[creature.id, width] = pane(state, creature, width)
        return self._panes[creature.id, width]

    def _in_focus(self, state: Campaign) -> list[Creature]:
        both = filter(None, (state.active, self.selection.current(state)))
        return list({one.id: one for one in both}.values())

    def _focus(
        self, state: Campaign, width: int, shown: Sequence[Creature] = ()
    ) -> list[list[Line]]:
        return [self._pane(state, one, width) for one in self._in_focus(state) if one not in shown]

    def _party_columns(
        self, state: Campaign, party: list[Creature], count: int, width: int, height: int
    ) -> tuple[list[list[Line]], list[Creature]]:
        """Each character keeps one place, whatever happens to the others."""
        count = min(count, len(party))
        if not count:
            return [], []
        deep = min(-(-len(party) // count), max(1, height // (SHORTEST_PANE + 1)))
        shown, size = party[: count * deep], height // deep
        panes = [block(self._pane(state, one, width), width, size) for one in shown]
        return [[row for one in panes[n::count] for row in one] for n in range(count)], shown

    @staticmethod
    def _stack(needed: list[list[Line]], extras: Iterable[list[Line]], height: int) -> list[Line]:
        """The needed panes share the height, and the others get what is left."""
        if len(needed) == 2:
            first = max(height - len(needed[1]), height - max(SHORTEST_PANE, height // 3))
            needed = [needed[0][: max(2, first)], needed[1]]
        rows = [row for one in needed for row in one]
        waiting = iter(extras)
        while height - len(rows) >= SHORTEST_PANE - 1 and (extra := next(waiting, None)):
            rows += extra
        return rows[:height]
