"""The journal as it is read: without its routine lines, or as players may read it."""

from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

from tracker.model.journal import Entry, Fact


def without_turns(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.kind != "turn"]


def for_players(entries: Iterable[Entry]) -> list[Entry]:
    """An evening in which nothing was done in the open is left out, heading and all."""
    known = [e for e in entries if e.public or any(fact.public for fact in e.facts)]
    return [
        Entry(entry.moment, entry.public, entry.public, entry.kind, facts=_of_evening(entry))
        for entry, following in zip_longest(known, known[1:])
        if entry.public and not _begins_an_empty_evening(entry, following)
    ]


def _begins_an_empty_evening(entry: Entry, following: Entry | None) -> bool:
    return entry.begins_evening and (not following or following.begins_evening)


def _of_evening(entry: Entry) -> tuple[Fact, ...]:
    """Other facts may be secrets."""
    return entry.facts if entry.begins_evening else ()


def folded(entries: Iterable[Entry]) -> list[Entry]:
    """With each quiet stretch, of checks that found nothing, as one line."""
    found: list[Entry] = []
    for quiet, run in groupby(entries, key=lambda entry: entry.kind in ("miss", "time")):
        stretch = list(run)
        misses = [entry for entry in stretch if entry.kind == "miss"]
        if not quiet or len(misses) == 1:
            found += stretch
            continue
        lines = list(_merged([entry for entry in stretch if entry.kind == "time"]))
        if misses:
            lines.append(Entry(misses[-1].moment, f"{len(misses):,} checks, nothing.", kind="miss"))
        found += sorted(lines, key=lambda entry: entry.moment)
    return found


def _merged(steps: list[Entry]) -> Iterator[Entry]:
    for _, run in groupby(steps, key=lambda entry: entry.text):
        first, *more = run
        text = f"{first.text.rstrip('.')} (×{len(more) + 1})." if more else first.text
        yield Entry(first.moment, text, text, first.kind)
