"""A campaign that takes the commands a GM types, and answers as `tracker show --json` does."""

from functools import cache
from types import SimpleNamespace

import pytest

from tracker.content.new_campaign import new_campaign
from tracker.errors import TrackerError
from tracker.session.session import Session
from tracker.storage import campaigns
from tracker.views import as_json, journal

_fresh = cache(new_campaign)


class Table:
    def __init__(self, rules="vf5e", seed=1):
        self.store = campaigns.throwaway(_fresh(str(rules), seed))
        self.session = Session(self.store, "gm")

    @property
    def state(self):
        return self.store.state

    @property
    def json(self):
        return as_json.table(self.state)

    def __getitem__(self, name):
        (found,) = (one for one in self.json["creatures"] if one["name"] == name)
        return SimpleNamespace(**found)

    def run(self, *commands):
        """What the commands printed, as one text."""
        lines = []
        for command in commands:
            outcome = self.session.run(command)
            lines += [*(one.text for one in journal.folded(outcome.entries)), *outcome.said]
        return "\n".join(lines)

    def refused(self, command):
        """The message, once it is sure that nothing changed."""
        before, revision = self.state, self.store.revision
        with pytest.raises(TrackerError) as caught:
            self.session.run(command)
        assert (self.state, self.store.revision) == (before, revision)
        return str(caught.value)
