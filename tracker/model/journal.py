"""What happened, in the GM's words and in the players'."""

from typing import Literal

from tracker.notation.values import Value

EntryKind = Literal["event", "turn", "time", "miss", "alert", "note", "heading"]


class Fact(Value, frozen=True):
    """What a recap takes from an entry."""

    kind: Literal[
        "evening", "room", "aloud", "fight", "beaten", "fallen", "drained", "xp", "coins", "item"
    ]
    name: str = ""
    amount: int = 1
    public: str = ""  # Its name for players. Without one, they learn at most how many there were.


class Offer(Value, frozen=True):
    """What the GM may want to do for a creature: take this action, or with none, reveal it."""

    who: int
    is_open: bool = True  # Otherwise it has now been done.
    action: str = ""
    at: int = 0  # Whom the action is for.
    turn: int = 0  # Whose turn it lasts for.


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
    facts: tuple[Fact, ...] = ()
    offer: Offer | None = None

    @property
    def begins_evening(self) -> bool:
        return any(fact.kind == "evening" for fact in self.facts)


def evening_heading(moment: int, title: str) -> Entry:
    return Entry(moment, title, title, "heading", facts=(Fact("evening"),))
