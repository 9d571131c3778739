"""What happened, in the GM's words and in the players'."""

from typing import Literal

from tracker.rules.values import Value

EntryKind = Literal["event", "turn", "miss", "alert", "note", "heading"]


class Entry(Value, frozen=True):
    """`public` is all that players may read of it; empty makes it a secret.

    A "turn" only says who is up and a "miss" is an encounter check that found nothing, so the
    journal folds both away.
    """

    moment: int
    text: str
    public: str = ""
    kind: EntryKind = "event"
