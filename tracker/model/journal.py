"""What happened, in the GM's words and in the players'."""

from typing import Literal

from tracker.notation.values import Value

EntryKind = Literal["event", "turn", "time", "miss", "alert", "note", "heading"]


class Entry(Value, frozen=True):
    """`public` is all that players may read of it; empty makes it a secret.

    A "turn" only says who is up, a "time" that time passes, and a "miss" that an encounter check
    found nothing, so the journal folds them away.
    """

    moment: int
    text: str
    public: str = ""
    kind: EntryKind = "event"
    announced: bool = False  # It stays in view on the players' screens.
