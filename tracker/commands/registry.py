"""What a command is. Running, help, completion and the manual all read this one list."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from tracker.commands.call import Call

Handler = Callable[["Call"], None]


class Command(Struct, frozen=True):
    name: str
    usage: str
    about: str
    example: str
    topic: str
    handler: Handler
    aliases: tuple[str, ...] = ()
    for_seats: bool = False
    turn_bound: bool = False  # Refused if the turn or question it was meant for has passed.
    answers: bool = False  # With no name it takes whatever is due, so that must not have changed.
    free_text: bool = False  # Quotes, `force` and `rolled=` mean nothing special in it.
    exact_dice: bool = False  # It names its dice, so a spare face after rolled= is a mistake.
    uses_files: bool = False  # So it has no preview.


COMMANDS: dict[str, Command] = {}


class Topic:
    """A heading in the help, and the decorator that files commands under it."""

    def __init__(self, title: str) -> None:
        self.title = title

    def __call__(
        self, syntax: str, about: str, example: str = "", *aliases: str, **traits: bool
    ) -> Callable[[Handler], Handler]:
        name, _, usage = syntax.partition(" ")

        def register(handler: Handler) -> Handler:
            COMMANDS[name] = Command(
                name, usage, about, example or name, self.title, handler, aliases, **traits
            )
            return handler

        return register
