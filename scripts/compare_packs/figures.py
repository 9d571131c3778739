"""The plain figures that every reader yields, and how they are found in a line of text."""

import html
import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from tracker.notation.plurals import singular
from tracker.notation.text import fold

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
CASTER_LEVELS = range(1, 21)
USUAL_LEVEL = 10  # The caster level at which durations are compared.

_DICE = re.compile(r"(?<![\w])(\d*)d(\d+)((?: ?[-+] ?\d+(?![\dd]))*)")
_TIMES = {"once": "1", "twice": "2", "three": "3", "four": "4", "six": "6", "eight": "8"}
_DC = re.compile(r"\bDC(?::|[a-z ]{0,16} is)? ?(\d+)")


class Figure(NamedTuple):
    kind: str  # Such as "hp", "dice" or "dc".
    value: str
    part: str = ""  # The action that has it. Without one, it may be anywhere in the entry.


@dataclass
class Entry:
    """A monster or a spell, as one side has it."""

    name: str
    other_names: tuple[str, ...] = ()
    stated: set[Figure] = field(default_factory=set)  # The other side must have these.
    allowed: set[Figure] = field(default_factory=set)  # The other side may have these.

    def state(self, kind: str, *values: object, part: str = "") -> None:
        self.stated |= {Figure(kind, str(v), part) for v in values if v not in (None, "")}

    def allow(self, kind: str, *values: object, part: str = "") -> None:
        self.allowed |= {Figure(kind, str(v), part) for v in values if v not in (None, "")}

    def state_text(self, text: str, part: str = "") -> None:
        self.state("dice", *dice_in(text), part=part)
        self.state("dc", *dcs_in(text), part=part)

    def allow_text(self, text: str, part: str = "") -> None:
        self.allow("dice", *dice_in(text), part=part)
        self.allow("dc", *dcs_in(text), part=part)


def plain(text: str) -> str:
    """Without markup, and with one kind of dash."""
    bare = html.unescape(re.sub("<[^>]*>", " ", text))
    return " ".join(re.sub("[−–—]", "-", bare).split())


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(map(singular, re.findall("[a-z0-9]+", re.sub("['’]", "", fold(name)))))


def dice(count: int, sides: int, bonus: int = 0) -> str:
    return f"{count}d{sides}{bonus:+}" if bonus else f"{count}d{sides}"


def throws_in(text: str) -> list[tuple[int, int, int]]:
    """The count, sides and bonus of each."""
    return [
        (int(count or 1), int(sides), sum(map(int, re.findall(r"[-+]\d+", rest.replace(" ", "")))))
        for count, sides, rest in _DICE.findall(plain(text))
    ]


def dice_in(text: str) -> list[str]:
    return [dice(*throw) for throw in throws_in(text)]


def dcs_in(text: str) -> list[str]:
    return _DC.findall(plain(text))


def number_in(text: str | None) -> int | None:
    found = re.search(r"[-+]?\d+", plain(text or "").replace(",", ""))
    return int(found[0]) if found else None


def times_a_day(text: str) -> list[str]:
    found = re.findall(
        rf"(\d+|{'|'.join(_TIMES)})(?: times)?(?:/| per | a | each )day", text.lower()
    )
    return [_TIMES.get(count, count) for count in found]


def length(count: int, unit: str, round_length: int = 6) -> str:
    """In seconds, so that 60 minutes are an hour. A unit goes by its first letter."""
    day = 86_400
    units = {"s": 1, "r": round_length, "m": 60, "t": 600, "h": 3_600, "d": day, "w": 7 * day}
    return f"{count * (units | {'y': 365 * day})[unit[0].lower()]}s"


def at_slot(slot: int | str, roll: str) -> str:
    return f"{roll} at slot {slot}"


def at_level(level: int | str, roll: str) -> str:
    return f"{roll} at level {level}"
