"""Painting text in as few bytes as its styles allow: only what differs from the last is sent."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tracker.notation.patterns import pattern

_CODE = pattern(r"[34]8;5;[0-9]+|[34]8;2(?:;[0-9]+){3}|[0-9]+")
_INK = pattern(r"38;.*|[39][0-9]")
_PAPER = pattern(r"48;.*|4[0-9]|10[0-7]")
_UNSEEN_ON_A_SPACE = {"1", "2", "3"}  # Bold, dim and italic.


class Pen(NamedTuple):
    """A style, as the terminal's codes."""

    manner: frozenset[str] = frozenset()
    ink: str = "39"
    paper: str = "49"


PLAIN = Pen()
Stroke = tuple[str, Pen, str]  # A move of the cursor, if any, and text with its pen.


@lru_cache(maxsize=512)
def pen_of(painted: str) -> Pen:
    """From a sample of text that has been painted in one style."""
    opening = re.match(r"\x1b\[([0-9;]*)m", painted)
    pen = PLAIN
    for code in _CODE.findall(opening[1] if opening else ""):
        if _INK.fullmatch(code):
            pen = pen._replace(ink=code)
        elif _PAPER.fullmatch(code):
            pen = pen._replace(paper=code)
        else:
            pen = pen._replace(manner=pen.manner | {code})
    return pen


@lru_cache(maxsize=4096)
def _change(old: Pen, new: Pen, is_blank: bool) -> str:
    if is_blank and old.paper == new.paper and old.manner | new.manner <= _UNSEEN_ON_A_SPACE:
        return ""
    dropped, codes = old.manner - new.manner, []
    if dropped == {"1"} and "2" not in new.manner:
        codes = ["22"]
    elif dropped or new == PLAIN != old:
        old, codes = PLAIN, ["0"]
    codes += sorted(new.manner - old.manner)
    codes += [now for was, now in ((old.ink, new.ink), (old.paper, new.paper)) if now != was]
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def written(strokes: Iterable[Stroke]) -> str:
    """It expects the terminal's plain style, and leaves it so."""
    parts, held = [], PLAIN
    for move, pen, text in strokes:
        if change := _change(held, pen, not text.strip(" ")):
            held = pen
        parts.append(move + change + text)
    return "".join(parts) + _change(held, PLAIN, False)
