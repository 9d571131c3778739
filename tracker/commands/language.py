"""Reading a line: which command it is, and the two words that go on any of them."""

import re

from msgspec import Struct

from tracker.commands.call import number
from tracker.commands.registry import COMMANDS, Command
from tracker.commands.topics import TOPICS
from tracker.commands.words import Word, split
from tracker.rules.errors import TrackerError
from tracker.rules.text import did_you_mean, listed, printable, quoted

MAX_LINE = 20_000

_BY_NAME = {name: one for one in COMMANDS.values() for name in (one.name, *one.aliases)}


class Parsed(Struct, frozen=True):
    command: Command
    line: str
    words: tuple[Word, ...]
    faces: tuple[int, ...] = ()
    force: bool = False


def commands(seated: bool = False) -> list[Command]:
    """In the order of the help."""
    allowed = (one for one in COMMANDS.values() if one.for_seats or not seated)
    return sorted(allowed, key=lambda one: TOPICS.index(one.topic))


def named(name: str) -> Command | None:
    return _BY_NAME.get(name.lower())


def parse(line: str, seated: bool = False) -> Parsed:
    if len(line) > MAX_LINE:
        raise TrackerError(f"That command is too long: the limit is {MAX_LINE:,} characters.")
    line = printable(line).strip().removeprefix(":")
    words = split(line)
    ahead = []
    while len(words) > 1 and (words[0].key == "rolled" or words[0].plain == "force"):
        ahead.append(words.pop(0))
    if not words:
        raise TrackerError("Type a command, such as: roll 2d6")
    command = _command(line[words[0].start : words[0].end], seated)
    del words[0]
    if command.free_text:
        return Parsed(command, line, tuple(words))
    if line.count('"') % 2:
        raise TrackerError('A quote is not closed. Inside quotes, write " twice.')
    # Where a name has to come first, it may be anything.
    first = 1 if command.usage[:1].isupper() else 0
    forces = [word for word in ahead if not word.key] + [
        word
        for place, word in enumerate(words[first:], first)
        if word.plain == "force" and not word.key and not _is_damage(command, words[:place])
    ]
    rolls = [word for word in (*ahead, *words) if word.key == "rolled"]
    if seated and (forces or rolls):
        raise TrackerError("Only the GM can use force or rolled=.")
    typed = (face for word in rolls for face in word.pieces or ("",))
    faces = tuple(number(face, "A face after rolled=", 1) for face in typed)
    kept = [word for word in words if word.key != "rolled" and word not in forces]
    return Parsed(command, line, tuple(kept), faces, bool(forces))


def _is_damage(command: Command, before: list[Word]) -> bool:
    """After an amount, force is a kind of damage."""
    if "TYPE" not in command.usage:
        return False
    # Before the amount come the targets, and in a save its DC too.
    figures = sum(bool(re.search(r"[0-9%]", word.text)) for word in before[1:] if not word.key)
    return figures > ("DC" in command.usage)


def _command(name: str, seated: bool) -> Command:
    command = named(name)
    if seated and not (command and command.for_seats):
        allowed = listed(one.name for one in commands(seated))
        raise TrackerError(f"From a seat you can use only {allowed}.")
    if not command:
        begun = [one for one in COMMANDS if one.startswith(name.lower())]
        hint = f" Did you mean {listed(begun, 'or')}?" if begun else did_you_mean(name, _BY_NAME)
        raise TrackerError(f"There is no command {quoted(name)}.{hint or ' help lists them.'}")
    return command
