"""Formulas in braces, to be filled in for whoever acts: `{slot+5}d6`, `{caster_level}r`."""

import re
from collections.abc import Callable

from tracker.notation import dice
from tracker.notation.patterns import pattern

_BLANK = pattern(r"\{([a-z0-9_+*/(), -]+)\}")


def formulas(text: str) -> list[str]:
    return _BLANK.findall(text)


def filled(text: str, variables: dice.Variables) -> str:
    return _each(text, lambda formula: str(dice.average(formula, variables)))


def partly_filled(text: str, known: dice.Variables) -> str:
    """A formula that needs more than these stays, with these put in."""

    def write(formula: str) -> str:
        if known.keys() >= set(dice.names(dice.parse(formula))):
            return str(dice.average(formula, known))
        return "{" + re.sub("[a-z_]+", lambda name: str(known.get(name[0], name[0])), formula) + "}"

    return _each(text, write)


def with_ones(text: str) -> str:
    """For checking what stands round them."""
    return _each(text, lambda _: "1")


def _each(text: str, write: Callable[[str], str]) -> str:
    if "{" not in text:
        return text
    return _BLANK.sub(lambda found: write(found[1]), text).replace("+-", "-")
