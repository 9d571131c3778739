"""Dice expressions, the one formula language: `3d12+9`, `d%`, `4d6kh3`, `(d4+cha)*level`."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from msgspec import Struct

from tracker.errors import TrackerError
from tracker.notation.names import did_you_mean
from tracker.notation.patterns import pattern
from tracker.notation.text import quoted

MAX_DICE = 1000
MAX_NUMBER = 1_000_000
MAX_LENGTH = 200
MAX_DEPTH = 20

Variables = Mapping[str, int]
NO_VARIABLES: Variables = {}


class Throw(Struct, frozen=True):
    count: int
    sides: int
    keep: int
    highest: bool = True

    def kept(self, faces: list[int]) -> list[int]:
        if self.keep == self.count:
            return faces
        return sorted(faces, reverse=self.highest)[: self.keep]


class Operation(Struct, frozen=True):
    sign: str
    left: "Node"
    right: "Node"


Node = int | str | Throw | Operation

_TOKEN = pattern(
    r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?:k(?P<end>[hl]?)(?P<keep>[0-9]*))?"
    r"|(?P<number>[0-9]+)|(?P<name>[a-z_]+)|\S"
)
_TIMES = pattern(r"(?<![a-z_])x(?= ?[0-9(])")  # As in 2d6x10.
_TYPOGRAPHY = str.maketrans("−–×÷[]", "--*/()")


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        plain = _TIMES.sub("*", text.lower().translate(_TYPOGRAPHY))
        self.tokens = list(_TOKEN.finditer(plain))[::-1]

    def fault(self, cause: str) -> TrackerError:
        return TrackerError(f"Cannot read the dice {quoted(self.text)}: {cause}.")

    def take(self, signs: str) -> str:
        return self.tokens.pop()[0] if self.tokens and self.tokens[-1][0] in list(signs) else ""

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while sign := self.take("+-"):
            node = Operation(sign, node, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.term(depth)
        while sign := self.take("*/"):
            node = Operation(sign, node, self.term(depth))
        return node

    def term(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise self.fault(f"the limit is {MAX_DEPTH} brackets deep")
        if sign := self.take("+-"):
            return Operation(sign, 0, self.term(depth + 1))
        if self.take("("):
            node = self.sum(depth + 1)
            if not self.take(")"):
                raise self.fault("a bracket is not closed")
            return node
        if not self.tokens:
            raise self.fault("it stops short. Try 7 or 2d6+3")
        token = self.tokens.pop()
        if token["sides"]:
            return self.throw(token)
        if token["number"]:
            return self.number(token["number"])
        if token["name"] in ("min", "max") and self.take("("):
            left = self.sum(depth + 1)
            right = self.sum(depth + 1) if self.take(",") else None
            if right is None or not self.take(")"):
                raise self.fault(f"{token['name']} takes two figures, as in min(level, 5)")
            return Operation(token["name"], left, right)
        if token["name"]:
            return token["name"]
        raise self.stray(token)

    def stray(self, token: re.Match[str]) -> TrackerError:
        return self.fault(f"{quoted(token[0])} does not belong there. Try 7 or 2d6+3")

    def number(self, digits: str) -> int:
        if int(digits) > MAX_NUMBER:
            raise self.fault(f"the largest number is {MAX_NUMBER:,}")
        return int(digits)

    def throw(self, token: re.Match[str]) -> Throw:
        count = int(token["count"] or 1)
        sides = 100 if token["sides"] == "%" else self.number(token["sides"])
        keep = count if token["keep"] is None else int(token["keep"] or 1)
        if not count or not sides:
            raise self.fault("a roll needs at least one die, with at least one side")
        if not 1 <= keep <= count:
            raise self.fault(f"it keeps {keep} of {count} dice")
        return Throw(count, sides, keep, token["end"] != "l")


@lru_cache(maxsize=2048)
def parse(text: str) -> Node:
    parser = _Parser(text[: MAX_LENGTH + 1])
    if len(text) > MAX_LENGTH:
        raise parser.fault(f"the limit is {MAX_LENGTH} characters")
    node = parser.sum(0)
    if parser.tokens:
        raise parser.stray(parser.tokens[-1])
    if sum(throw.count for throw in throws(node)) > MAX_DICE:
        raise parser.fault(f"the limit is {MAX_DICE:,} dice a roll")
    return node


def throws(node: Node) -> list[Throw]:
    if isinstance(node, Operation):
        return throws(node.left) + throws(node.right)
    return [node] if isinstance(node, Throw) else []


def subtracted(node: Node, negative: bool = False) -> Iterator[bool]:
    """For each group of dice, left to right, whether it is taken away."""
    if isinstance(node, Throw):
        yield negative
    elif isinstance(node, Operation):
        yield from subtracted(node.left, negative)
        yield from subtracted(node.right, negative != (node.sign == "-"))


def names(node: Node) -> list[str]:
    if isinstance(node, Operation):
        return names(node.left) + names(node.right)
    return [node] if isinstance(node, str) else []


def _combine(sign: str, left: int, right: int) -> int:
    if sign in ("min", "max"):
        return min(left, right) if sign == "min" else max(left, right)
    if sign == "/":
        if not right:
            raise TrackerError("The dice divide by zero.")
        return left // right
    result = left + right if sign == "+" else left - right if sign == "-" else left * right
    if abs(result) > MAX_NUMBER * MAX_DICE:
        raise TrackerError(f"The dice come to more than {MAX_NUMBER * MAX_DICE:,}.")
    return result


def evaluate(node: Node, variables: Variables, throw: Callable[[Throw], int]) -> int:
    """The total, left to right, where `throw` gives the worth of each group of dice."""
    if type(node) is int:
        return node
    if type(node) is Throw:
        return throw(node)
    if type(node) is Operation:
        left = evaluate(node.left, variables, throw)
        return _combine(node.sign, left, evaluate(node.right, variables, throw))
    assert isinstance(node, str)
    if node not in variables:
        hint = did_you_mean(node, variables) or " Try 7 or 2d6+3."
        raise TrackerError(f"{quoted(node)} is not a number, dice or a known variable.{hint}")
    return variables[node]


def _bounds(node: Node, variables: Variables) -> tuple[int, int]:
    if isinstance(node, Throw):
        return node.keep, node.keep * node.sides
    if not isinstance(node, Operation):
        value = evaluate(node, variables, lambda _: 0)
        return value, value
    left, right = _bounds(node.left, variables), _bounds(node.right, variables)
    if node.sign == "/" and right[0] <= 0 <= right[1]:
        raise TrackerError("The dice divide by zero.")
    corners = [_combine(node.sign, one, other) for one in left for other in right]
    return min(corners), max(corners)


def bounds(text: str, variables: Variables = NO_VARIABLES) -> tuple[int, int]:
    """The lowest and highest totals. Whatever passes this can be rolled without an error."""
    return _bounds(parse(text), variables)


def average(text: str, variables: Variables = NO_VARIABLES) -> int:
    """Midway between the bounds, rounded down, as stat blocks do. Exact where there are no dice."""
    fixed = _without_variables(text)
    if fixed is not None:
        return fixed
    if not is_rolled(text):
        return evaluate(parse(text), variables, lambda _: 0)
    return sum(bounds(text, variables)) // 2


@lru_cache(maxsize=2048)
def _without_variables(text: str) -> int | None:
    return None if names(parse(text)) else sum(bounds(text)) // 2


@lru_cache(maxsize=2048)
def is_rolled(text: str) -> bool:
    return bool(throws(parse(text)))


class Roll(Struct, frozen=True):
    formula: str
    total: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        if not self.faces:
            return str(self.total)
        shown = ",".join(map(str, self.faces[:20])) + (",..." if len(self.faces) > 20 else "")
        return f"{self.formula} ({shown}) = {self.total}"


def number(text: str, what: str, low: int = 0, high: int = MAX_NUMBER) -> int:
    """A whole number as it is typed. `what` opens the message if it is none."""
    digits = text.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", digits) or not low <= int(digits) <= high:
        raise TrackerError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(text)}."
        )
    return int(digits)
