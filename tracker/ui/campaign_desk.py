"""A desk at an open campaign, the GM's or a player's."""

from functools import cached_property

from tracker.commands.session import Outcome, Session
from tracker.rules.campaign import Campaign
from tracker.rules.errors import TrackerError
from tracker.ui.desk import Desk
from tracker.ui.settings import Settings

RECALLED = 200


class CampaignDesk(Desk):
    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__(settings)
        self.session = session
        self._trouble = ""

    @property
    def state(self) -> Campaign:
        return self.session.state

    @cached_property
    def history(self) -> list[str]:
        """Commands, the newest first."""
        return self.session.store.commands(self.session.who, RECALLED)

    def run(self, line: str, seen: Campaign | None = None) -> None:
        before = self.state
        try:
            outcome = self.session.run(line, seen or before)
        except TrackerError:
            self.poll()
            raise
        self.message = outcome.said
        self.changed(before, outcome)

    def changed(self, before: Campaign, outcome: Outcome | None) -> None:
        """The campaign is not what it was: through an outcome here, or by someone else."""

    def poll(self) -> bool:
        store, before = self.session.store, self.state
        try:
            changed, trouble = store.refresh(), store.backups.trouble
        except TrackerError as error:
            changed, trouble = False, str(error)
        if changed:
            self.attempt(lambda: self.changed(before, None))
        news, self._trouble = bool(trouble) and trouble != self._trouble, trouble
        if news:
            self.troubled(trouble)
        return changed or news

    def troubled(self, trouble: str) -> None:
        self.message, self.failed = (trouble,), True

    def put_away(self) -> None:
        self.session.store.close()
