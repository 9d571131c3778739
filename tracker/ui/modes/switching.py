"""Changing the theme, and making or opening a campaign."""

from collections.abc import Sequence
from functools import partial

from tracker.commands.beginnings import new_campaign
from tracker.commands.session import Session
from tracker.library import rulesets
from tracker.rules.errors import TrackerError
from tracker.rules.text import quoted
from tracker.storage import campaigns as saved
from tracker.storage import naming, paths
from tracker.storage.store import Store
from tracker.ui import settings, themes
from tracker.ui.desk import Desk
from tracker.ui.gm import GmDesk
from tracker.ui.lines import Line, paragraphs, rule
from tracker.ui.modes.party import Party
from tracker.ui.modes.picker import Choice, Picker


class Themes(Picker):
    """The table stays in view, in whichever theme is highlighted."""

    def __init__(self, desk: Desk) -> None:
        names = list(themes.files())
        super().__init__(
            desk, "Theme", "theme", [Choice(n, "", partial(self._keep, n)) for n in names]
        )
        self._before = desk.theme
        self.index = names.index(desk.theme) if desk.theme in names else 0

    def press(self, key: str) -> None:
        super().press(key)
        if self.desk.mode is self and self.found:
            self.desk.wear(self.found[self.index].name)

    def cancelled(self) -> None:
        self.desk.wear(self._before)

    def _keep(self, name: str) -> None:
        self.desk.wear(name)
        settings.remember_theme(name)

    def page(self, width: int, height: int) -> None:
        return None

    def panel(self, width: int, height: int) -> list[Line]:
        return self.rows(width, height)


def _move_to(desk: Desk, who: str, store: Store) -> GmDesk:
    saved.remember(store.name)
    successor = GmDesk(Session(store, who), desk.settings)
    successor.wear(desk.theme)
    desk.put_away()
    desk.successor = successor
    return successor


def campaigns(desk: GmDesk) -> Picker:
    return Campaigns(desk, desk.session.who)


class Campaigns(Picker):
    """A name that no campaign has makes a new one."""

    def __init__(self, desk: Desk, who: str) -> None:
        choices = [Choice(name, "open", partial(self._open, name)) for name in saved.names()]
        super().__init__(desk, "Campaigns", "campaign name", choices)
        self.who = who

    def search(self, text: str) -> Sequence[Choice]:
        name = text.strip()
        known = not name or naming.find(name, [one.name for one in self.choices])
        new = [] if known else [Choice(name, "make a new campaign", partial(self._name, name))]
        return [*super().search(text), *new]

    def _open(self, name: str) -> None:
        _move_to(self.desk, self.who, saved.open_campaign(name))

    def _name(self, name: str) -> None:
        self.desk.mode = Rules(self.desk, self.who, naming.new_name(name))

    def submit(self) -> None:
        if not self.found:
            raise TrackerError("Type a name for the campaign first.")
        super().submit()

    def page(self, width: int, height: int) -> list[Line] | None:
        if self.choices:
            return super().page(width, height)
        text = "Name your first campaign, and press Enter. Everything you do is saved as you go."
        more = "To look round first, leave with Esc and run: tracker demo"
        return [rule(width, "Welcome"), (), *paragraphs([text, "", more], width)]

    def outlook(self, width: int) -> list[Line]:
        return paragraphs(["Type a new name to make one."] * bool(self.choices), width, "dim")


class Rules(Picker):
    def __init__(self, desk: Desk, who: str, name: str) -> None:
        sets = rulesets.offered(paths.rules_dir()).items()
        choices = [Choice(key, about, partial(self._make, key)) for key, about in sets]
        super().__init__(desk, f"Rules for {quoted(name)}", "rules", choices)
        self.who, self.name = who, name

    def _make(self, rules: str) -> None:
        desk = _move_to(self.desk, self.who, saved.create(self.name, new_campaign(rules)))
        desk.mode = Party(desk)
