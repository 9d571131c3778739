"""The first start, before there is any campaign."""

from collections.abc import Sequence

from tracker.ui.actions import ACTIONS
from tracker.ui.desk import Desk, Hint
from tracker.ui.keymap import Keymap
from tracker.ui.lines import Line, block, plain
from tracker.ui.modes.switching import Campaigns
from tracker.ui.settings import Settings


class Lobby(Desk):
    has_help = False

    def __init__(self, who: str, settings: Settings) -> None:
        super().__init__(settings)
        Keymap(ACTIONS, settings.keys)  # A mistake shows now, and not once a campaign is made.
        self.start = self.mode = Campaigns(self, who)

    def cancel(self) -> None:
        self.closed, self.mode = self.mode is self.start, self.start

    def act_on(self, key: str) -> None:
        self.mode = self.start

    def header(self, width: int) -> Line:
        return plain("tracker", "strong")

    def body(self, width: int, height: int) -> list[Line]:
        return block([], width, height)

    def hints(self) -> Sequence[Hint]:
        return (("Enter", "begin"),)
