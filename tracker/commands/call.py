"""One command being carried out: its words, and the draft that it changes."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.commands import targets
from tracker.commands.registry import Command
from tracker.commands.words import Word
from tracker.rules import dice, durations
from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.errors import TrackerError
from tracker.rules.text import did_you_mean, fold, quoted, tidy, valid_name

if TYPE_CHECKING:
    from tracker.commands.session import Session


def number(text: str, what: str, low: int = 0, high: int = dice.MAX_NUMBER) -> int:
    digits = text.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", digits) or not low <= int(digits) <= high:
        raise TrackerError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(text)}."
        )
    return int(digits)


class Call:
    """A handler takes the words that it understands. Any that are left over are an error."""

    def __init__(
        self, session: "Session", command: Command, line: str, words: Sequence[Word], draft: Draft
    ) -> None:
        self.session = session
        self.command = command
        self.line = line
        self.draft = draft
        self._began = draft.state
        self.seen = draft.state  # The table that the command's author was looking at.
        self.previewing = False
        self.aimed_at: int | None = None
        self.said: list[str] = []
        # A change to the library, made only once nothing can refuse the command.
        self.lastly: Callable[[], int] | None = None
        self.words = [word for word in words if not word.key or command.free_text]
        self.options: dict[str, Word] = {}
        self._known: set[str] = set()
        for word in () if command.free_text else words:
            if word.key in self.options:
                raise TrackerError(f"{word.key}= is given twice.")
            if word.key:
                self.options[word.key] = word

    @property
    def state(self) -> Campaign:
        return self.draft.state

    def say(self, *lines: str) -> None:
        """Answer without writing in the journal."""
        self.said += lines

    def missing(self, what: str) -> TrackerError:
        return TrackerError(f"{self.command.name} needs {what}, as in: {self.command.example}")

    def take(self, what: str) -> Word:
        if not self.words:
            raise self.missing(what)
        return self.words.pop(0)

    def maybe(self) -> str:
        return self.words.pop(0).text if self.words else ""

    def flag(self, *names: str) -> str:
        """Whichever of these keywords is among the words."""
        self._known.update(names)
        for index, word in enumerate(self.words):
            if word.plain in names:
                return self.words.pop(index).plain
        return ""

    def matching(self, pattern: str) -> re.Match[str] | None:
        for index, word in enumerate(self.words):
            if found := re.fullmatch(pattern, word.plain):
                del self.words[index]
                return found
        return None

    def phrase(self) -> str:
        """All the words that are left."""
        words, self.words = self.words, []
        return tidy(" ".join(word.text for word in words))

    def name(self, what: str) -> str:
        if not self.words:
            raise self.missing(what)
        return valid_name(self.phrase())

    def text(self, what: str) -> str:
        """The rest of the line as it was typed, less any quotes round all of it."""
        if not self.words:
            raise self.missing(what)
        first, alone = self.words[0], len(self.words) == 1
        typed, self.words = self.line[first.start :], []
        return first.text if alone and typed.startswith('"') else typed.strip()

    def path(self) -> Path:
        name = self.take("a file").text
        try:
            return Path(name).expanduser()
        except RuntimeError:
            raise TrackerError(f"There is no home folder for {quoted(name)}.") from None

    def word(self, key: str) -> Word | None:
        self._known.add(f"{key}=")
        return self.options.pop(key, None)

    def option(self, key: str) -> str | None:
        word = self.word(key)
        return word.text if word else None

    def figure(self, key: str, low: int = 0, high: int = dice.MAX_NUMBER) -> int | None:
        text = self.option(key)
        return None if text is None else number(text, f"{key}=", low, high)

    def seconds(self, text: str) -> int:
        return durations.seconds(text, self.state.round_length)

    def duration(self) -> int | None:
        """A length of time at the end of the words, such as `3r` or `2 hours`."""
        for start in range(max(0, len(self.words) - 4), len(self.words)):
            text = " ".join(word.plain or "?" for word in self.words[start:])
            if durations.is_duration(text):
                del self.words[start:]
                return self.seconds(text)
        return None

    def resolve(self, pieces: Sequence[str], living: bool = False) -> list[Creature]:
        if self.seen is not self._began:
            targets.check_unchanged(self.seen, self.state, pieces)
        return targets.resolve(self.state, pieces, living)

    def targets(self, living: bool = False) -> list[Creature]:
        seat = self.session.character(self.state)
        if not seat:
            found = self.resolve(self.take("someone to act on").pieces, living)
            self.aimed_at = found[-1].id
            return found
        # A seat never searches the table: the error could name a hidden creature.
        if self.words and fold(self.words[0].text) == fold(seat.name):
            del self.words[0]
        return [seat]

    def target(self) -> Creature:
        return self.one(self.targets())

    def one(self, creatures: list[Creature]) -> Creature:
        if len(creatures) > 1:
            raise TrackerError(f"That takes one creature, and you named {len(creatures)}.")
        return creatures[0]

    def done(self) -> None:
        """Call it before any dice are rolled, so that a preview shows a mistake."""
        left = [*(word.text for word in self.words), *(f"{key}=" for key in self.options)]
        if left:
            command = self.command
            hint = did_you_mean(left[0], self._known) or f" Try: {command.example}"
            raise TrackerError(f"{command.name} does not take {quoted(left[0])}.{hint}")
