"""The words of one line while its arguments take them, and what an argument is."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import TypeVar, cast

from msgspec import Struct

from tracker.commands.context import Context
from tracker.commands.words import Word
from tracker.errors import TrackerError
from tracker.model.intents.base import Ids
from tracker.notation import durations
from tracker.notation.dice import MAX_NUMBER, number
from tracker.notation.text import quoted, tidy

T = TypeVar("T")


class Stage(IntEnum):
    """Arguments take their words stage by stage, and within a stage as they were declared."""

    FIRST = 0  # From the front, before anything can mistake a name for a keyword.
    ANYWHERE = 1  # Keywords and KEY=VALUE.
    LAST = 2  # From the end.
    REMAINING = 3


class Missing(Exception):
    """An argument is not there. The message says what is wanted."""


class Reading:
    def __init__(
        self, context: Context, line: str = "", words: Sequence[Word] = (), free_text: bool = False
    ) -> None:
        self.context = context
        self.state = context.state
        self.line = line
        self.words = [word for word in words if free_text or not word.key]
        self.options: dict[str, Word] = {}
        self.forces: list[Word] = []  # Each `force` that no argument has taken for its own.
        self.keywords: dict[str, None] = {}  # All that have been looked for.
        self.given: Ids = ()  # Stands for the first names, as the selection does for a key.
        self.subjects: Ids = ()  # Those who were named first.
        self.last_named: Ids = ()
        self._name_begins: Word | None = None
        for word in () if free_text else words:
            if word.key in self.options:
                raise TrackerError(f"{word.key}= is given twice.")
            if word.key:
                self.options[word.key] = word

    def begin_name(self) -> None:
        """The next word begins a name, whatever it says."""
        self._name_begins = self.words[0] if self.words else None

    def take(self, what: str) -> Word:
        if not self.words:
            raise Missing(what)
        return self.words.pop(0)

    def flag(self, *names: str) -> str:
        """Whichever of these keywords is among the words."""
        self.keywords.update(dict.fromkeys(names))
        for index, word in enumerate(self.words):
            if word.plain in names and word is not self._name_begins:
                return self.words.pop(index).plain
        return ""

    def matching(self, pattern: str) -> re.Match[str] | None:
        for index, word in enumerate(self.words):
            if word is not self._name_begins and (found := re.fullmatch(pattern, word.plain)):
                del self.words[index]
                return found
        return None

    def last_words(self, count: int) -> list[Word]:
        return [word for word in self.words[-count:] if word is not self._name_begins]

    def phrase(self) -> str:
        """All the words that are left."""
        words, self.words = self.words, []
        return tidy(" ".join(word.text for word in words))

    def word(self, key: str) -> Word | None:
        self.keywords[f"{key}="] = None
        return self.options.pop(key, None)

    def option(self, key: str) -> str | None:
        word = self.word(key)
        return word.text if word else None

    def figure(self, key: str, low: int = 0, high: int = MAX_NUMBER) -> int | None:
        text = self.option(key)
        return None if text is None else number(text, f"{key}=", low, high)

    def seconds(self, text: str) -> int:
        if re.fullmatch(r"[0-9]*d[0-9]+ ?(r|t|d|w|rounds?|turns?|days?)", text.lower()):
            raise TrackerError(
                f"Only cond and pass take dice for a length. Roll {quoted(text)} first."
            )
        return durations.seconds(text, self.state.round_length)


Choices = Callable[[Reading], Iterable[str]]


class Argument(Struct, frozen=True):
    usage: str
    read: Callable[[Reading], object]
    stage: Stage
    choices: Choices | None  # What may be typed for it.
    values: Mapping[str, Choices]  # What may be typed after each of its keys.
    search: (
        Callable[[Reading, str], list[str]] | None
    )  # In place of `choices`, given what is typed.
    begins_name: bool
    repeats: bool  # It may take several words.
    optional: bool  # So keywords are offered in its place too.


def declare(
    usage: str,
    read: Callable[[Reading], T],
    stage: Stage = Stage.REMAINING,
    choices: Choices | None = None,
    values: Mapping[str, Choices] | None = None,
    search: Callable[[Reading, str], list[str]] | None = None,
    begins_name: bool = False,
    repeats: bool = False,
    optional: bool = False,
) -> T:
    """An argument, to stand as the default of a command's parameter.

    It has the type of what it reads, so that the parameter's annotation is checked against that.
    """
    argument = Argument(
        usage, read, stage, choices, values or {}, search, begins_name, repeats, optional
    )
    return cast(T, argument)
