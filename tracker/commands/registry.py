"""What a command is. Reading, help, completion and the manual all use this one list.

A command is a function from its arguments to what they ask for. Each parameter after the first has
an argument from `arguments` as its default, and the usage line and completions follow from those.
"""

from collections.abc import Callable

from msgspec import Struct

from tracker import lazy
from tracker.commands.arguments.reading import Argument, Stage
from tracker.commands.requests import Work

Builder = Callable[..., Work]


class Command(Struct, frozen=True):
    name: str
    about: str
    example: str
    topic: str
    build: Builder
    arguments: tuple[Argument, ...]
    aliases: tuple[str, ...]
    free_text: bool  # Quotes, `force` and `rolled=` mean nothing special in it.
    exact_dice: bool  # It names its dice, so a spare face after rolled= is a mistake.
    uses_files: bool  # Or is slow in another way, so it has no preview.

    @property
    def usage(self) -> str:
        return " ".join(argument.usage for argument in self.arguments if argument.usage)

    @property
    def begins_with_name(self) -> bool:
        """Whether its first word may be anything, even `force`."""
        return any(first.begins_name or first.stage is Stage.FIRST for first in self.arguments[:1])


# The modules of `topics`, in the order of the help. Importing one registers its commands.
_TOPICS = (
    "adding creatures fighting health conditions attacking casting abilities time resting "
    "encounters meetings supplies rooms ledger forecasting library general"
).split()
_BY_NAME: dict[str, Command] = {}  # By alias too.


def named(name: str) -> Command | None:
    """Topics are imported only until it is found, which keeps `tracker do` short."""
    for topic in _TOPICS:
        if name.lower() in _BY_NAME:
            break
        lazy.load(f"tracker.commands.topics.{topic}")
    return _BY_NAME.get(name.lower())


def commands() -> list[Command]:
    """In the order of the help."""
    topics = [lazy.load(f"tracker.commands.topics.{topic}")["command"] for topic in _TOPICS]
    return [command for topic in topics for command in topic.commands]


def example_of(name: str) -> str:
    return _BY_NAME[name].example


class Topic:
    """A heading in the help, and the decorator that files commands under it."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.commands: list[Command] = []

    def __call__(
        self,
        name: str,
        about: str,
        example: str = "",
        *aliases: str,
        free_text: bool = False,
        exact_dice: bool = False,
        uses_files: bool = False,
    ) -> Callable[[Builder], Builder]:
        def register(build: Builder) -> Builder:
            command = Command(
                name=name,
                about=about,
                example=example or name,
                topic=self.title,
                build=build,
                arguments=build.__defaults__ or (),
                aliases=aliases,
                free_text=free_text,
                exact_dice=exact_dice,
                uses_files=uses_files,
            )
            self.commands.append(command)
            _BY_NAME.update(dict.fromkeys((name, *aliases), command))
            return build

        return register
