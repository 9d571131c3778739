"""An open campaign: its state, and the actions that change it. Any number may share a file."""

from collections.abc import Callable, Iterator, Sequence
from sqlite3 import Connection
from typing import Self

from msgspec import structs
from msgspec.json import encode

from tracker.rules.campaign import Campaign
from tracker.rules.errors import TrackerError
from tracker.rules.journal import Entry
from tracker.rules.text import printable, quoted
from tracker.storage import backups, journal, parts, tables
from tracker.storage.database import Database
from tracker.storage.failures import Unreadable
from tracker.storage.tables import Action as Action
from tracker.storage.tables import Head, Move

Act = Callable[[Campaign], tuple[Campaign, Sequence[Entry]]]


class Store:
    """`state` and `revision` change only when a call succeeds, so they show what is saved."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.name = database.name
        self.backups = backups.Keeper(database)
        self._searcher = journal.Searcher()
        self._stamp: int | None = None
        with database.closed_on_failure(), database.reading() as sql:
            self.revision = tables.read_head(sql).revision
            self.state = tables.read_state(sql)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.backups.wait()
        self.database.close()

    def refresh(self) -> bool:
        """Pick up what others have done, and say whether there was anything."""
        stamp = self.database.stamp()  # Idle screens ask many times a second, and this is cheap.
        if stamp is not None and stamp == self._stamp:
            return False
        with self.database.reading() as sql:
            head, state = self._newest(sql)
        changed = head.revision != self.revision
        self.revision, self.state, self._stamp = head.revision, state, stamp
        return changed

    def commit(self, who: str, command: str, act: Act) -> Sequence[Entry]:
        """Call `act` on the newest state, with everyone else locked out, and save the outcome."""
        with self.database.writing() as sql:
            old_head, old = self._newest(sql)
            new, entries = act(old)
            action = _storable(who, command, entries, old, new)
            if action.after or action.entries:
                tables.add_action(sql, old_head.position + 1, action)
                head = self._advance(sql, old_head, "do", action.after)
            else:
                head, new = old_head, old
        self._adopt(head, new)
        return entries

    def undo(self, seen: int | None = None) -> Action:
        """Take back the last action, unless something has happened since revision `seen`."""
        return self._travel("undo", seen)

    def redo(self, seen: int | None = None) -> Action:
        return self._travel("redo", seen)

    def recent(self, count: int) -> list[Entry]:
        with self.database.reading() as sql:
            return journal.latest(sql, count)

    def entries(self) -> Iterator[Entry]:
        # Read at once, so that a slow consumer holds no transaction open.
        with self.database.reading() as sql:
            return reversed(list(journal.newest_first(sql)))

    def search(self, text: str, count: int) -> list[Entry]:
        with self.database.reading() as sql:
            return self._searcher.search(sql, printable(text), count)

    def commands(self, who: str, count: int) -> list[str]:
        with self.database.reading() as sql:
            return journal.commands(sql, printable(who), count)

    def _newest(self, sql: Connection) -> tuple[Head, Campaign]:
        head = tables.read_head(sql)
        if head.revision == self.revision:
            return head, self.state
        return head, tables.read_state(sql, self.state, self.revision)

    def _travel(self, move: Move, seen: int | None) -> Action:
        with self.database.writing() as sql:
            head, state = self._newest(sql)
            if seen is not None and seen != head.revision:
                raise _overtaken(sql, head, move)
            action = tables.read_action(sql, head.position + (move == "redo"))
            if not action:
                raise TrackerError(f"There is nothing to {move}.")
            changed = action.after if move == "redo" else action.before
            state = parts.apply(state, changed)
            head = self._advance(sql, head, move, changed)
        self._adopt(head, state)
        return action

    def _advance(self, sql: Connection, head: Head, move: Move, changed: parts.Parts) -> Head:
        position = head.position + (-1 if move == "undo" else 1)
        head = structs.replace(head, revision=head.revision + 1, position=position, move=move)
        head = self.backups.claim(head)
        tables.write(sql, head, changed)
        return head

    def _adopt(self, head: Head, state: Campaign) -> None:
        self.revision, self.state = head.revision, state
        self.backups.start_if_claimed(head)


def _storable(
    who: str, command: str, entries: Sequence[Entry], old: Campaign, new: Campaign
) -> Action:
    """A value that could be written but not read back would lock the GM out of the campaign."""
    try:
        before, after = parts.difference(old, new)
        parts.check(after)
        read_back = parts.decode(tables.ENTRIES, encode(entries))
    except (Unreadable, UnicodeEncodeError) as error:
        raise TrackerError(
            f"That gives a value that cannot be saved ({printable(str(error.__cause__ or error))})."
            " Nothing has changed; try another value."
        ) from error
    return Action(printable(who), printable(command), read_back, before, after)


def _overtaken(sql: Connection, head: Head, move: Move) -> TrackerError:
    action = tables.read_action(sql, head.position + (head.move == "undo"))
    verb = {"do": "done", "undo": "undone", "redo": "redone"}[head.move]
    what = f": {action.who}'s {quoted(action.command)} was just {verb}" if action else ""
    return TrackerError(f"Someone else has acted{what}. Look, and {move} again if you mean to.")
