"""The space beside the list in a fight, which belongs to whoever is up."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from tracker.commands.context import Library
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.ui.gm.panes import party, spellbook
from tracker.ui.gm.panes.arrangement import SHORTEST, one_of_each_foe
from tracker.ui.gm.panes.creature import pane
from tracker.ui.toolkit.lines import Line, at_most, rule, side_by_side

COLUMN = 56  # The narrowest in which a whole stat block reads well.
TALL = 24  # From this height, there is room for the party's figures and for prose.


class Stage(NamedTuple):
    library: Library
    key_to_view: str
    width: int
    height: int

    def rows(self, state: Campaign, focus: list[Creature], elsewhere: list[Creature]) -> list[Line]:
        """The first in `focus` leads. Those `elsewhere` are in view already."""
        library, key, width, height = self
        key = key and f"{focus[0].tag if focus else ''}{key}"
        if width < COLUMN or not focus:
            return _steady([pane(state, one, width, lone_bar=False) for one in focus], height, key)
        glance = self._glance(state)
        count, height = max(1, (width + 1) // (COLUMN + 1)), height - len(glance)
        each = (width + 1) // count - 1
        first, *others = focus
        second = [row for one in others for row in pane(state, one, each, lone_bar=False)]
        space = (height - 1) * count + 1 - min(len(second), height // 3)
        own = at_most(_at_length(state, first, library, each, space), space, key)
        kinds = one_of_each_foe(state, [*focus, *elsewhere])
        foes = (pane(state, foe, each, lone_bar=False) for foe in kinds)
        columns = _flowed(own, chain([second] if second else [], foes), count, each, height)
        widths = [each] * (count - 1) + [width - (each + 1) * (count - 1)]
        return [*side_by_side(list(zip(columns, widths, strict=True)), height), *glance]

    def with_panel(self, state: Campaign, panel: list[Line]) -> list[Line]:
        """The party's figures stay, since they help in choosing an attack."""
        glance = self._glance(state)
        free = self.height - len(panel) - len(glance)
        return [*panel, *[()] * free, *glance] if free >= 0 else panel

    def _glance(self, state: Campaign) -> list[Line]:
        has_room = self.width >= COLUMN and self.height >= TALL
        return party.table(state, self.width, self.height // 3) if has_room else []


def _at_length(
    state: Campaign, creature: Creature, library: Library, width: int, height: int
) -> list[Line]:
    """With its prose and each spell's reminder, as far as there is room."""
    if height >= TALL:
        spells = spellbook.entries(state, creature, library, width)
        own = pane(state, creature, width, whole=True, lone_bar=False, lists_spells=not spells)
        if len(own) + len(spells) <= height:
            return [*own, *_shortened(spells, height - len(own))]
    return pane(state, creature, width, lone_bar=False)


def _steady(drawn: list[list[Line]], height: int, key: str) -> list[Line]:
    """The selection's pane keeps its place as the turn passes, for the eye and for a slow link."""
    if len(drawn) < 2:
        return at_most(drawn[0], height, key) if drawn else []
    top = height - min(len(drawn[1]), max(SHORTEST, height // 3))
    return [*drawn[0][:top], *[()] * (top - len(drawn[0])), *drawn[1]]


def _shortened(entries: list[list[Line]], height: int) -> Iterator[Line]:
    """Where not all fit, the last, which are the weakest, keep only their first rows."""
    spare = height - len(entries)
    for first, *rest in entries:
        spare -= len(rest)
        if rest and spare < 0:
            yield _trailing_off(first)
        else:
            yield from (first, *rest)


def _trailing_off(row: Line) -> Line:
    """It ends on a whole phrase, since part of one could mislead."""
    text, style = row[-1]
    return *row[:-1], (f"{text[: max(0, text.rfind(', '), text.rfind('. ') + 1)]} …", style)


def _flowed(
    first: list[Line], others: Iterable[list[Line]], count: int, width: int, height: int
) -> list[list[Line]]:
    """The first runs on from column to column. Each other stays in one."""
    tops = range(height, len(first), height - 1)
    columns = [first[:height], *([rule(width), *first[top : top + height - 1]] for top in tops)]
    for drawn in others:
        if len(columns) < count:
            columns.append(at_most(drawn, height))
        elif (free := height - len(shortest := min(columns, key=len))) >= SHORTEST:
            shortest += at_most(drawn, free)
        else:
            break
    return [*columns, *([] for _ in range(count - len(columns)))]
