"""A GM's screen without a terminal: the same key router and frames, at a fraction of the cost."""

import re

from tests.support.table import Table
from tracker.ui.gm import GmDesk
from tracker.ui.settings import Settings


def keys_of(typed):
    """⏎ is Enter, and a named key goes in braces: {escape}."""
    found = re.findall(r"\{([a-z+]+)\}|(.)", typed)
    return [name or ("enter" if key == "⏎" else key) for name, key in found]


def press(desk, key):
    desk.press(key)


def text_of(desk, width=80, height=24):
    rows = desk.frame(width, height)
    return "\n".join("".join(text for text, _ in row).rstrip() for row in rows)


class Gm(Table):
    def __init__(self, rules="vf5e", seed=1, **settings):
        super().__init__(rules, seed)
        self.desk = GmDesk(self.session, Settings(**settings))

    def run(self, *commands):
        for command in commands:
            self.desk.run(command)
        return self

    def type(self, typed):
        for key in keys_of(typed):
            press(self.desk, key)
            self.desk.frame(80, 24)
        return self.screen

    @property
    def screen(self):
        return text_of(self.desk)
