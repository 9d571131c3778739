"""Changing the theme, and making or opening a campaign."""

from collections.abc import Callable, Sequence
from functools import partial

from tracker.errors import TrackerError
from tracker.notation.text import quoted
from tracker.storage import campaigns, naming, paths
from tracker.storage.store import Store
from tracker.ui.toolkit import settings, themes
from tracker.ui.toolkit.controller import Controller
from tracker.ui.toolkit.lines import Line, paragraphs, rule
from tracker.ui.toolkit.picker import Choice, Picker

MoveTo = Callable[[Store, bool], None]  # Opens a screen on a campaign, given whether it is new.


class Themes(Picker):
    """The table stays in view, in whichever theme is highlighted."""

    def __init__(self, controller: Controller) -> None:
        names = list(themes.files())
        super().__init__(
            controller, "Theme", "theme", [Choice(n, "", partial(self._keep, n)) for n in names]
        )
        self._before = controller.theme
        self.index = names.index(controller.theme) if controller.theme in names else 0

    def press(self, key: str) -> None:
        super().press(key)
        if self.controller.mode is self and self.found:
            self.controller.use_theme(self.found[self.index].name)

    def cancelled(self) -> None:
        self.controller.use_theme(self._before)

    def _keep(self, name: str) -> None:
        self.controller.use_theme(name)
        settings.remember_theme(name)

    def page(self, width: int, height: int) -> None:
        return None

    def panel(self, width: int, height: int) -> list[Line]:
        return self.rows(width, height)


class Campaigns(Picker):
    """A name that no campaign has makes a new one."""

    def __init__(self, controller: Controller, move_to: MoveTo) -> None:
        choices = [Choice(name, "open", partial(self._open, name)) for name in campaigns.names()]
        super().__init__(controller, "Campaigns", "campaign name", choices)
        self.move_to = move_to

    def search(self, text: str) -> Sequence[Choice]:
        name = text.strip()
        known = not name or naming.find(name, [choice.name for choice in self.choices])
        new = [] if known else [Choice(name, "make a new campaign", partial(self._name, name))]
        return [*super().search(text), *new]

    def _open(self, name: str) -> None:
        self.move_to(campaigns.open_campaign(name), False)

    def _name(self, name: str) -> None:
        self.controller.mode = Rules(self.controller, self.move_to, naming.new_name(name))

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
        return paragraphs(["Type a new name to make one."] if self.choices else [], width, "dim")


class Rules(Picker):
    def __init__(self, controller: Controller, move_to: MoveTo, name: str) -> None:
        from tracker.content import rulesets

        sets = rulesets.offered(paths.rules_dir()).items()
        choices = [Choice(key, about, partial(self._make, key)) for key, about in sets]
        super().__init__(controller, f"Rules for {quoted(name)}", "rules", choices)
        self.move_to, self.name = move_to, name

    def _make(self, rules: str) -> None:
        from tracker.content.new_campaign import new_campaign

        self.move_to(campaigns.create(self.name, new_campaign(rules)), True)
