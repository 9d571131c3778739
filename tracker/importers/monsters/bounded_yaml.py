"""YAML with every value left as text, and with limits on nesting and on what aliases repeat.

A loader would take `1-1` or `no` for something else, and has neither limit.
"""

from collections.abc import Iterator
from typing import Any

import yaml

from tracker.errors import TrackerError
from tracker.importers.reading.record import check_depth

MAX_VALUES = 20_000
MAX_REPEATED = 1_000_000

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def load(text: str, first_line: int) -> Any:
    """`first_line` is where the text starts in its file, for messages."""
    try:
        events = iter(_PARSER(text).get_event, None)
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        return _Builder(events).value(first, 0) if first else None
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        raise TrackerError(
            f"line {line} is not valid YAML: {error.problem}. Text with a colon needs quotes."
        ) from None
    except yaml.YAMLError:
        raise TrackerError("it holds a control character, which YAML forbids.") from None


class _Builder:
    def __init__(self, events: Iterator[Any]) -> None:
        self.events = events
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # With the values and letters in each.
        self.values = self.letters = 0

    def value(self, event: Any, depth: int) -> Any:
        if type(event) is yaml.AliasEvent:
            return self.repeated(str(event.anchor))
        found: Any
        values, letters = self.values, self.letters
        self.values += 1
        if self.values > MAX_VALUES:
            raise TrackerError(f"it has more than {MAX_VALUES:,} values, which is the limit.")
        if type(event) is yaml.ScalarEvent:
            self.letters += len(event.value)
            found = None if not event.style and event.value in ("", "~", "null") else event.value
        else:
            items = self.items(depth + 1)
            found = items if type(event) is yaml.SequenceStartEvent else _mapping(items)
        if event.anchor:
            self.anchors[event.anchor] = found, self.values - values, self.letters - letters
        return found

    def items(self, depth: int) -> list[Any]:
        check_depth(depth)
        found = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            found.append(self.value(event, depth))
        return found

    def repeated(self, anchor: str) -> Any:
        if anchor not in self.anchors:
            raise TrackerError(f"*{anchor[:40]} refers to nothing. Text with a * needs quotes.")
        found, values, letters = self.anchors[anchor]
        self.values += values
        self.letters += letters
        if self.values > MAX_VALUES or self.letters > MAX_REPEATED:
            raise TrackerError(
                f"its aliases expand past the limit of {MAX_VALUES:,} values "
                f"or {MAX_REPEATED:,} characters."
            )
        return found


def _mapping(items: list[Any]) -> dict[str, Any]:
    mapping = dict(zip(map(str, items[::2]), items[1::2], strict=True))
    merged = mapping.pop("<<", None)
    return merged | mapping if isinstance(merged, dict) else mapping
