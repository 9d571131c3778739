"""Finishing the last word of a command, going by the arguments that it declares."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, islice

from tracker.commands import registry
from tracker.commands.arguments.creatures import creature_names
from tracker.commands.arguments.reading import Missing, Reading, Stage
from tracker.commands.context import Context
from tracker.commands.registry import Command
from tracker.commands.words import Word, quote, split
from tracker.errors import TrackerError
from tracker.model.intents.base import Ids
from tracker.notation.patterns import pattern
from tracker.notation.text import fold

MOST = 40
_LAST_PART = pattern(r'(?:"[^"]*"?|(?<!\S)[A-Za-z]:|[^\s",=:])*$')


def command_names(text: str, commands: Iterable[Command]) -> list[str]:
    return [command.name for command in commands if command.name.startswith(text.lstrip().lower())]


def after(context: Context, text: str, given: Ids = ()) -> tuple[int, list[str]]:
    """Where the unfinished part of the text starts, and what could stand there.

    `given` stands for the creatures that the command would name first.
    """
    words = split(text)
    if not words or (len(words) == 1 and words[0].end == len(text)):
        return 0, command_names(text, registry.commands())
    command = registry.named(words.pop(0).text)
    if not command:
        return 0, []
    last = words.pop() if words and words[-1].end == len(text) else None
    begins = last.start if last else len(text)
    part = _LAST_PART.search(text, begins)
    start = part.start() if part else begins
    typed, reading = text[start:].replace('"', ""), Reading(context)
    if last and last.key and text[:start].endswith(":"):
        found = _begun(typed, creature_names(reading))
    elif last and last.key:
        values = (
            argument.values[last.key]
            for argument in command.arguments
            if last.key in argument.values
        )
        found = _begun(typed, chain.from_iterable(choices(reading) for choices in values))
    else:
        found = _next_word(command, reading, [word for word in words if not word.key], typed, given)
    return start, list(dict.fromkeys(found))[:MOST]


def _begun(typed: str, choices: Iterable[str]) -> list[str]:
    wanted = fold(typed)
    return [
        quote(name) for name in islice((c for c in choices if fold(c).startswith(wanted)), MOST)
    ]


def _next_word(
    command: Command, reading: Reading, before: list[Word], typed: str, given: Ids
) -> list[str]:
    placed = [a for a in command.arguments if a.stage in (Stage.FIRST, Stage.REMAINING)]
    for argument in command.arguments:
        if argument.stage is Stage.ANYWHERE:
            with suppress(Missing):
                argument.read(reading)  # With no words, this only notes the keywords that it has.
    before = [word for word in before if word.plain not in reading.keywords]
    count = len(before) + bool(given)
    with suppress(TrackerError):
        reading.subjects = given or (reading.context.resolve(before[0].pieces) if before else ())
    reading.words = before if given else before[1:]
    found, here = [], None
    if count < len(placed):
        here = placed[count]
    elif placed and placed[-1].repeats:
        here = placed[-1]
    if here and here.search:
        found = [quote(name) for name in here.search(reading, typed)]
    elif here and here.choices:
        found = _begun(typed, here.choices(reading))
    if count >= len(placed) or (count and here and here.optional):
        found += [keyword for keyword in reading.keywords if keyword.startswith(typed.lower())]
    return found
