"""The players' desk: a screen to watch, and with a seat, a few things to do."""

from collections.abc import Sequence

from tracker.commands.session import Outcome, Session
from tracker.commands.words import quote
from tracker.rules import glance, players
from tracker.rules.campaign import Campaign
from tracker.rules.errors import TrackerError
from tracker.ui.campaign_desk import CampaignDesk
from tracker.ui.desk import Hint, Mode
from tracker.ui.lines import Line, plain, rule, strip
from tracker.ui.modes.command_line import CommandLine
from tracker.ui.modes.menu import Menu, numbered
from tracker.ui.modes.picker import Pager
from tracker.ui.modes.prompt import Prompt
from tracker.ui.settings import Settings
from tracker.ui.views import players as screen

SEAT_KEYS = {
    "n": ("end turn", "next", "End your own turn."),
    "r": ("roll", "roll", "Roll dice where everyone sees them, such as d20+dex."),
    "i": ("initiative", "init", "Enter your initiative, before the first turn has ended."),
    "d": ("death save", "deathsave", "Make your death save, when one is due."),
    "h": ("Hit Die", "spend", "Spend one Hit Die, after a rest."),
    "b": ("ability", "use", "Use an ability or a spell slot."),
}
_SCROLLS = {"j": 5, "down": 5, "k": -5, "up": -5}


class _Abilities(Menu):
    def page(self, width: int, height: int) -> list[Line]:
        return self.rows(width, height)


class WatchDesk(CampaignDesk):
    """What a seat may do is decided where commands are run, not here."""

    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__(session, settings)
        self.seated = session.seat is not None
        self.history = []
        self._scroll = 0
        self._turn: object = None
        self.changed(self.state, None)

    def changed(self, before: Campaign, outcome: Outcome | None) -> None:
        view = self.view = players.view(self.state, self.session.heard())
        self.me = players.row_of(self.state, self.session.seat)
        # The turn as players see it: a message that went at a hidden turn would give that away.
        turn = view.round, view.active
        if turn != self._turn:
            self._turn, self.message = turn, ()
        if outcome:
            self.message = tuple(one.text for one in outcome.entries if one.text not in view.heard)

    def replaced(self) -> None:
        self.message, self.failed = (), False

    def troubled(self, trouble: str) -> None:
        super().troubled("Something is wrong with the campaign's files. Tell the GM.")

    def act_on(self, key: str) -> None:
        if key == "q":
            self.closed = True
        elif key == "?":
            self.mode = self.help()
        elif key in _SCROLLS:
            most = len(self.view.creatures)
            self._scroll = max(-most, min(most, self._scroll + _SCROLLS[key]))
        elif self.seated and key == ":":
            self.mode = CommandLine(self)
        elif self.seated and key in SEAT_KEYS:
            self._do(*SEAT_KEYS[key])

    def _do(self, label: str, command: str, about: str) -> None:
        if command in ("roll", "init"):
            self.mode = Prompt(self, label, lambda text: text and f"{command} {text}", "", about)
        elif command == "use":
            own = None if self.me is None else self.view.creatures[self.me].figures
            if not own or not own.features:
                raise TrackerError("The GM has given you no abilities with uses.")
            items = [(f.name, f"use {quote(f.name)}", f"{f.left}/{f.max}") for f in own.features]
            self.mode = _Abilities(self, "Use", numbered(items))
        else:
            self.run(command)
            if command == "next":  # The marker stays where it is if a hidden creature follows.
                self.message = ("You have ended your turn.", *self.message)

    def help(self) -> Mode:
        return Pager(self, self._help)

    def _help(self, width: int) -> list[Line]:
        keys = {key: about for key, (_, _, about) in SEAT_KEYS.items()} if self.seated else {}
        keys |= {"j k": "Scroll a long list.", "q": "Leave."}
        return [rule(width, "Keys"), *(((f" {k:<4}", "key"), *plain(t)) for k, t in keys.items())]

    def header(self, width: int) -> Line:
        return strip(glance.players_headline(self.view), width)

    def body(self, width: int, height: int) -> list[Line]:
        return screen.body(self.view, self.me, self._scroll, width, height)

    def hints(self) -> Sequence[Hint]:
        own = [(key, label) for key, (label, _, _) in SEAT_KEYS.items()] if self.seated else []
        return [*own, ("q", "leave"), ("?", "help")]
