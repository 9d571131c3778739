"""The one widget. It is given all of its rows, and sends only the cells that differ."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from os.path import commonprefix

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.ui.toolkit.lines import Line, Span, width_of
from tracker.ui.toolkit.pens import Pen, Stroke, pen_of, written
from tracker.ui.toolkit.themes import Palette

_COST_OF_A_JUMP = 6  # In bytes. Fewer unchanged cells than this are cheaper to write again.


class Canvas(Widget, inherit_css=False):
    """Textual paints it whole. For a change it would rewrite each row from its left edge, at twice
    the bytes and a fifth of a key's time, so changes go straight to the terminal."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Canvas { height: 100%; }"

    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__()
        self._write = write
        self._lines: list[Line] = []
        self._palette: Palette | None = None

    def show(self, lines: list[Line], palette: Palette) -> None:
        old, self._lines = self._lines, lines
        same_size = len(old) == len(lines) > 0 and width_of(old[0]) == width_of(lines[0])
        if palette is not self._palette or not same_size:
            self._palette = palette
            self.refresh()
            return
        console = self.app.console
        changes = written(
            stroke
            for y, (before, after) in enumerate(zip(old, lines, strict=True))
            if before != after
            for stroke in _strokes(console, palette, y, before, after)
        )
        if changes:
            self._write(changes)

    def render_lines(self, crop: Region) -> list[Strip]:
        # The window may have changed size, and then a new frame is coming.
        palette, lines = self._palette, self._lines
        rows = (
            Strip(palette.segments(lines[y])) if palette and y < len(lines) else Strip([])
            for y in crop.line_range
        )
        return [row.crop_extend(crop.x, crop.right, None) for row in rows]


@lru_cache(maxsize=1024)
def _strokes(console: Console, palette: Palette, y: int, before: Line, after: Line) -> list[Stroke]:
    return [
        ("" if n else f"\x1b[{y + 1};{x + 1}H", _pen(console, segment.style), segment.text)
        for x, run in changed(before, after)
        for n, segment in enumerate(palette.segments(run))
    ]


@lru_cache(maxsize=512)
def _pen(console: Console, style: Style | None) -> Pen:
    return pen_of(Strip([Segment("x", style)]).render(console))


def changed(before: Line, after: Line) -> list[tuple[int, Line]]:
    """The stretches of `after` that differ from a line of the same width, each with its column."""
    old = dict(_placed(before))
    padding = {x + len(span[0]): span for x, span in old.items() if not span[0].strip(" ")}
    runs: list[tuple[int, Line]] = []
    unchanged: Line = ()
    for x, span in _placed(after):
        if old.get(x) == span:
            unchanged += (span,)
            continue
        (text, style), blank = span, _old_padding(padding.get(x + len(span[0])), span)
        text = text[: len(text) - blank]
        if runs and text and width_of(unchanged) < _COST_OF_A_JUMP:
            runs[-1] = runs[-1][0], (*runs[-1][1], *unchanged, (text, style))
        elif text:
            kept = _same_start(old.get(x), (text, style))
            runs.append((x + kept, ((text[kept:], style),)))
        unchanged = (*(() if text else unchanged), (" " * blank, style))
    return [run for run in runs if width_of(run[1])]


def _placed(line: Line) -> Iterator[tuple[int, Span]]:
    x = 0
    for span in line:
        if span[0]:
            yield x, span
            x += cell_len(span[0])


def _same_start(old: Span | None, new: Span) -> int:
    """Only in plain ASCII, where a character is a cell and cannot join the next."""
    if not old or old[1] != new[1] or not (old[0] + new[0]).isascii():
        return 0
    return len(commonprefix([old[0], new[0]]))  # noqa: RUF071  These are not paths.


def _old_padding(old: Span | None, new: Span) -> int:
    """How many of a padding's cells were padding already. Both end in the same column."""
    if not old or old[1] != new[1] or new[0].strip(" "):
        return 0
    return min(len(old[0]), len(new[0]))
