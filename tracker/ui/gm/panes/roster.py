"""The list of creatures, in turn order during a fight."""

from typing import NamedTuple

from rich.cells import cell_len

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.rules.combat import difficulty
from tracker.rules.creatures import armour, held
from tracker.ui.gm.selection import Selection
from tracker.ui.toolkit.gauges import pool_bars
from tracker.ui.toolkit.lines import Line, fit, joined, pad, rule, width_of
from tracker.views import summaries
from tracker.views.phrases.creatures import difficulty_text
from tracker.views.phrases.rolls import ac_figure
from tracker.views.summaries import Mark

_LEAD = 7  # Cells for the turn, the tag, the selection and initiative, and after the name.


def _title(state: Campaign, columns: "_Columns", top: int, height: int) -> Line:
    rating = (
        ""
        if state.combat and not state.combat.fresh
        else difficulty_text(state, difficulty.of_table(state))
    )
    count = len(state.order)
    rows = f"{top + 1}-{min(count, top + height)} of {count}" if count > height else ""
    name = "Initiative" if state.combat else "Table"
    *words, _ = line = rule(columns.whole, name, " · ".join(filter(None, (rows, rating))))
    heading = f" HP {'AC':>{columns.ac}} "
    start = _LEAD + columns.name + columns.bar + columns.hp - 2
    gap, rest = start - width_of(words), columns.whole - start - len(heading)
    if not columns.ac or min(gap, rest) < 1:
        return line
    return *words, ("─" * gap, "rule"), (heading, "dim"), ("─" * rest, "rule")


class _Columns(NamedTuple):
    whole: int
    name: int
    bar: int
    hp: int
    ac: int


class _Look(NamedTuple):
    """All that a row shows besides the creature itself."""

    columns: _Columns
    ac: int | None
    active: bool
    marked: bool
    current: bool
    may_wrap: bool


def rows(state: Campaign, selection: Selection, top: int, height: int, width: int) -> list[Line]:
    """Its title, and so many creatures from `top` on."""
    shown = [state.creatures[id] for id in state.order[top : top + height]]
    acs = [armour.armour_class(state, creature) for creature in shown]
    columns = _columns(state, shown, acs, width)
    current, active = selection.current(state), state.active
    found = [_title(state, columns, top, height)]
    free_rows = height - len(shown)
    for creature, ac in zip(shown, acs, strict=True):
        marked = creature.id in selection.marks
        look = _Look(columns, ac, creature is active, marked, creature is current, free_rows > 0)
        known: dict[object, list[Line]] = held.derived(state.rules, creature).memo
        key = look, summaries.basis_of_marks(state, creature)
        if key not in known:
            known[key] = _row(state, creature, look)
        found += known[key]
        free_rows -= len(known[key]) - 1
    return found


def _columns(state: Campaign, shown: list[Creature], acs: list[int | None], width: int) -> _Columns:
    hp = max((len(_figures(creature)) for creature in shown), default=0)
    longest = max((cell_len(creature.name) for creature in shown), default=0)
    name = max(8, min(longest, width - 22 - hp, 28))
    ac = max((len(ac_figure(state.rules, ac)) for ac in set(acs) if ac is not None), default=0)
    spare = width - 9 - name - hp - ac
    bar = 12 if spare > 40 else 8 if spare > 26 else 6 if spare > 17 else 5
    return _Columns(width, name, bar, hp, ac)


def _row(state: Campaign, creature: Creature, look: _Look) -> list[Line]:
    columns, is_out = look.columns, creature.dead or creature.benched
    style = "dim" if is_out else "party" if creature.side != "foe" else ""
    score = "" if creature.initiative.score is None else creature.initiative.score
    bars = ((" " * columns.bar, ""),) if creature.lair else pool_bars(creature.pools, columns.bar)
    line: Line = (
        ("▶" if look.active else " ", "key"),
        (creature.tag or "·", "key cursor" if look.marked else "key"),
        ("*" if look.marked else "›" if look.current else " ", "key"),
        (f"{score:>2} ", "dim"),
        (pad(creature.name, columns.name), "active" if look.active else style),
        (" ", ""),
        *bars,
        (f" {_figures(creature):>{columns.hp}} ", "dim" if creature.dead else "strong"),
    )
    if columns.ac:
        ac = "" if look.ac is None else ac_figure(state.rules, look.ac)
        line += ((f"{ac:>{columns.ac}} ", "dim" if look.ac == creature.stats.ac else "effect"),)
    marks = summaries.marks(state, creature)
    return _with_marks(line, marks, look)


def _with_marks(line: Line, marks: list[Mark], look: _Look) -> list[Line]:
    width, under = look.columns.whole, "selected" if look.marked or look.current else ""
    fitting = len(marks)
    while look.may_wrap and fitting and width_of((*line, *joined(marks[:fitting]))) > width:
        fitting -= 1
    first = fit((*line, *joined(marks[:fitting])), width, under)
    if not marks[fitting:]:
        return [first]
    # A condition that is cut off gets forgotten.
    return [first, fit(((" " * 8, ""), *joined(marks[fitting:], ", ")), width, under)]


def _figures(creature: Creature) -> str:
    return "" if creature.lair else f"{creature.hp}/{creature.max_hp}"
