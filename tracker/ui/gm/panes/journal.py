"""Journal entries as lines."""

from collections.abc import Sequence

from tracker.model.calendar import day_number, time_of_day
from tracker.model.journal import Entry
from tracker.ui.toolkit.lines import Line, wrap

_STYLES = {"alert": "warn", "heading": "title", "note": "effect", "miss": "dim", "time": "dim"}


def tail(entries: Sequence[Entry], width: int, height: int, today: int = 0) -> list[Line]:
    """The last lines of these entries. Those that are not from `today` say their day."""
    rows: list[Line] = []
    for entry in reversed(entries):
        if len(rows) >= height:
            break
        day = f"day {day_number(entry.moment)} " if day_number(entry.moment) != today else ""
        stamp = f"{day}{time_of_day(entry.moment)} "
        rows[:0] = wrap(
            ((stamp, "dim"), (entry.text, _STYLES.get(entry.kind, ""))), width, len(stamp)
        )
    return rows[max(0, len(rows) - height) :]
