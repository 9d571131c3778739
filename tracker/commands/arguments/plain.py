"""Keywords, options, names, numbers and files."""

import os
from collections.abc import Mapping
from pathlib import Path

from tracker.commands.arguments.reading import Choices, Missing, Reading, Stage, declare
from tracker.errors import TrackerError
from tracker.notation.dice import MAX_NUMBER, number
from tracker.notation.text import listed, quoted, valid_name


def flag(word: str, *synonyms: str) -> bool:
    return declare(f"[{word}]", lambda reading: bool(reading.flag(word, *synonyms)), Stage.ANYWHERE)


def keyword(*words: str, needed: bool = False) -> str:
    """Whichever of these is given; empty if none is."""

    def read(reading: Reading) -> str:
        found = reading.flag(*words)
        if needed and not found:
            raise Missing(listed(words, "or"))
        return found

    return declare("|".join(words) if needed else f"[{'|'.join(words)}]", read, Stage.ANYWHERE)


def option(key: str, shown: str = "", choices: Choices | None = None) -> str | None:
    """Without a word to show for its value, it is left out of the usage."""
    values = {key: choices} if choices else None
    usage = f"[{key}={shown}]" if shown else ""
    return declare(usage, lambda reading: reading.option(key), Stage.ANYWHERE, values=values)


def list_option(key: str, shown: str) -> tuple[str, ...] | None:
    def read(reading: Reading) -> tuple[str, ...] | None:
        word = reading.word(key)
        return word.pieces if word else None

    return declare(f"[{key}={shown}]", read, Stage.ANYWHERE)


def figure(key: str, low: int = 0, high: int = MAX_NUMBER, listed: bool = True) -> int | None:
    usage = f"[{key}=N]" if listed else ""
    return declare(usage, lambda reading: reading.figure(key, low, high), Stage.ANYWHERE)


def all_options(usage: str, values: Mapping[str, Choices] | None = None) -> dict[str, str]:
    """Every KEY=VALUE, for settings that something else understands."""

    def read(reading: Reading) -> dict[str, str]:
        reading.keywords.update(dict.fromkeys(f"{key}=" for key in values or ()))
        options, reading.options = reading.options, {}
        return {key: word.text for key, word in options.items()}

    return declare(usage, read, Stage.ANYWHERE, values=values)


def name(usage: str, what: str, choices: Choices | None = None) -> str:
    """All the words that no other argument takes. The first may be anything."""

    def read(reading: Reading) -> str:
        if not reading.words:
            raise Missing(what)
        return valid_name(reading.phrase())

    return declare(usage, read, choices=choices, begins_name=True)


def phrase(usage: str, choices: Choices | None = None) -> str:
    """All the words that no other argument takes; empty if there are none."""
    return declare(usage, Reading.phrase, choices=choices, optional=True)


def first_word(usage: str, choices: Choices | None = None) -> str:
    """Empty if there is none."""

    def read(reading: Reading) -> str:
        return valid_name(reading.words.pop(0).text) if reading.words else ""

    return declare(usage, read, Stage.FIRST, choices)


def text(usage: str) -> str:
    """The rest of the line as it was typed, less any quotes round all of it."""

    def read(reading: Reading) -> str:
        words, reading.words = reading.words, []
        typed = reading.line[words[0].start :].strip() if words else ""
        return words[0].text if len(words) == 1 and typed.startswith('"') else typed

    return declare(usage, read)


def count(usage: str, what: str, low: int = 1, high: int = MAX_NUMBER) -> int | None:
    def read(reading: Reading) -> int | None:
        typed = reading.words.pop(0).text.lower().removeprefix("x") if reading.words else ""
        return number(typed, what, low, high) if typed else None

    return declare(usage, read, optional=True)


def files(usage: str) -> list[Path]:
    several = usage.endswith("...")

    def read(reading: Reading) -> list[Path]:
        words = [
            reading.take("a file") for _ in range(max(1, len(reading.words) if several else 1))
        ]
        try:
            return [Path(word.text).expanduser() for word in words]
        except RuntimeError:
            raise TrackerError(f"There is no home folder for {quoted(words[0].text)}.") from None

    return declare(usage, read, search=files_beginning, begins_name=True, repeats=several)


def files_beginning(reading: Reading, typed: str) -> list[str]:
    folder, start = os.path.split(typed)
    wanted = os.path.normcase(start)  # Windows takes any case, and either slash.
    try:
        entries = os.scandir(os.path.expanduser(folder or "."))
        begun = (entry for entry in entries if os.path.normcase(entry.name).startswith(wanted))
        found = [f"{entry.name}/" if entry.is_dir() else entry.name for entry in begun]
    except (OSError, ValueError):
        return []
    return [typed.removesuffix(start) + name for name in sorted(found) if name[0] != "."]


def bonus() -> int:
    def read(reading: Reading) -> int:
        found = reading.matching(r"([+-][0-9]{1,3})%?")
        return int(found[1]) if found else 0

    return declare("[+N|-N]", read, Stage.ANYWHERE)
