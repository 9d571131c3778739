"""What the GM's keys and modes work with: the selection, and sending requests."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.commands.requests import Request, Work
from tracker.commands.words import quote
from tracker.model.creature import Creature
from tracker.model.intents.base import Ids
from tracker.session.session import Session
from tracker.storage.store import Store
from tracker.ui.gm.keymap import Binding, Keymap
from tracker.ui.gm.selection import RoomView, Selection, ids_of
from tracker.ui.toolkit.campaign_controller import CampaignController
from tracker.ui.toolkit.settings import Settings
from tracker.views import lookups
from tracker.views.cues import Cue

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
