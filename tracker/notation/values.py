"""The two bases of stored data. Defaults are left out of files, so a default never changes."""

from collections.abc import Callable, Mapping
from functools import wraps
from itertools import compress
from operator import is_not
from typing import Annotated, Any, Literal, TypeVar, cast

from msgspec import Meta, Struct


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Data that only the tracker writes."""


class Written(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, rename="kebab"):
    """Data that people also write, where an unknown key is a mistake."""


Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: tuple[Ability, ...] = ("str", "dex", "con", "int", "wis", "cha")

GameName = Literal["5e", "5e-2024", "pf1", "bx"]
GAMES: tuple[GameName, ...] = ("5e", "5e-2024", "pf1", "bx")

RestKind = Literal["short", "long", "extended"]
REST_KINDS: tuple[RestKind, ...] = ("short", "long", "extended")

Back = Literal["short", "long", "extended", "dawn", "turn", "recharge", "never"]
Activity = Literal["rest", "light", "strenuous"]

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Experience = Annotated[int, Meta(ge=0, le=100_000_000)]
Positive = Annotated[int, Meta(ge=1, le=1_000_000)]
Modifier = Annotated[int, Meta(ge=-1000, le=1000)]
Seconds = Annotated[int, Meta(ge=0, le=10**13)]
Sides = Annotated[int, Meta(ge=1, le=1_000_000)]
RolledDice = Annotated[str, Meta(description='dice in quotes, such as "2d6+1"')]
Length = Annotated[str, Meta(description='a length of time in quotes, such as "20m", "8h" or "1w"')]
Formula = Annotated[str, Meta(description='a number or dice in quotes, such as "1" or "d4+con"')]
Sum = Annotated[str, Meta(description='a formula without dice in quotes, such as "level*2"')]

# What the formulas of a step can use, besides a creature's figures and its counters.
STEP_VARIABLES = (
    "damage",
    "overflow",
    "healing",
    "natural",
    "margin",
    "total",
    "count",
    "other_level",
    "size",
    "xp",
    "spell_level",
    "trait_damage",
)
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")  # `size` counts these from 1.


K = TypeVar("K")


def replaced_keys(old: Mapping[K, object], new: Mapping[K, object]) -> list[K]:
    """Those that have come, gone, or been given another object. Values are frozen."""
    if old is new:
        return []
    if list(old) == list(new):  # As it mostly is, and then C can do the looking.
        return list(compress(new, map(is_not, old.values(), new.values())))
    return [*(key for key in new if old.get(key) is not new[key]), *(old.keys() - new.keys())]


F = TypeVar("F", bound=Callable[..., Any])
_MOST_REMEMBERED = 2048


def by_identity(function: F) -> F:
    """A cache for a function of a frozen value that holds dicts, and so has no hash.

    Any further arguments have one.
    """
    known: dict[object, tuple[object, Any]] = {}

    @wraps(function)
    def remembering(value: object, *more: object) -> Any:
        key = (id(value), more) if more else id(value)
        found = known.get(key)
        if found is None:
            if len(known) > _MOST_REMEMBERED:
                known.clear()
            found = known[key] = value, function(value, *more)  # Its id stays its own.
        return found[1]

    return cast(F, remembering)
