"""The list of creatures, in turn order during a fight."""

from functools import lru_cache

from rich.cells import cell_len

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.rules.combat import difficulty
from tracker.rules.creatures import armour
from tracker.ui.gm.selection import Selection
from tracker.ui.toolkit.gauges import pool_bars
from tracker.ui.toolkit.lines import Line, fit, joined, pad, rule, width_of
from tracker.views import summaries
from tracker.views.phrases.creatures import difficulty_text
from tracker.views.phrases.rolls import ac_figure
from tracker.views.summaries import Mark


def title(state: Campaign, width: int, top: int, height: int) -> Line:
    rating = (
        ""
        if state.combat and not state.combat.fresh
        else difficulty_text(state, difficulty.of_table(state))
    )
    count = len(state.order)
    rows = f"{top + 1}-{min(count, top + height)} of {count}" if count > height else ""
    name = "Initiative" if state.combat else "Table"
    return rule(width, name, " · ".join(filter(None, (rows, rating))))


def rows(state: Campaign, selection: Selection, top: int, height: int, width: int) -> list[Line]:
    shown = [state.creatures[id] for id in state.order[top : top + height]]
    hp_width = max((len(_figures(creature)) for creature in shown), default=0)
    longest = max((cell_len(creature.name) for creature in shown), default=0)
    name_width = max(8, min(longest, width - 22 - hp_width, 28))
    acs = {creature.id: armour.armour_class(state, creature) for creature in shown}
    ac_texts = {id: "" if ac is None else ac_figure(state.rules, ac) for id, ac in acs.items()}
    ac_width = max(map(len, ac_texts.values()), default=0)
    spare = width - 9 - name_width - hp_width - ac_width
    bar_width = 12 if spare > 40 else 8 if spare > 26 else 6 if spare > 17 else 5
    current = selection.current(state)
    found: list[Line] = []
    free_rows = height - len(shown)
    for creature in shown:
        active, marked = creature is state.active, creature.id in selection.marks
        style = (
            "dim"
            if creature.dead or creature.benched
            else "party"
            if creature.side != "foe"
            else ""
        )
        score = "" if creature.initiative.score is None else creature.initiative.score
        marks = summaries.marks(state, creature)
        line: Line = (
            ("▶" if active else " ", "key"),
            (creature.tag or "·", "key cursor" if marked else "key"),
            ("*" if marked else "›" if creature is current else " ", "key"),
            (f"{score:>2} " if state.combat or score != "" else "   ", "dim"),
            (pad(creature.name, name_width), "active" if active else style),
            (" ", ""),
            *(((" " * bar_width, ""),) if creature.lair else pool_bars(creature.pools, bar_width)),
            (f" {_figures(creature):>{hp_width}} ", "dim" if creature.dead else "strong"),
        )
        if ac_width:
            is_changed = acs[creature.id] != creature.stats.ac
            line += ((f"{ac_texts[creature.id]:>{ac_width}} ", "effect" if is_changed else "dim"),)
        under = "selected" if marked or creature is current else ""
        lines = _with_marks(line, tuple(marks), width, under, may_wrap=free_rows > 0)
        found += lines
        free_rows -= len(lines) - 1
    return found


@lru_cache(maxsize=512)
def _with_marks(
    line: Line, marks: tuple[Mark, ...], width: int, under: str, may_wrap: bool
) -> tuple[Line, ...]:
    fitting = len(marks)
    while may_wrap and fitting and width_of((*line, *joined(marks[:fitting]))) > width:
        fitting -= 1
    first = fit((*line, *joined(marks[:fitting])), width, under)
    if not marks[fitting:]:
        return (first,)
    # A condition that is cut off gets forgotten.
    return first, fit(((" " * 8, ""), *joined(marks[fitting:], ", ")), width, under)


def _figures(creature: Creature) -> str:
    return "" if creature.lair else f"{creature.hp}/{creature.max_hp}"
