"""The GM's screen: where each key goes, and what is drawn."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.journal import Entry
from tracker.model.pending import HitDiceToSpend, Outcome
from tracker.rules.rests import hit_dice
from tracker.session.session import Reply, Session
from tracker.storage import campaigns
from tracker.storage.store import Store
from tracker.ui.gm import footer, reactions
from tracker.ui.gm.bindings import BINDINGS
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.modes import answers, initiative, pages, party, pasting, quick, resting
from tracker.ui.gm.panes import notices, welcome
from tracker.ui.gm.panes.layout import Layout
from tracker.ui.gm.selection import is_tag
from tracker.ui.toolkit import command_line, picker
from tracker.ui.toolkit.controller import Controller, Hint, Mode
from tracker.ui.toolkit.lines import Line, paragraphs, strip
from tracker.ui.toolkit.settings import Settings
from tracker.views import cues, journal, summaries, unseen
from tracker.views.phrases.pending import pending_text

KEPT_ENTRIES = 120
LONG_ANSWER = 6


class GmScreen(GmController):
    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__(session, settings, BINDINGS)
        self.layout = Layout(self.selection, self.room_view, session.library, self.keys.label)
        self._entries = session.store.recent(KEPT_ENTRIES)
        self._revision = session.store.revision
        self._acted: Reply | None = None  # What the last key did anew, as an undo does not.
        self._log: list[Entry] | None = None
        self._counters = ""
        self._find_offers()
        if session.store.after_a_break and (key := self.keys.label("recap")):
            self.message = (f"Welcome back. {key} gives a recap of the last evening.",)

    def _find_offers(self) -> None:
        state = self.state
        self.given_away = unseen.given_away(state, self._entries)
        self.cues = cues.due(state, self._entries)
        self._counters = ""
        if state.first_pending(Outcome):
            with suppress(TrackerError):  # The fight goes on without the library.
                able = reactions.able_to_counter(state, self.session.library)
                self._counters = notices.how_to_counter(able, self.keys.label)

    def press(self, key: str) -> None:
        before, chosen, stray = self.state, self.selection.chosen, self.selection.missing_target
        typed, self._acted = isinstance(self.mode, command_line.CommandLine), None
        super().press(key)
        if not is_tag(key) and self.selection.missing_target == stray:
            self.selection.missing_target = ""
        if self._acted and not self.mode:
            if typed and self._acted.target in self.state.creatures:
                self.selection.chosen = self._acted.target
            self.mode = self._what_follows(before, typed)
        self.selection.has_just_moved = self.selection.chosen != chosen and self.state is before
        if self.selection.chosen != chosen:
            self.selection.turn_leads = False
        if not self._acted and (self.selection.tagging or self.selection.chosen != chosen):
            self.room_view.gives_way = True

    def _what_follows(self, before: Campaign, typed: bool) -> Mode | None:
        """The prompt that what the GM has just done leads on to."""
        state, question = self.state, self.state.question
        has_begun = state.combat and state.combat.fresh and not before.combat
        if has_begun and self.settings.ask_initiative:
            return initiative.walk(self)
        if typed:
            return None
        if question and notices.wants_a_die(question) and question != before.question:
            return answers.DiePrompt(self, question)
        window, old = (table.first_pending(HitDiceToSpend) for table in (state, before))
        is_new = window and (not old or old.id != window.id)
        if is_new and not state.rest and hit_dice.anyone_can_spend(state):
            return resting.HitDiceMode(self)
        return None

    def act_on(self, key: str) -> None:
        in_a_row, self.selection.tagging = self.selection.tagging, False
        self.selection.follows_a_tag = in_a_row
        question = self.state.question
        if is_tag(key):
            self.selection.tag(self.state, key, in_a_row)
        elif key in "0123456789":
            self.mode = quick.damage(self, key)
        elif binding := self.keys.binding(key, answering=bool(question and not question.owner)):
            binding.do(self)

    def help(self) -> Mode:
        return pages.help_page(self)

    def cancel(self) -> None:
        if not self.mode:
            self.selection.marks, self.room_view.gives_way = (), False
        self.selection.tagging = False
        super().cancel()

    def pasted(self, text: str) -> None:
        if pasting.offer(self, text):
            return
        self.mode = command_line.CommandLine(self)
        self.mode.paste(text.lstrip().removeprefix(":"))

    def move_to(self, store: Store, is_new: bool) -> None:
        move_to(self, self.session.who, store, is_new)

    def changed(self, before: Campaign, reply: Reply | None) -> None:
        store, state = self.session.store, self.state
        is_own = store.revision == self._revision + 1
        if reply and is_own and 0 < reply.taken_back < len(self._entries) - KEPT_ENTRIES // 2:
            del self._entries[-reply.taken_back :]
        elif reply and is_own and reply.entries:
            self._entries = [*self._entries[-KEPT_ENTRIES:], *reply.entries[-KEPT_ENTRIES * 10 :]]
        else:
            self._entries = store.recent(KEPT_ENTRIES)
        self._revision, self._log = store.revision, None
        self._find_offers()
        self.selection.follow(before, state, expected=reply is not None)
        self._acted = reply if reply and reply.entries else None
        if (state.active and state.active.id) != (before.active and before.active.id):
            self.selection.turn_leads = True
        if state.room != before.room:
            self.room_view.top = 0
        if not reply:
            return
        self.selection.marks, self.room_view.gives_way = (), False
        has_entered = any(fact.kind == "room" for entry in reply.entries for fact in entry.facts)
        outcome = state.first_pending(Outcome)
        if outcome and outcome != before.first_pending(Outcome):
            self.message = ()  # The notice says it.
        elif has_entered and not state.combat:
            self.message = ()  # The room's pane says it.
        elif len(reply.said) > LONG_ANSWER:
            self.message = ()
            self.mode = picker.Pager(self, partial(paragraphs, reply.said), passes_keys=True)

    def poll(self) -> bool:
        changed = super().poll()
        if self.mode:
            self.mode.prepare()
        if not self.odds:
            return changed
        # Once its page is closed, it follows only a fight that is still being put together.
        if not self.mode and (self.state.combat or self.odds.fight or self.odds.trouble):
            self.odds.stop()
            self.odds = None
            return True
        return self.odds.follow(self.state) or changed

    @property
    def is_busy(self) -> bool:
        return bool(self.odds and self.odds.is_busy)

    def close(self) -> None:
        if self.odds:
            self.odds.stop()
        super().close()

    def header(self, width: int) -> Line:
        return strip(summaries.headline(self.state), width)

    def said(self, width: int) -> list[Line]:
        """With no mode open it goes under the journal, and covers nothing."""
        return super().said(width) if self.mode else []

    def body(self, width: int, height: int) -> list[Line]:
        state = self.state
        if self._log is None:
            self._log = journal.folded(journal.without_turns(self._entries))
            asked = state.question and pending_text(state, state.question)
            if asked and self._log and self._log[-1].text.startswith(asked):
                self._log.pop()  # The notice says it.
        waiting = notices.rows(state, width, self.keys.label("use"), self._counters)
        waiting += notices.offer_to_take(self.cues, self.keys.label("due"), width)
        waiting += [] if self.mode else super().said(width)
        if self.given_away and (key := self.keys.label("hide")):
            waiting += notices.offer_to_reveal(self.given_away, key, width)
        if self.odds and not (state.combat or self.odds.fight):
            waiting[:0] = paragraphs([self.odds.headline], width, "effect")
        empty: list[Line] = []
        if not state.order:
            empty = welcome.rows(self.session.store.name, state, self.keys.label, width)
            empty = empty[:1] if self.mode else empty
        return self.layout.body(state, self._log, waiting, self.mode, empty, width, height + 1)

    def hints(self) -> Sequence[Hint]:
        return footer.hints(self.state, self.keys.label, bool(self.cues))


def move_to(old: Controller, who: str, store: Store, is_new: bool) -> None:
    """Put a screen on this campaign in the old screen's place."""
    campaigns.remember(store.name)
    screen = old.successor = GmScreen(Session(store, who), old.settings)
    screen.use_theme(old.theme)
    screen.mode = party.Party(screen) if is_new else None
    old.close()
