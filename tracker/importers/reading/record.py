"""One record of a user's file, with values taken however they were typed."""

import re
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from tracker.errors import TrackerError
from tracker.notation.text import quoted, tidy

MAX_DEPTH = 30

_BLANK = ("", "-", "--", "n/a", "na", "none", "null")
_DASHES = re.compile("[−–—‐‑]")
_NUMBER = re.compile(
    r"(?P<sign>[+-]?) ?(?P<digits>[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?:[.,]00?)?"
    r"(?:\*|,? ?[(\[].*| ?hp|,? (?!or |to )[a-z]{2}.*)?"
)


def plain_dashes(text: str) -> str:
    return text if text.isascii() else _DASHES.sub("-", text)


def is_blank(text: str) -> bool:
    return plain_dashes(text).lower() in _BLANK


def whole(value: object, what: str) -> int | None:
    """The number in `15`, `"+3"` or `"12 (15 with mage armor)"`; None for a blank."""
    if value is None or type(value) is int:
        return value
    text = plain_dashes(tidy(normalize("NFKC", str(value)))).lower()
    if found := _NUMBER.fullmatch(text):
        return int(found["sign"] + found["digits"].replace(",", ""))
    if is_blank(text):
        return None
    raise TrackerError(f"{what} is {quoted(str(value))}, which is not a whole number.")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise TrackerError(f"it is nested more than {MAX_DEPTH} deep, which is the limit.")


@lru_cache(maxsize=4096)
def _spelling(key: str) -> str:
    # A closing dash stays: Obsidian's `traits-` is not `traits`.
    return re.sub(r"[\s_]|-(?!$)", "", key.lower())


class Record:
    """Keys match in any case, with or without spaces, dashes and underscores."""

    __slots__ = ("_fields", "data", "place", "remarks")

    def __init__(self, data: dict[str, Any], place: str, remarks: list[str] | None = None) -> None:
        self.data = data
        self.place = place
        self.remarks = [] if remarks is None else remarks  # What the user should know, if taken.
        self._fields = dict(zip(map(_spelling, data), data.values(), strict=True))

    def __contains__(self, key: str) -> bool:
        return _spelling(key) in self._fields

    def get(self, key: str) -> Any:
        return self._fields.get(_spelling(key))

    def number(self, key: str) -> int | None:
        return whole(self._fields.get(_spelling(key)), key)

    def text(self, key: str, between: str = ", ") -> str:
        """A list of words comes back joined."""
        value = self._fields.get(_spelling(key))
        if type(value) is str or value is None:
            return value or ""
        return between.join(self._word(item, key) for item in self.items(key))

    def items(self, key: str) -> list[Any]:
        """A lone value counts as a list of one."""
        value = self._fields.get(_spelling(key))
        if type(value) is list:
            return [item for item in value if item is not None]
        return [] if value is None or value == "" else [value]

    def child(self, key: str) -> "Record":
        return self.part(self.get(key) or {}, key)

    def children(self, key: str) -> list["Record"]:
        return [self.part(item, f"an entry of {key}") for item in self.items(key)]

    def unwrapped(self, key: str) -> "Record":
        """The record under a key, for formats that sometimes nest one there; else this one."""
        value = self.get(key)
        return self.part(value, key) if isinstance(value, dict) else self

    def part(self, value: object, what: str) -> "Record":
        if not isinstance(value, dict):
            raise TrackerError(f"{what} is {quoted(str(value))}, but must hold named fields.")
        return Record(value, self.place, self.remarks)

    def _word(self, value: object, key: str) -> str:
        if isinstance(value, dict):
            value = self.part(value, key).get("name") or value
        if isinstance(value, dict | list):
            raise TrackerError(f"{key} holds {quoted(str(value))}, but must be text.")
        return str(value)
