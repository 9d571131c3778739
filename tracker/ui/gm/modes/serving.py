"""Serving the players' page, and the links and QR codes that open it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.errors import TrackerError
from tracker.ui.gm.controller import GmController
from tracker.ui.toolkit.controller import Hint, Mode
from tracker.ui.toolkit.lines import Line, block, fit, paragraphs, plain, rule, window
from tracker.ui.toolkit.menu import MOVES
from tracker.ui.toolkit.themes import Palette

if TYPE_CHECKING:
    from tracker.web.links import Link

_LEAST_FOR_NAMES = 22


class LinksPage(Mode):
    """It covers the table, so that the screen can be turned to a player. It shows one code at a
    time, so that their phone cannot catch another's."""

    def __init__(self, gm: GmController) -> None:
        if not gm.session.store.database.path:
            raise TrackerError("The demo is not saved, so it cannot be served. Make a campaign.")
        self.gm = gm
        self._campaign = gm.session.store.name
        self._index = 0
        self._revoking = False
        self._serve(lan=None)
        self._read_links()

    def _serve(self, lan: bool | None) -> None:
        from tracker.web import background

        self._server = background.serve(self._campaign, lan)

    def _read_links(self, revoke: "Link | None" = None) -> None:
        from tracker.web.links import Links

        with Links(self.gm.session.store) as links:
            if revoke:
                links.file.revoke(revoke.holder)
            self._links = links.for_everyone()
        self._index %= len(self._links)

    def press(self, key: str) -> None:
        from tracker.web import background

        link, confirmed, self._revoking = self._links[self._index], self._revoking, False
        if confirmed:
            if key == "y":
                self._read_links(revoke=link)
                self.gm.message = ("The old link no longer works. This is the new one.",)
        elif key in MOVES:
            self._index += MOVES[key]
            self._read_links()
        elif key == "x":
            self._revoking = True
        elif key == "L":
            try:
                self._serve(lan=not self._server.lan)
            except TrackerError:
                self._serve(lan=False)
                raise
        elif key == "s":
            background.stop(self._campaign)
            self.gm.mode, self.gm.message = None, ("The players' page is no longer served.",)
        elif key in ("q", "enter"):
            self.gm.mode = None

    def page(self, width: int, height: int) -> list[Line]:
        url = self._links[self._index].at(self._server.address)
        top = [rule(width, "The players' page"), *paragraphs([url], width, "strong")]
        room = height - len(top)
        code = _code(url, self.gm.palette, width - _LEAST_FOR_NAMES, room)
        left = min(40, width - len(code[0]) - 1) if code else width
        names = block(self._names(left - 1, room, has_code=bool(code)), left, room)
        beside = [*code, *[""] * room]
        return [*top, *((*row, (part, "")) for row, part in zip(names, beside, strict=False))]

    def _names(self, width: int, height: int, has_code: bool) -> list[Line]:
        if not self._server.is_running:
            notes = [("The server has stopped. Close this page and open it again.", "bad")]
        elif self._server.lan:
            notes = [("Phones on your network can open these links.", "good")]
        else:
            notes = [("Only this computer can open these links. Press L for phones too.", "warn")]
        if not has_code and not self.gm.palette.ascii_text:
            notes.append(("A larger window shows a QR code.", "dim"))
        below = [row for text, style in notes for row in ((), *paragraphs([text], width, style))]
        room = max(1, height - len(below) - 1)
        first = window(0, self._index, len(self._links), room)
        names = [
            fit((("› ", "key"), (link.title, "strong")), width, "selected")
            if number == self._index
            else fit(plain(f" {link.title}"), width)
            for number, link in enumerate(self._links)
        ]
        return [(), *names[first : first + room], *below]

    def prompt(self, width: int) -> Line:
        title = self._links[self._index].title
        return plain(f"{title}: revoke this link for a new one?", "warn") if self._revoking else ()

    def footer(self) -> Sequence[Hint]:
        if self._revoking:
            return ("y", "revoke"), ("n", "keep")
        reach = "this computer only" if self._server.lan else "network"
        return ("j/k", "whose"), ("L", reach), ("x", "revoke"), ("s", "stop"), ("Esc", "close")


def _code(url: str, palette: Palette, width: int, height: int) -> list[str]:
    """With as much of its margin as fits; nothing if it cannot be drawn whole."""
    from tracker.web import codes

    paper = palette.style("").bgcolor
    on_dark = not paper or paper.is_default or sum(paper.get_truecolor(foreground=False)) < 384
    for margin in () if palette.ascii_text else (4, 2, 1):
        rows = codes.rows(url, on_dark, margin)
        if len(rows) <= height and len(rows[0]) <= width:
            return rows
    return []
