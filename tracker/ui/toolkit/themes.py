"""Themes, and what a terminal can show of them."""

import os
import sys
from functools import cache
from pathlib import Path

from msgspec import structs
from rich.cells import cell_len
from rich.errors import StyleSyntaxError
from rich.segment import Segment
from rich.style import Style

import tracker
from tracker import system
from tracker.content.strict_toml import convert, read_toml
from tracker.errors import TrackerError
from tracker.notation.names import pick
from tracker.notation.text import quoted
from tracker.notation.values import Written
from tracker.storage import paths
from tracker.ui.toolkit.lines import Line

_ASCII = str.maketrans("┐┌┬┤├┼┴━─│▶›●○✓✗→×…·▸▲▼■□⏎↑↓", "+++++++#-|>>*o+x>x~.>^v#.<^v")


class Theme(Written, frozen=True):
    """A style that a file leaves out is the plain text's, or one that needs no colour."""

    about: str = ""
    text: str = "none"
    strong: str = "bold"
    dim: str = "none"
    rule: str = "none"
    title: str = "bold"
    bar: str = "none"
    key: str = "bold"
    selected: str = "bold"
    active: str = "bold reverse"
    party: str = "none"
    good: str = "none"
    reserve: str = "none"
    warn: str = "none"
    bad: str = "bold"
    alarm: str = "bold reverse"
    notice: str = "reverse"
    effect: str = "none"


def files() -> dict[str, Path]:
    """By name. A user's own file hides a shipped one."""
    package = Path(tracker.__file__).parent
    # The wheel has the folder inside the package, and a checkout has it alongside.
    shipped = package / "themes" if (package / "themes").is_dir() else package.parent / "themes"
    found = (*sorted(shipped.glob("*.toml")), *sorted(paths.themes_dir().glob("*.toml")))
    return {path.stem: path for path in found}


def load(name: str) -> Theme:
    known = files()
    path = known[pick(name, known, "theme")]
    theme = convert(read_toml(path), Theme, path.name)
    for key, value in structs.asdict(theme).items():
        try:
            if key != "about" and Style.parse(value).link:
                raise StyleSyntaxError
        except StyleSyntaxError:
            raise TrackerError(
                f'{path.name}: {key} is {quoted(value)}, but takes a style such as "bold #ffd787".'
            ) from None
    return theme


def usual() -> str:
    """With only 16 colours, the greys of the other themes run together."""
    many = "256" in os.environ.get("TERM", "") or os.environ.get("COLORTERM")
    return "dark" if many or system.WINDOWS else "terminal"  # Its consoles set neither variable.


class Palette:
    def __init__(self, theme: Theme, ascii_only: bool | None = None) -> None:
        self.theme = Theme() if os.environ.get("NO_COLOR") else theme
        narrow = "utf" not in (sys.__stdout__.encoding if sys.__stdout__ else "utf-8").lower()
        console = os.environ.get("TERM", "").startswith(("linux", "vt"))
        self.ascii_text = bool(ascii_only) or narrow
        self.ascii_glyphs = self.ascii_text or (
            ascii_only is None and (console or os.environ.get("LC_ALL") in ("C", "POSIX"))
        )
        self.look = cache(self._look)

    def style(self, names: str) -> Style:
        own = (getattr(self.theme, name, "reverse") for name in names.split() if name != "text")
        return Style.combine(map(Style.parse, (self.theme.text, *own)))

    def _look(self, names: str) -> tuple[Style, str]:
        """A style, and all that a space shows of it."""
        style = self.style(names)
        return style, str(style if style.reverse or style.underline else style.bgcolor)

    def segments(self, line: Line) -> list[Segment]:
        """As few as will do, since each costs some 25 bytes on the line."""
        runs: list[Segment] = []
        run, worn, behind = "", None, ""
        for text, names in line:
            style, backdrop = self.look(names)
            alike = backdrop == behind
            if alike and run.isspace():
                worn = style
            elif style is not worn and not (alike and text.isspace()):
                runs += [Segment(self._shown(run), worn)] if run else []
                run, worn, behind = "", style, backdrop
            run += text
        return [*runs, Segment(self._shown(run), worn)]

    def _shown(self, text: str) -> str:
        text = text.translate(_ASCII) if self.ascii_glyphs else text
        if not self.ascii_text or text.isascii():
            return text
        # A sequence, such as a flag, can be narrower than its characters taken letter by letter.
        marks = "".join(letter if letter.isascii() else "?" * cell_len(letter) for letter in text)
        return marks[: cell_len(text)].ljust(cell_len(text))
