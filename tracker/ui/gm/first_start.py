"""The first start, before there is any campaign."""

from collections.abc import Sequence
from functools import partial

from tracker.ui.gm.bindings import BINDINGS
from tracker.ui.gm.keymap import Keymap
from tracker.ui.gm.modes.switching import Campaigns
from tracker.ui.gm.screen import move_to
from tracker.ui.toolkit.controller import Controller, Hint
from tracker.ui.toolkit.lines import Line, block, plain
from tracker.ui.toolkit.settings import Settings


class FirstStart(Controller):
    has_help = False

    def __init__(self, who: str, settings: Settings) -> None:
        super().__init__(settings)
        Keymap(BINDINGS, settings.keys)  # A mistake shows now, and not once a campaign is made.
        self.start = self.mode = Campaigns(self, partial(move_to, self, who))

    def cancel(self) -> None:
        self.is_closing, self.mode = self.mode is self.start, self.start

    def act_on(self, key: str) -> None:
        self.mode = self.start

    def header(self, width: int) -> Line:
        return plain("tracker", "strong")

    def body(self, width: int, height: int) -> list[Line]:
        return block([], width, height)

    def hints(self) -> Sequence[Hint]:
        return (("Enter", "begin"),)
