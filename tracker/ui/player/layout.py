"""The players' screen, drawn from the players' view and nothing else."""

from rich.cells import cell_len

from tracker.ui.toolkit.columns import PANE_WIDTH, TWO_COLUMNS
from tracker.ui.toolkit.gauges import pool_bars, pool_rows, use_rows
from tracker.ui.toolkit.lines import (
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
from tracker.views import summaries
from tracker.views.players import PlayersView, Seen

_HEALTH = {"unhurt": "good", "hurt": "", "bloodied": "warn", "near death": "bad"}


def body(view: PlayersView, due: str, scroll: int, width: int, height: int) -> list[Line]:
    me = None if view.own is None else view.creatures[view.own]
    heard = _heard(view, width, max(1, height // 4))
    below = [*heard, *([fit(plain(f"{due}: press s."), width, "notice")] if due else [])]
    above = max(1, height - len(below) - 2)
    party = [seen for seen in view.creatures if seen.figures]
    party.sort(key=lambda seen: seen is not me)
    if width < TWO_COLUMNS:
        own = _pane(view, me, width)[: above // 3] if me and me.figures else []
        rows = block([*_list(view, scroll, width, above - len(own)), *own], width, above)
    else:
        left = max(46, min(70, width - PANE_WIDTH * 2))
        panes = [row for seen in party[:above] for row in _pane(view, seen, width - left - 1)]
        rows = side_by_side(
            [(_list(view, scroll, left, above), left), (panes, width - left - 1)], above
        )
    return block([*rows, closing_rule(rows[-1]), *below, _turn(view, width)], width, height)


def in_full(view: PlayersView, width: int) -> list[Line]:
    """What the main screen has to cut short, the newest first."""
    rows = [rule(width, "Said and rolled")]
    for text in reversed(view.heard or ("Nothing yet.",)):
        rows += [row for part in _parts(text) for row in (*wrap(((part, ""),), width, 0), ())]
    if view.effects:
        rows += [rule(width, "Your effects"), *_effects(view, width)]
    return rows


def _parts(text: str) -> list[str]:
    return [part for part in text.splitlines() if part.strip()]


def _heard(view: PlayersView, width: int, height: int) -> list[Line]:
    """A long speech shows its beginning."""
    newest = paragraphs(_parts(view.heard[-1]), width) if view.heard else []
    if len(newest) > height:
        return [*newest[: height - 1], plain("… v shows it all", "dim")]
    return paragraphs((part for text in view.heard for part in _parts(text)), width)[-height:]


def _effects(view: PlayersView, width: int) -> list[Line]:
    lines = (
        ((f"{each.name} ", "effect"), (each.about, "dim")) for each in view.effects if each.about
    )
    return [row for line in lines for row in wrap(line, width)]


def _turn(view: PlayersView, width: int) -> Line:
    if view.active is None:
        return ()
    now = "Your turn" if view.active == view.own else f"{view.creatures[view.active].name} is up"
    then = "" if view.next is None else f" Next: {view.creatures[view.next].name}."
    return fit(plain(f"{now}.{then}"), width, "notice" if view.active == view.own else "strong")


def _list(view: PlayersView, scroll: int, width: int, height: int) -> list[Line]:
    count = len(view.creatures)
    top = window(0, view.active or 0, count, height - 1)
    top = max(0, min(top + scroll, count - height + 1))
    shown = view.creatures[top : top + height - 1]
    column = min(max((cell_len(seen.name) for seen in shown), default=0), width - 24)
    rows = [rule(width, "Initiative" if view.round else "Table")]
    for number, seen in enumerate(shown, top):
        active, own = number == view.active, seen.figures
        style = "dim" if seen.status == "dead" else "party" if own else ""
        health: Line = ((f"{seen.health} ", _HEALTH.get(seen.health, "dim")),)
        if own:
            health = (*pool_bars(own.pools, 6), (f" {own.hp}/{own.max_hp} ", "strong"))
        mark = "▶ " if active else "› " if number == view.next else "  "
        name = (pad(seen.name, column), "active" if active else style)
        rows.append(((mark, "key"), name, (" ", ""), *health, *joined(summaries.seen_marks(seen))))
    return rows if count else [*rows, plain("Nobody is here yet.", "dim")]


def _pane(view: PlayersView, seen: Seen, width: int) -> list[Line]:
    own, marks = seen.figures, summaries.seen_marks(seen)
    assert own
    is_own = view.own is not None and seen is view.creatures[view.own]
    facts = {"AC": own.ac_text or None, "initiative": own.initiative}
    detail = " · ".join(f"{name} {value}" for name, value in facts.items() if value is not None)
    return [
        rule(width, seen.name, detail),
        *pool_rows(own.pools, width),
        *(wrap(joined(marks, "  "), width) if marks else ()),
        *use_rows(own.hit_dice, own.features, width),
        *(_effects(view, width) if is_own else ()),
    ]
