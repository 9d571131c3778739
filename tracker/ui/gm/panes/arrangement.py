"""Which creatures' panes are shown, and where."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.ui.gm.panes import clock
from tracker.ui.gm.panes.creature import pane
from tracker.ui.toolkit.columns import PANE_WIDTH
from tracker.ui.toolkit.lines import Line, block

SHORTEST = 4
TALLEST = 12  # Of those that stand in a grid.
Column = tuple[list[Line], int]


def in_focus(state: Campaign, selected: Creature | None) -> list[Creature]:
    return list(
        {creature.id: creature for creature in (state.active, selected) if creature}.values()
    )


def one_of_each_foe(state: Campaign, shown: list[Creature]) -> Iterator[Creature]:
    """The kinds that are not in view yet. The list has the rest's own figures."""
    kinds = {creature.kind for creature in shown}
    for creature in state.in_order:
        if not (creature.pc or creature.dead or creature.kind in kinds):
            kinds.add(creature.kind)
            yield creature


def below(state: Campaign, focus: list[Creature], width: int, height: int) -> list[Line]:
    """Under the list on a narrow screen. Its rows have the bars, so one pool needs no second."""
    drawn = [pane(state, creature, width, lone_bar=False) for creature in focus]
    return _stacked(drawn[: 1 + (height >= 2 * SHORTEST - 2)], [clock.pane(state, width)], height)


def beside(
    state: Campaign, focus: list[Creature], with_clock: bool, width: int, height: int
) -> list[Column]:
    """A column for whoever is in focus, and then a grid of the party."""
    count = max(1, width // (PANE_WIDTH + 1))
    each = width // count - 1
    party = sorted((c for c in state.creatures.values() if c.pc), key=lambda c: (c.benched, c.id))
    alone = len(party) == len(state.order) <= count * (height // (SHORTEST + 1))
    if alone and count > 1 and not with_clock:
        *grid, (last, _) = _grid(state, party, count, each, height)[0]
        return [*grid, (last, width - 1 - (each + 1) * len(grid))]
    grid, shown = _grid(state, party, count - 1, each, height)
    placed = {creature.id for creature in shown}
    needed = [creature for creature in focus if creature.id not in placed]
    first = width - 1 - (each + 1) * len(grid)
    placed |= {creature.id for creature in focus}
    foes = one_of_each_foe(state, focus)
    others = (
        pane(state, creature, first) for creature in chain(party, foes) if creature.id not in placed
    )
    drawn = [pane(state, creature, first) for creature in needed]
    extras = chain([clock.pane(state, first)] if with_clock else [], others)
    return [(_stacked(drawn, extras, height), first), *grid]


def _grid(
    state: Campaign, party: list[Creature], count: int, width: int, height: int
) -> tuple[list[Column], list[Creature]]:
    """Each character keeps one place, whatever happens to the others."""
    count = min(count, len(party))
    if not count:
        return [], []
    deep = min(-(-len(party) // count), max(1, height // (SHORTEST + 1)))
    shown, size = party[: count * deep], min(height // deep, TALLEST) if deep > 1 else height
    cells = [block(pane(state, creature, width), width, size) for creature in shown]
    return [([row for cell in cells[n::count] for row in cell], width) for n in range(count)], shown


def _stacked(needed: Sequence[list[Line]], extras: Iterable[list[Line]], height: int) -> list[Line]:
    """The needed panes share the height, and the others get what is left."""
    if len(needed) == 2:
        first = max(height - len(needed[1]), height - max(SHORTEST - 1, height // 3))
        needed = [needed[0][: max(2, first)], needed[1]]
    rows = [row for drawn in needed for row in drawn]
    waiting = iter(extras)
    while height - len(rows) >= SHORTEST - 1 and (extra := next(waiting, None)):
        rows += extra
    return rows[:height]
