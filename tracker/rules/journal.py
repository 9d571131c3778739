"""What happened, in the GM's words and in the players'."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from tracker.rules.values import Value

EntryKind = Literal["event", "turn", "time", "miss", "alert", "note", "heading"]


class Entry(Value, frozen=True):
    """`public` is all that players may read of it; empty makes it a secret.

    A "turn" only says who is up, a "time" that time passes, and a "miss" that an encounter check
    found nothing, so the journal folds them away.
    """

    moment: int
    text: str
    public: str = ""
    kind: EntryKind = "event"
    announced: bool = False  # It stays in view on the players' screens.


def without_turns(entries: Iterable[Entry]) -> list[Entry]:
    return [one for one in entries if one.kind != "turn"]


def for_players(entries: Iterable[Entry]) -> list[Entry]:
    return [Entry(one.moment, one.public, one.public, one.kind) for one in entries if one.public]


def folded(entries: Iterable[Entry]) -> list[Entry]:
    """With each quiet stretch, of checks that found nothing, as one line."""
    found: list[Entry] = []
    for quiet, run in groupby(entries, key=lambda one: one.kind in ("miss", "time")):
        stretch = list(run)
        misses = [one for one in stretch if one.kind == "miss"]
        if not quiet or len(misses) == 1:
            found += stretch
            continue
        lines = list(_merged([one for one in stretch if one.kind == "time"]))
        if misses:
            lines.append(Entry(misses[-1].moment, f"{len(misses):,} checks, nothing.", kind="miss"))
        found += sorted(lines, key=lambda one: one.moment)
    return found


def _merged(steps: list[Entry]) -> Iterator[Entry]:
    for _, run in groupby(steps, key=lambda one: one.text):
        first, *more = run
        text = f"{first.text.rstrip('.')} (×{len(more) + 1})." if more else first.text
        yield Entry(first.moment, text, text, first.kind)
