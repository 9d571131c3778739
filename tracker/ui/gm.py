"""The GM's desk."""

from collections.abc import Sequence
from functools import partial

from tracker.commands.session import Outcome, Session
from tracker.rules import glance, journal
from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature
from tracker.rules.journal import Entry
from tracker.ui import actions, keymap, selection
from tracker.ui.campaign_desk import CampaignDesk
from tracker.ui.desk import Hint, Mode
from tracker.ui.lines import Line, paragraphs, strip
from tracker.ui.modes import quick
from tracker.ui.modes.command_line import CommandLine
from tracker.ui.modes.picker import Pager
from tracker.ui.settings import Settings
from tracker.ui.views import notices, welcome
from tracker.ui.views.layout import Layout

KEPT_ENTRIES = 120
LONG_ANSWER = 6


class GmDesk(CampaignDesk):
    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__(session, settings)
        self.keys = keymap.Keymap(actions.ACTIONS, settings.keys)
        self.selection = selection.Selection()
        self.layout = Layout(self.selection)
        self._entries = session.store.recent(KEPT_ENTRIES)
        self._revision = session.store.revision
        self._acted: Outcome | None = None  # What the last key did anew, as an undo does not.
        self._log: list[Entry] | None = None

    @property
    def targets(self) -> list[Creature]:
        return self.selection.targets(self.state)

    def named(self, creatures: list[Creature] | None = None) -> str:
        return selection.names(self.state, creatures or self.targets)

    def press(self, key: str) -> None:
        before, chosen, stray = self.state, self.selection.chosen, self.selection.stray
        typed, self._acted = isinstance(self.mode, CommandLine), None
        super().press(key)
        if not selection.is_tag(key) and self.selection.stray == stray:
            self.selection.stray = ""
        if self._acted and not self.mode:
            if typed and self._acted.target in self.state.creatures:
                self.selection.chosen = self._acted.target
            actions.lead_on(self, before, typed)
        if self.selection.chosen != chosen:
            self.selection.turn_leads = False

    def act_on(self, key: str) -> None:
        in_a_row, self.selection.tagging = self.selection.tagging, False
        self.selection.deliberate = in_a_row
        if selection.is_tag(key):
            self.selection.tag(self.state, key, in_a_row)
        elif key in "0123456789":
            self.mode = quick.damage(self, key)
        elif action := self.keys.action(key, self.state):
            action.do(self)

    def help(self) -> Mode:
        from tracker.ui.modes.pages import help_page

        return help_page(self)

    def cancel(self) -> None:
        if not self.mode:
            self.selection.marks = ()
        self.selection.tagging = False
        super().cancel()

    def pasted(self, text: str) -> None:
        self.mode = CommandLine(self)
        self.mode.paste(text.lstrip().removeprefix(":"))

    def changed(self, before: Campaign, outcome: Outcome | None) -> None:
        store, state = self.session.store, self.state
        if outcome and outcome.entries and store.revision == self._revision + 1:
            self._entries = [*self._entries[-KEPT_ENTRIES:], *outcome.entries]
        else:
            self._entries = store.recent(KEPT_ENTRIES)
        self._revision, self._log = store.revision, None
        self.selection.follow(before, state, expected=outcome is not None)
        self._acted = outcome if outcome and outcome.entries else None
        if (state.active and state.active.id) != (before.active and before.active.id):
            self.selection.turn_leads = True
        if outcome:
            self.selection.marks = ()
        if outcome and state.offer and state.offer != before.offer:
            self.message = ()  # The notice says it.
        elif outcome and len(outcome.said) > LONG_ANSWER:
            self.message, self.mode = (
                (),
                Pager(self, partial(paragraphs, outcome.said), passes_keys=True),
            )

    def header(self, width: int) -> Line:
        return strip(glance.headline(self.state), width)

    def said(self, width: int) -> list[Line]:
        """With no mode open it goes under the journal, and covers nothing."""
        return super().said(width) if self.mode else []

    def body(self, width: int, height: int) -> list[Line]:
        state = self.state
        if self._log is None:
            self._log = journal.folded(journal.without_turns(self._entries))
            if state.pending and self._log and self._log[-1].text.startswith(state.pending.text):
                self._log.pop()  # The notice says it.
        waiting = [*notices.rows(state, width), *([] if self.mode else super().said(width))]
        name = self.session.store.name
        empty = (
            ()
            if state.order
            else welcome.rows(name, state, self.keys, width)[: 1 if self.mode else None]
        )
        return self.layout.body(state, self._log, waiting, self.mode, empty, width, height + 1)

    def hints(self) -> Sequence[Hint]:
        return self.keys.hints(self.state)
