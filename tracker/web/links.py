"""Who has a link to the page, and what it opens."""

from typing import Self

from msgspec import Struct

from tracker.model.creature import Creature
from tracker.storage.links import LinkFile
from tracker.storage.store import Store

WATCH = "watch"
WATCH_TITLE = "The table's screen"


class Link(Struct, frozen=True):
    holder: str
    seat: int | None  # Without one, it only watches.
    title: str
    secret: str

    def at(self, address: str) -> str:
        return f"{address}/{self.secret}/"


def holder_of(character: Creature) -> str:
    """It outlasts a change of name, but not an undo that gives the id to someone else."""
    return f"{character.id} {character.kind}"


class Links:
    def __init__(self, store: Store) -> None:
        self._store = store
        # With the seed, a new campaign does not inherit the links of a deleted one of its name.
        self.file = LinkFile(f"{store.state.dice.seed} {store.name}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.file.close()

    def _holders(self) -> dict[str, tuple[int | None, str]]:
        party = sorted(
            (c for c in self._store.state.creatures.values() if c.pc), key=lambda c: c.id
        )
        return {WATCH: (None, WATCH_TITLE)} | {holder_of(c): (c.id, c.name) for c in party}

    def valid(self) -> list[Link]:
        """Those that have been given out, and whose characters are at the table."""
        secrets = self.file.secrets()
        return [
            Link(holder, seat, title, secrets[holder])
            for holder, (seat, title) in self._holders().items()
            if holder in secrets
        ]

    def for_everyone(self) -> list[Link]:
        """The table's screen first. Whoever has no link gets one."""
        if missing := self._holders().keys() - self.file.secrets().keys():
            self.file.give(missing)
        return self.valid()
