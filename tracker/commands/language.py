"""Reading a line: which command it is, its arguments, and the two words that go on any of them."""

from itertools import pairwise

from msgspec import Struct

from tracker.commands.arguments.reading import Missing, Reading, Stage
from tracker.commands.context import Context
from tracker.commands.registry import Command, commands, named
from tracker.commands.requests import Request
from tracker.commands.words import Word, split
from tracker.errors import TrackerError
from tracker.model.intents.base import Ids
from tracker.notation.dice import number
from tracker.notation.names import did_you_mean
from tracker.notation.text import listed, printable, quoted

MAX_LINE = 20_000


class UnknownCommand(TrackerError):
    pass


class Parsed(Struct, frozen=True):
    """A line that has been split, and not yet read against a table."""

    command: Command
    line: str
    words: tuple[Word, ...]
    faces: tuple[int, ...] = ()
    forces: tuple[Word, ...] = ()


def parse(line: str, names_given: bool = False) -> Parsed:
    """With `names_given`, the line leaves out whom it is for."""
    if len(line) > MAX_LINE:
        raise TrackerError(f"That command is too long: the limit is {MAX_LINE:,} characters.")
    line = printable(line).strip().removeprefix(":")
    words = split(line)
    ahead = []
    while len(words) > 1 and (words[0].key == "rolled" or words[0].plain == "force"):
        ahead.append(words.pop(0))
    if not words:
        raise TrackerError("Type a command, such as: roll 2d6")
    command = _command(line[words[0].start : words[0].end])
    del words[0]
    if command.free_text:
        return Parsed(command, line, tuple(words))
    if line.count('"') % 2:
        raise TrackerError('A quote is not closed. Inside quotes, write " twice.')
    keywords = (*ahead, *words[command.begins_with_name and not names_given :])
    in_names = [word for before, word in pairwise(words) if before.plain == "of"]  # Wall of Force.
    forces = tuple(w for w in keywords if w.plain == "force" and not w.key and w not in in_names)
    typed = (
        face for word in (*ahead, *words) if word.key == "rolled" for face in word.pieces or ("",)
    )
    faces = tuple(number(face, "A face after rolled=", 1) for face in typed)
    kept = tuple(word for word in words if word.key != "rolled" and word not in forces)
    return Parsed(command, line, kept, faces, forces)


def _command(name: str) -> Command:
    if command := named(name):
        return command
    begun = [known.name for known in commands() if known.name.startswith(name.lower())]
    names = [spelling for known in commands() for spelling in (known.name, *known.aliases)]
    hint = f" Did you mean {listed(begun, 'or')}?" if begun else did_you_mean(name, names)
    raise UnknownCommand(f"There is no command {quoted(name)}.{hint or ' help lists them.'}")


def read(parsed: Parsed, context: Context, given: Ids = ()) -> Request:
    """What the line asks for. `given` stands for the creatures that it would name first."""
    command = parsed.command
    reading = Reading(context, parsed.line, parsed.words, command.free_text)
    reading.forces, reading.given = list(parsed.forces), given
    try:
        values = _read_arguments(command, reading)
        context.force = bool(reading.forces)
        work = command.build(context, *values)
    except Missing as missing:
        raise TrackerError(f"{command.name} needs {missing}, as in: {command.example}") from None
    return Request(
        work, parsed.line, reading.last_named, parsed.faces, context.force, command.exact_dice
    )


def _read_arguments(command: Command, reading: Reading) -> list[object]:
    values: list[object] = [None] * len(command.arguments)
    for stage in Stage:
        for place, argument in enumerate(command.arguments):
            if argument.stage is stage:
                values[place] = argument.read(reading)
            elif argument.begins_name and stage is Stage.FIRST:
                reading.begin_name()
    if left := [*(word.text for word in reading.words), *(f"{key}=" for key in reading.options)]:
        hint = did_you_mean(left[0], reading.keywords) or f" Try: {command.example}"
        raise TrackerError(f"{command.name} does not take {quoted(left[0])}.{hint}")
    return values
