"""The one kind of widget. It is given all of its rows, and repaints only the cells that differ."""

from functools import lru_cache

from rich.cells import cell_len
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.ui.toolkit.lines import Line, width_of
from tracker.ui.toolkit.themes import Palette


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []
        self._strips: list[Strip] = []
        self._palette: Palette | None = None

    def show(self, lines: list[Line], palette: Palette) -> None:
        old, self._lines = self._lines, lines
        width = width_of(lines[0]) if lines else 0
        same_size = len(old) == len(lines) and lines and self._strips[0].cell_length == width
        if palette is not self._palette or not same_size:
            self._palette = palette
            self._strips = [_strip(palette, line, width) for line in lines]
            self.refresh()
            return
        regions = []
        for y, (before, after) in enumerate(zip(old, lines, strict=True)):
            if before != after:
                self._strips[y] = _strip(palette, after, width)
                # Textual writes from the widget's left edge, so only the right can be spared.
                regions.append(Region(0, y, max(1, width - _shared_end(before, after)), 1))
        if regions:
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        strips = self._strips
        if strips and crop == (0, 0, strips[0].cell_length, len(strips)):
            return strips
        blank = Strip.blank(crop.right)  # The window has changed size, and a new frame is coming.
        rows = (strips[y] if y < len(strips) else blank for y in crop.line_range)
        return [row.crop_extend(crop.x, crop.right, None) for row in rows]


@lru_cache(maxsize=1024)
def _strip(palette: Palette, line: Line, width: int) -> Strip:
    """A strip remembers its bytes, so a row that scrolls or comes back costs nothing."""
    return Strip(palette.segments(line), width)


@lru_cache(maxsize=1024)
def _shared_end(line: Line, other: Line) -> int:
    """The cells with which two lines both end."""
    cells = 0
    for mine, theirs in zip(reversed(line), reversed(other), strict=False):
        if mine != theirs:
            if mine[1] == theirs[1] and mine[0].isspace() and theirs[0].isspace():
                cells += min(len(mine[0]), len(theirs[0]))
            break
        cells += cell_len(mine[0])
    return cells
