"""A room, set as readable text."""

from functools import lru_cache

from tracker.model.adventure import Room
from tracker.model.campaign import Campaign
from tracker.ui.toolkit.lines import Line, plain, rule, wrap
from tracker.views.phrases.rooms import contents, progress
from tracker.views.rooms import bullet

WIDEST = 78  # A longer line is hard to read.
_STYLES = {"Creatures": "bad", "Treasure": "good"}


def pane(state: Campaign, room: Room, width: int) -> list[Line]:
    """What is in it now, and then its text."""
    marks = [mark for mark in progress(state, room) if mark != "visited" or room is not state.here]
    rows = [rule(width, room.title, " · ".join(marks))]
    width = min(width, WIDEST)
    for label, text in contents(state, room):
        rows += wrap(((f"{label} ", _STYLES.get(label, "warn")), (text, "")), width)
    return [*rows, *([()] if len(rows) > 1 else []), *_text_rows(room.text, width)]


@lru_cache(maxsize=64)
def _text_rows(markdown: str, width: int) -> tuple[Line, ...]:
    from tracker.content.passages import passages_in

    rows: list[Line] = []
    last = None
    for passage in passages_in(markdown):
        is_close = last and (last.kind == "heading" or passage.kind in ("item", "row", "code"))
        if last and not is_close:
            rows.append(((" │", "effect"),) if passage.quote and last.quote else ())
        usual = "effect" if passage.quote else "title" if passage.kind == "heading" else ""
        line = tuple((s.text, "strong" if s.bold or s.link else usual) for s in passage.spans)
        if passage.quote:
            rows += [((" │", "effect"), *row) for row in wrap(line, width - 2, 0)]
        else:
            rows += wrap(((bullet(passage), "dim"), *line), width, len(bullet(passage)))
        last = passage
    return tuple(rows)


def scrolled(rows: list[Line], top: int, height: int, key: str) -> tuple[list[Line], int]:
    """Its title stays. Gives the rows to show, and the first of the text that they start from."""
    title, *text = rows
    top = max(0, min(top, len(text) - height + 1))
    shown = text[top : top + height - 1]
    if (more := len(text) - top - len(shown)) and shown:
        shown[-1] = plain(f"… {more + 1:,} more lines: {key}", "dim")
    return [title, *shown], top
