"""A controller at an open campaign, the GM's or a player's."""

from functools import cached_property

from tracker.commands.requests import Request
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.session.progress import Progress
from tracker.session.session import Reply, Session
from tracker.ui.toolkit.controller import Controller
from tracker.ui.toolkit.settings import Settings

RECALLED = 200


class CampaignController(Controller):
    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__(settings)
        self.session = session
        self._trouble = ""
        self._shown = session.state
        self._replacements = 0

    @property
    def state(self) -> Campaign:
        return self.session.state

    @property
    def version(self) -> tuple[int, int]:
        """It changes whenever the table does."""
        return self.session.store.replacements, self.session.store.revision

    @cached_property
    def history(self) -> list[str]:
        """Commands, the newest first."""
        return self.session.store.commands(self.session.who, RECALLED)

    def run(self, asked: Request | str, seen: Campaign | None = None) -> None:
        before = self.state
        try:
            reply = self.session.run(asked, seen or before)
        except TrackerError:
            self.poll()
            raise
        self.message, self._shown = reply.said, self.state
        self.changed(before, reply)

    def changed(self, before: Campaign, reply: Reply | None) -> None:
        """The campaign is not what it was: through a reply here, or by someone else."""

    def poll(self) -> bool:
        store, before = self.session.store, self._shown
        try:
            changed, trouble = store.refresh(), self.session.trouble
        except TrackerError as error:
            changed, trouble = False, str(error)
        if changed := changed or self.state is not before:
            self._shown = self.state
            self.attempt(lambda: self.changed(before, None))
        if store.replacements != self._replacements:
            self._replacements = store.replacements
            self.replaced()
        elif self._trouble and not trouble and self.failed:
            self.message, self.failed, changed = (), False, True
        news, self._trouble = bool(trouble) and trouble != self._trouble, trouble
        if news:
            self.troubled(trouble)
        return changed or news

    def replaced(self) -> None:
        """The campaign's file was restored or overwritten, and the screen has followed."""
        self.message = ("The campaign's file was replaced. This is the table that it holds.",)
        self.failed = False

    def troubled(self, trouble: str) -> None:
        self.message, self.failed = (trouble,), True

    def show_progress_on(self, progress: Progress) -> None:
        self.session.progress = progress

    def close(self) -> None:
        self.session.close()
