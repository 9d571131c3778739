"""The journal as a document to hand round."""

from collections.abc import Iterable, Iterator, Sequence

from tracker.model.calendar import Calendar, day_number, time_of_day
from tracker.model.journal import Entry
from tracker.notation.patterns import pattern

# Whatever could start emphasis, a link, code, HTML, an entity, a table, maths or an autolink.
_MARKUP = pattern(r"[\\`*_\[\]<>&|~#$@]|(?<=[a-zA-Z]):(?=//)|(?<=[wW]{3})\.")


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def lines(title: str, calendar: Calendar, entries: Iterable[Entry]) -> Iterator[str]:
    yield f"# {_text(title)}"
    day = None
    for entry in entries:
        if entry.begins_evening:
            day = None
            yield from ("", f"# {_text(entry.text)}")
            continue
        if day_number(entry.moment) != day:
            day = day_number(entry.moment)
            yield from ("", f"## {_text(calendar.date(entry.moment))}", "")
        mark = {"heading": "**", "note": "*"}.get(entry.kind, "")
        first, *more = (f"{mark}{_text(part)}{mark}" for part in entry.text.split("\n"))
        yield f"- {time_of_day(entry.moment)} {first}"
        yield from (line for paragraph in more for line in ("", f"  {paragraph}"))


def recap_lines(title: str, recap: Sequence[str]) -> Iterator[str]:
    yield from (f"# {_text(title)}", "", f"## {_text(recap[0])}", "")
    yield from (f"- {_text(line)}" for line in recap[1:])
