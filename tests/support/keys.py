"""A GM's screen without a terminal: the same key router and frames, at a fraction of the cost."""

import re

from tests.support.table import Table
from tracker.ui.gm.screen import GmScreen
from tracker.ui.toolkit.settings import Settings


def keys_of(typed):
    """⏎ is Enter, and a named key goes in braces: {escape}."""
    found = re.findall(r"\{([a-z+]+)\}|(.)", typed)
    return [name or ("enter" if key == "⏎" else key) for name, key in found]


def press(controller, key):
    controller.press(key)


def text_of(controller, width=80, height=24):
    rows = controller.frame(width, height)
    return "\n".join("".join(text for text, _ in row).rstrip() for row in rows)


class Gm(Table):
    def __init__(self, rules="vf5e", seed=1, **settings):
        super().__init__(rules, seed)
        self.controller = GmScreen(self.session, Settings(**settings))

    def run(self, *commands):
        for command in commands:
            self.controller.run(command)
        return self

    def type(self, typed):
        for key in keys_of(typed):
            press(self.controller, key)
            self.controller.frame(80, 24)
        return self.screen

    @property
    def screen(self):
        return text_of(self.controller)
