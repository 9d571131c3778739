"""The players' screen, drawn from the players' view and nothing else."""

from rich.cells import cell_len

from tracker.rules import glance
from tracker.rules.players import PlayersView, Seen
from tracker.ui.lines import (
    Line,
    block,
    closing_rule,
    fit,
    joined,
    pad,
    paragraphs,
    plain,
    rule,
    side_by_side,
    window,
    wrap,
)
from tracker.ui.views.layout import TWO_COLUMNS
from tracker.ui.views.pane import pool_rows, use_rows
from tracker.ui.views.panes import PANE_WIDTH
from tracker.ui.views.roster import pool_bars

_HEALTH = {"unhurt": "good", "hurt": "", "bloodied": "warn", "near death": "bad"}


def body(view: PlayersView, me: int | None, scroll: int, width: int, height: int) -> list[Line]:
    heard = paragraphs(view.heard, width)[-max(1, height // 4) :]
    above = height - len(heard) - 2
    party = [one for one in view.creatures if one.figures]
    party.sort(key=lambda one: me is None or one is not view.creatures[me])
    if width < TWO_COLUMNS:
        own = _pane(party[0], width)[: above // 3] if me is not None else []
        rows = block([*_list(view, scroll, width, above - len(own)), *own], width, above)
    else:
        left = max(46, min(70, width - PANE_WIDTH * 2))
        panes = [row for one in party[:above] for row in _pane(one, width - left - 1)]
        rows = side_by_side(
            [(_list(view, scroll, left, above), left), (panes, width - left - 1)], above
        )
    return block([*rows, closing_rule(rows[-1]), *heard, _turn(view, me, width)], width, height)


def _turn(view: PlayersView, me: int | None, width: int) -> Line:
    if view.active is None:
        return ()
    now = "Your turn" if view.active == me else f"{view.creatures[view.active].name} is up"
    then = "" if view.next is None else f" Next: {view.creatures[view.next].name}."
    return fit(plain(f"{now}.{then}"), width, "notice" if view.active == me else "strong")


def _list(view: PlayersView, scroll: int, width: int, height: int) -> list[Line]:
    count = len(view.creatures)
    top = window(0, view.active or 0, count, height - 1)
    top = max(0, min(top + scroll, count - height + 1))
    shown = view.creatures[top : top + height - 1]
    column = min(max((cell_len(one.name) for one in shown), default=0), width - 24)
    rows = [rule(width, "Initiative" if view.round else "Table")]
    for number, one in enumerate(shown, top):
        active, own = number == view.active, one.figures
        style = "dim" if one.status == "dead" else "party" if own else ""
        health: Line = ((f"{one.health} ", _HEALTH.get(one.health, "dim")),)
        if own:
            health = (*pool_bars(own.pools, 6), (f" {own.hp}/{own.max_hp} ", "strong"))
        mark = "▶ " if active else "› " if number == view.next else "  "
        name = (pad(one.name, column), "active" if active else style)
        rows.append(((mark, "key"), name, (" ", ""), *health, *joined(glance.seen_marks(one))))
    return rows if count else [*rows, plain("Nobody is here yet.", "dim")]


def _pane(one: Seen, width: int) -> list[Line]:
    own, marks = one.figures, glance.seen_marks(one)
    assert own
    facts = {"AC": own.ac, "initiative": own.initiative}
    detail = " · ".join(f"{name} {value}" for name, value in facts.items() if value is not None)
    return [
        rule(width, one.name, detail),
        *pool_rows(own.pools, width),
        *(wrap(joined(marks, "  "), width) if marks else ()),
        *use_rows(own.hit_dice, own.features, width),
    ]
