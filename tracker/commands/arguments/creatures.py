"""Naming creatures on the table, and monsters in the library."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Literal

from tracker.commands.arguments.reading import Reading, Stage, declare
from tracker.commands.targets import GROUPS
from tracker.errors import TrackerError
from tracker.model.entries import Listing
from tracker.model.intents.base import Ids
from tracker.notation.text import fold
from tracker.notation.values import GameName

MOST_FOUND = 40
Some = Ids | Literal["all"] | None


def creature_names(reading: Reading) -> Iterable[str]:
    return (creature.name for creature in reading.state.in_order)


def _names_and_groups(reading: Reading) -> Iterable[str]:
    return chain(creature_names(reading), GROUPS)


def _read(reading: Reading, living: bool, optional: bool) -> Ids:
    if reading.given:
        found, reading.given = reading.given, ()
    elif optional and not reading.words:
        return ()
    else:
        found = reading.context.resolve(reading.take("someone to act on").pieces, living)
    reading.subjects, reading.last_named = reading.subjects or found, found
    return found


def only(ids: Ids) -> int:
    if len(ids) > 1:
        raise TrackerError(f"That takes one creature, and you named {len(ids)}.")
    return ids[0]


def targets(living: bool = False, usage: str = "TARGETS") -> Ids:
    """With `living`, a group or a range leaves out its dead."""
    return declare(
        usage, lambda reading: _read(reading, living, False), Stage.FIRST, _names_and_groups
    )


def any_targets(living: bool = False, usage: str = "[TARGETS]") -> Ids:
    """Empty if nobody is named."""
    return declare(
        usage,
        lambda reading: _read(reading, living, True),
        choices=_names_and_groups,
        optional=True,
    )


def who(stage: Stage = Stage.FIRST) -> int:
    return declare("WHO", lambda reading: only(_read(reading, False, False)), stage, creature_names)


def shifts() -> tuple[Ids, ...] | None:
    """One word for each watch. None if there are none, and empty for `auto`."""

    def read(reading: Reading) -> tuple[Ids, ...] | None:
        if not reading.words:
            return None
        if reading.flag("auto"):
            return ()
        words, reading.words = reading.words, []
        return tuple(
            () if w.plain in ("-", "nobody") else reading.context.resolve(w.pieces) for w in words
        )

    return declare(
        "[TARGETS...|auto]", read, choices=lambda r: [*creature_names(r), "auto"], repeats=True
    )


def some_of_them(key: str, usage: str) -> Some:
    """`key=NAMES`, `key=nobody`, or the bare key for all of them."""

    def read(reading: Reading) -> Some:
        if reading.flag(key):
            return "all"
        word = reading.word(key)
        if not word:
            return None
        return () if word.plain == "nobody" else reading.context.resolve(word.pieces)

    return declare(usage, read, Stage.ANYWHERE, values={key: _names_and_groups})


def monsters_fitting(reading: Reading, typed: str) -> list[str]:
    return _fitting(reading.context.library.bestiary.search, reading, typed)


def spells_fitting(reading: Reading, typed: str) -> list[str]:
    return _fitting(reading.context.library.bestiary.spells.search, reading, typed)


def _fitting(
    search: Callable[[GameName, str, int], list[Listing]], reading: Reading, typed: str
) -> list[str]:
    game = reading.state.rules.game.name
    found = [listing.name for listing in search(game, typed, MOST_FOUND)] if typed else []
    return [name for name in found if fold(name).startswith(fold(typed))] or found
