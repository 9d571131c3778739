"""The players' screen: one to watch, and with a seat, a few things to do."""

from collections.abc import Sequence

from tracker.commands.requests import Request
from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.intents.fights import EndTurn
from tracker.model.intents.health import UseFeature
from tracker.model.intents.time import SpendHitDice
from tracker.session import seats
from tracker.session.offers import offers_to
from tracker.session.session import Reply, Session
from tracker.ui.player import layout
from tracker.ui.toolkit.campaign_controller import CampaignController
from tracker.ui.toolkit.command_line import CommandLine
from tracker.ui.toolkit.controller import Hint, Mode
from tracker.ui.toolkit.lines import Line, plain, rule, strip
from tracker.ui.toolkit.menu import Menu, numbered
from tracker.ui.toolkit.picker import Pager
from tracker.ui.toolkit.prompt import Prompt
from tracker.ui.toolkit.settings import Settings
from tracker.views import summaries
from tracker.views.players import players_view

SEAT_KEYS = {
    "n": ("end turn", "End your own turn."),
    "r": ("roll", "Roll dice where everyone sees them, such as d20+dex."),
    "i": ("initiative", "Enter your initiative, once, before the first turn has ended."),
    "s": ("save", "Answer a save that is due, with your own die or the tracker's."),
    "d": ("death save", "Have the tracker roll your death save, when one is due."),
    "h": ("Hit Die", "Spend one Hit Die, after a rest."),
    "b": ("ability", "Use an ability or a spell slot."),
}
_SCROLLS = {"j": 5, "down": 5, "k": -5, "up": -5}


class _AbilityMenu(Menu):
    def page(self, width: int, height: int) -> list[Line]:
        return self.rows(width, height)


class _SavePrompt(Prompt):
    def outlook(self, width: int) -> list[Line]:
        return [plain(self.example, "dim")]


class PlayerScreen(CampaignController):
    """What a seat may do is decided in `session.seats`, and not here."""

    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__(session, settings)
        self.seat = session.seat
        self.history = []
        self._scroll = 0
        self._turn: object = None
        self.changed(self.state, None)

    def changed(self, before: Campaign, reply: Reply | None) -> None:
        view = self.view = players_view(self.state, self.session.heard(), self.seat)
        offers = [] if self.seat is None else offers_to(self.state, self.seat)
        self._saves = [offer for offer in offers if offer.command in seats.SAVES]
        # The turn as players see it: a message that went at a hidden turn would give that away.
        turn = view.round, view.active
        if turn != self._turn:
            self._turn, self.message = turn, ()
        if reply:
            self.message = tuple(
                entry.text for entry in reply.entries if entry.text not in view.heard
            )

    def replaced(self) -> None:
        self.message, self.failed = (), False

    def troubled(self, trouble: str) -> None:
        super().troubled("Something is wrong with the campaign's files. Tell the GM.")

    def act_on(self, key: str) -> None:
        if key == "q":
            self.is_closing = True
        elif key == "?":
            self.mode = self.help()
        elif key == "v":
            self.mode = Pager(self, lambda width: layout.in_full(self.view, width))
        elif key in _SCROLLS:
            most = len(self.view.creatures)
            self._scroll = max(-most, min(most, self._scroll + _SCROLLS[key]))
        elif self.seat is not None:
            self._act_for(self.seat, key)

    def _act_for(self, seat: int, key: str) -> None:
        match key:
            case ":":
                self.mode = CommandLine(self)
            case "r" | "i":
                (label, about), command = SEAT_KEYS[key], "roll" if key == "r" else "init"
                self.mode = Prompt(
                    self, label, lambda text: text and f"{command} {text}", "", about
                )
            case "b":
                self.mode = self._abilities(seat)
            case "d":
                self.run("deathsave")
            case "s":
                self.mode = self._save()
            case "h":
                self.run(Request(SpendHitDice(seat), "spend"))
            case "n":
                self.run(Request(EndTurn(seat), "next"))
                self.message = ("You have ended your turn.",)

    def _save(self) -> Prompt:
        if not self._saves:
            raise TrackerError("No save is due from you.")
        due = self._saves[0]
        ask = ("", "Type the face of your d20. ", "Type the faces of two d20s. ")[due.d20s]
        return _SavePrompt(self, due.label, due.line, "", f"{ask}Enter alone rolls it.")

    def _abilities(self, seat: int) -> Menu:
        own = None if self.view.own is None else self.view.creatures[self.view.own].figures
        if not own or not own.features:
            raise TrackerError("The GM has given you no abilities with uses.")
        items = [
            (
                held.name,
                Request(UseFeature(seat, held.name), f"use {quote(held.name)}"),
                f"{held.left}/{held.max}",
            )
            for held in own.features
        ]
        return _AbilityMenu(self, "Use", numbered(items))

    def help(self) -> Mode:
        return Pager(self, self._help)

    def _help(self, width: int) -> list[Line]:
        keys = {key: about for key, (_, about) in SEAT_KEYS.items()} if self.seat else {}
        keys["v"] = "Read in full what has been said, and what your effects do."
        keys |= {"j k": "Scroll a long list.", "q": "Leave."}
        return [rule(width, "Keys"), *(((f" {k:<4}", "key"), *plain(t)) for k, t in keys.items())]

    def header(self, width: int) -> Line:
        return strip(summaries.players_headline(self.view), width)

    def body(self, width: int, height: int) -> list[Line]:
        due = self._saves[0].label if self._saves else ""
        return layout.body(self.view, due, self._scroll, width, height)

    def hints(self) -> Sequence[Hint]:
        own = [(key, label) for key, (label, _) in SEAT_KEYS.items()] if self.seat else []
        return [*own, ("v", "read"), ("q", "leave"), ("?", "help")]
