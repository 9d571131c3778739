"""What the GM's keys and modes work with: the selection, and sending requests."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.commands.requests import Request, Work
from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.intents.base import Ids
from tracker.session.session import Session
from tracker.storage.store import Store
from tracker.ui.gm.keymap import Binding, Keymap
from tracker.ui.gm.selection import RoomView, Selection, ids_of
from tracker.ui.toolkit import overriding, prompt
from tracker.ui.toolkit.campaign_controller import CampaignController
from tracker.ui.toolkit.settings import Settings
from tracker.views import lookups
from tracker.views.cues import Cue
from tracker.views.narration import refusals

if TYPE_CHECKING:
    from tracker.ui.gm.odds_watch import OddsWatch


class GmController(CampaignController):
    def __init__(
        self, session: Session, settings: Settings, bindings: Sequence[Binding["GmController"]]
    ) -> None:
        super().__init__(session, settings)
        self.keys = Keymap(bindings, settings.keys)
        self.selection = Selection()
        self.room_view = RoomView()
        # What the GM last turned on for an attack, by when the fight began and by kind of attacker.
        self.situations: dict[tuple[int, str], set[str]] = {}
        self.given_away: list[Creature] = []  # Hidden, though they have attacked or cast.
        self.cues: list[Cue] = []
        self.odds: OddsWatch | None = None
        self._refused_at = session.state
        self._is_by_key = False  # What runs was not typed as a command.
        self._anyway: Request | str | None = None  # What overrides the last key's refusal.

    def press(self, key: str) -> None:
        anyway, self._anyway = self._anyway, None
        self._is_by_key = not (self.mode and self.mode.takes_commands)
        try:
            if anyway and key == overriding.KEY:
                self.message, self.failed = (), False
                self.attempt(lambda: self._override(anyway))
            else:
                super().press(key)
        finally:
            self._is_by_key = False

    def _override(self, anyway: Request | str) -> None:
        mode = self.mode
        self.run(anyway, self._refused_at)
        self.mode = None if self.mode is mode else self.mode
        if isinstance(mode, prompt.Prompt):
            mode.finished()

    def run(self, asked: Request | str, seen: Campaign | None = None) -> None:
        try:
            super().run(asked, seen)
        except refusals.Overridable as error:
            if not self._is_by_key:
                raise
            self._anyway, self._refused_at = overriding.anyway(asked, error.reason), self.state
            raise TrackerError(refusals.for_keys(str(error), overriding.LABEL)) from None

    @cached_property
    def topics(self) -> "lookups.TopicIndex":
        return lookups.TopicIndex()

    @property
    def targets(self) -> list[Creature]:
        return self.selection.targets(self.state)

    def ids(self, creatures: list[Creature] | None = None) -> Ids:
        """Of these creatures, or else of the selection. All must still be on the table."""
        return ids_of(self.state, creatures or self.targets)

    def names(self, ids: Ids) -> str:
        return ",".join(quote(self.state.creatures[id].name) for id in ids)

    def request(self, work: Work, command: str, ids: Ids = (), words: str = "") -> Request:
        """The history shows it as the line that would have done the same."""
        return Request(work, " ".join(filter(None, (command, self.names(ids), words))), ids)

    def read(self, command: str, creatures: list[Creature], words: str) -> Request:
        """What was typed into a prompt over these creatures."""
        ids = self.ids(creatures)
        request = self.session.read_for(ids, f"{command} {words}")
        return replace(
            request, line=self.request(request.work, command, ids, words).line, subjects=ids
        )

    def move_to(self, store: Store, is_new: bool) -> None:
        """Leave this campaign for another."""
        raise NotImplementedError
