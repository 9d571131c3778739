"""Users' text: making it safe to show, comparing it, and putting it into sentences."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

from tracker.rules.errors import TrackerError

MAX_NAME = 80

# Control characters, lone surrogates, and the marks that reorder or break a line.
_UNSAFE = re.compile(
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


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence, with a leading space, that names the nearest choice; empty if none is near."""
    from difflib import get_close_matches  # Only mistakes pay for this import.

    by_folded = {fold(choice): choice for choice in choices}
    nearest = get_close_matches(fold(word[:MAX_NAME]), by_folded, n=1)
    return f' Did you mean "{by_folded[nearest[0]]}"?' if nearest else ""


def starting_with(word: str, choices: Iterable[str]) -> list[str]:
    """The choice that is just this word, or else all that begin with it."""
    wanted = fold(word)
    begun = [choice for choice in choices if fold(choice).startswith(wanted)]
    return [choice for choice in begun if fold(choice) == wanted][:1] or begun


def matching(stem: str, names: Iterable[str]) -> list[str]:
    """The names that a stem fits best: whole, as their start, or as a word's start or initials."""
    folded = {name: fold(name) for name in names}
    stem = fold(stem)
    tests: tuple[Callable[[str], bool], ...] = (
        lambda name: name == stem,
        lambda name: name.startswith(stem) or name.replace(" ", "").startswith(stem),
        lambda name: f" {stem}" in name or "".join(w[0] for w in name.split()) == stem,
    )
    for fits in tests:
        if found := [name for name, text in folded.items() if fits(text)]:
            return found
    return []


def pick(word: str, names: Iterable[str], what: str) -> str:
    """The one name that a word abbreviates."""
    choices = list(names)
    found = matching(word, choices) if word else []
    if len(found) == 1:
        return found[0]
    if found:
        raise TrackerError(f"{quoted(word)} could be {listed(found, 'or')}.")
    hint = did_you_mean(word, choices) or (f" Try {listed(choices, 'or')}." if choices else "")
    raise TrackerError(f"There is no {what} {quoted(word)}.{hint}")
