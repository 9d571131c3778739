"""Users' text: making it safe to show, comparing it, and quoting it."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from tracker.errors import TrackerError
from tracker.notation.patterns import pattern

MAX_NAME = 80

# Control characters, lone surrogates, and the marks that reorder or break a line.
_UNSAFE = pattern(
    "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\n\r" else "", text)


def tidy(text: str) -> str:
    """Text as it is stored: printable, composed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def valid_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise TrackerError("A name cannot be empty.")
    if len(name) > MAX_NAME:
        raise TrackerError(f"{quoted(name)} is too long for a name: the limit is {MAX_NAME}.")
    return name


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """The form in which names are searched: no case, no accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def quoted(text: str) -> str:
    """What the user typed, short enough to repeat in a message."""
    shown = printable(text)
    return f'"{shown[:57]}..."' if len(shown) > 60 else f'"{shown}"'


def listed(items: Iterable[str], last: str = "and", most: int = 8) -> str:
    words = list(items)
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
