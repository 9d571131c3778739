"""The list of creatures, in turn order during a fight."""

from collections.abc import Sequence

from rich.cells import cell_len

from tracker.rules import difficulty, glance
from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature, Pool
from tracker.ui.lines import Line, bar, fit, joined, pad, rule, width_of
from tracker.ui.selection import Selection


def health_style(hp: int, maximum: int) -> str:
    return "bad" if 4 * hp < maximum else "warn" if 2 * hp < maximum else "good"


def pool_bars(pools: Sequence[Pool], width: int) -> Line:
    """One bar, with the pool that is lost last on the left."""
    total, line, left = sum(pool.max for pool in pools), list[tuple[str, str]](), width
    sized = [pool for pool in reversed(pools) if pool.max] or [pools[-1]]
    for number, pool in enumerate(sized, 1):
        after = len(sized) - number
        share = max(1, min(left - after, round(width * pool.max / (total or 1)))) if after else left
        style = health_style(pool.hp, pool.max) if number == 1 else "reserve"
        line += bar(pool.hp, pool.max, share, style)
        left -= share
    return tuple(line)


def title(state: Campaign, width: int, top: int, height: int) -> Line:
    rating = "" if state.combat and not state.combat.fresh else difficulty.of_table(state)
    count = len(state.order)
    rows = f"{top + 1}-{min(count, top + height)} of {count}" if count > height else ""
    name = "Initiative" if state.combat else "Table"
    return rule(width, name, " · ".join(filter(None, (rows, rating))))


def rows(state: Campaign, selection: Selection, top: int, height: int, width: int) -> list[Line]:
    shown = [state.creatures[id] for id in state.order[top : top + height]]
    hp_width = max((len(_figures(one)) for one in shown), default=0)
    longest = max((cell_len(one.name) for one in shown), default=0)
    name_width = max(8, min(longest, width - 22 - hp_width, 28))
    spare = width - 9 - name_width - hp_width
    bar_width = 12 if spare > 40 else 8 if spare > 26 else 6 if spare > 17 else 5
    current, found = selection.current(state), []
    free_rows = height - len(shown)
    for one in shown:
        active, marked = one is state.active, one.id in selection.marks
        style = "dim" if one.dead or one.benched else "party" if one.pc or one.ally else ""
        score = "" if one.initiative is None else one.initiative
        marks = glance.marks(state, one)
        line: Line = (
            ("▶" if active else " ", "key"),
            (one.tag or "·", "key cursor" if marked else "key"),
            ("*" if marked else "›" if one is current else " ", "key"),
            (f"{score:>2} " if state.combat or score != "" else "   ", "dim"),
            (pad(one.name, name_width), "active" if active else style),
            (" ", ""),
            *(((" " * bar_width, ""),) if one.lair else pool_bars(one.pools, bar_width)),
            (f" {_figures(one):>{hp_width}} ", "dim" if one.dead else "strong"),
        )
        under = "selected" if marked or one is current else ""
        fitting = len(marks)
        while free_rows and fitting and width_of((*line, *joined(marks[:fitting]))) > width:
            fitting -= 1
        found.append(fit((*line, *joined(marks[:fitting])), width, under))
        if marks[fitting:]:  # A condition that is cut off gets forgotten.
            found.append(fit(((" " * 8, ""), *joined(marks[fitting:], ", ")), width, under))
            free_rows -= 1
    return found


def _figures(creature: Creature) -> str:
    return "" if creature.lair else f"{creature.hp}/{creature.max_hp}"
