"""An open campaign: its state, and the actions that change it. Any number may share a file."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import Self

from msgspec import Struct, structs

from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.journal import Entry
from tracker.notation.durations import HOUR
from tracker.notation.text import printable, quoted
from tracker.storage import journal, parts, patches, tables
from tracker.storage.database import Database, backups_of
from tracker.storage.failures import Unreadable
from tracker.storage.file_watch import FileWatch
from tracker.storage.tables import Head, Move, SavedAction

_QUICK = 0.05  # Seconds. Work that takes no longer may be done with everyone else locked out.
_TRIES = 3
BREAK = 6 * HOUR  # So long without an action ends an evening.


class Change(Struct, frozen=True):
    """What an action comes to."""

    state: Campaign
    entries: Sequence[Entry]
    # Changes the library, and gives that change's number. It is called just before the commit.
    change_library: Callable[[], int] | None = None


Act = Callable[[Campaign], Change]


class Store:
    """`state` and `revision` change only when a call succeeds, so they show what is saved."""

    def __init__(self, database: Database) -> None:
        self.name = database.name
        self.backups = backups_of(database.subject)
        self.replacements = 0  # How often the file has turned out to hold another table.
        self._attach(database)

    def _attach(self, database: Database) -> None:
        with database.closed_on_failure(), database.reading() as sql:
            head = tables.read_head(sql)
            self.state = tables.read_state(sql, head)
        self.database, self._head = database, head
        self._watch = FileWatch(database, database.path, head) if database.path else None
        self._searcher = journal.Searcher()
        self._stamp: int | None = None

    @property
    def revision(self) -> int:
        return self._head.revision

    @property
    def after_a_break(self) -> bool:
        return 0 < self._head.acted <= time.time() - BREAK

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.backups.wait()
        with suppress(TrackerError):
            self._follow_file()
        self._watch = None
        self.database.close()

    def refresh(self) -> bool:
        """Pick up what others have done, and say whether there was anything."""
        replaced = self._follow_file()
        stamp = self.database.stamp()  # Idle screens ask many times a second, and this is cheap.
        if stamp is not None and stamp == self._stamp:
            return False
        with self.database.reading() as sql:
            head, state = self._newest(sql)
        changed = head.revision != self.revision
        self._head, self.state, self._stamp = head, state, stamp
        return changed or replaced

    def commit(self, who: str, command: str, act: Act) -> Change:
        """Call `act` on the newest state, and save the outcome.

        Nobody is locked out while it works. If someone else acts meanwhile, it is called again.
        """
        self._prepare_to_write()
        for tries_left in reversed(range(_TRIES)):
            self.refresh()
            began, change = time.monotonic(), act(self.state)
            action, rows = _storable(who, command, self.state, change)
            if not (rows or action.entries or change.change_library):
                return change
            is_quick = time.monotonic() - began < _QUICK
            with self.database.writing() as sql:
                head, old = self._newest(sql)
                if old is not self.state:
                    if tries_left and not is_quick:
                        continue
                    change = act(old)
                    action, rows = _storable(who, command, old, change)
                if change.change_library:
                    action = structs.replace(action, library_change=change.change_library())
                saved = self._add(sql, head, action, rows)
            break
        self._adopt(saved, change.state, head)
        return change

    def undo(
        self, seen: int | None = None, also: Callable[[SavedAction], None] | None = None
    ) -> SavedAction:
        """Take back the last action, unless something has happened since revision `seen`.

        `also` is given the action just before the commit.
        """
        return self._travel("undo", seen, also)

    def redo(
        self, seen: int | None = None, also: Callable[[SavedAction], None] | None = None
    ) -> SavedAction:
        return self._travel("redo", seen, also)

    def recent(self, count: int) -> list[Entry]:
        with self.database.reading() as sql:
            return journal.latest(sql, count)

    def announcements(self, count: int) -> list[Entry]:
        with self.database.reading() as sql:
            return journal.announcements(sql, count)

    def count_announcements(self) -> int:
        with self.database.reading() as sql:
            return journal.count_announcements(sql)

    def entries(self) -> Iterator[Entry]:
        # Read at once, so that a slow consumer holds no transaction open.
        with self.database.reading() as sql:
            return reversed(list(journal.newest_first(sql)))

    def last_entries(self, is_enough: Callable[[Entry], bool]) -> list[Entry]:
        """The journal from the newest entry that passes the test, which sees them newest first."""
        found = []
        with self.database.reading() as sql:
            for entry in journal.newest_first(sql):
                found.append(entry)
                if is_enough(entry):
                    break
        return found[::-1]

    def search(self, text: str, count: int) -> list[Entry]:
        with self.database.reading() as sql:
            return self._searcher.search(sql, printable(text), count)

    def commands(self, who: str, count: int) -> list[str]:
        with self.database.reading() as sql:
            return journal.commands(sql, printable(who), count)

    def _follow_file(self) -> bool:
        """Move to the file that is at the path now, and say whether it holds another table."""
        if not self._watch or not self._watch.must_reopen(self._head):
            return False
        return self._reopen()

    def _reopen(self) -> bool:
        old, head = self.database, self._head
        self._attach(Database(self.name, old.path))
        if self._head != head and not old.is_snapshot:
            self.replacements += 1
        old.close()
        return self._head != head

    def _prepare_to_write(self) -> None:
        if self.database.is_snapshot:  # The disk may have been put right.
            self._reopen()
        elif self._follow_file():
            raise self._replaced()

    def _replaced(self) -> TrackerError:
        return TrackerError(
            f"Campaign {quoted(self.name)} was restored or overwritten while it was open, so "
            "that was not done. Look at the table as it is now, and do it again if you mean to."
        )

    def _newest(self, sql: Connection) -> tuple[Head, Campaign]:
        head = tables.read_head(sql)
        if head.revision == self.revision:
            return head, self.state
        return head, tables.read_state(sql, head, self.state, self.revision)

    def _add(self, sql: Connection, head: Head, action: SavedAction, rows: parts.Parts) -> Head:
        if not (rows or action.entries or action.library_change):
            return head
        id, undone = head.position + 1, []
        if id <= head.actions:
            # What was undone still fits after an action that only writes in the journal.
            if not rows and not action.library_change:
                undone = list(tables.read_actions(sql, id, head.actions))
            tables.drop_actions(sql, id)
        for offset, kept in enumerate([action, *undone]):
            tables.add_action(sql, id + offset, kept)
        head = structs.replace(head, actions=id + len(undone), acted=int(time.time()))
        return self._advance(sql, head, "do", rows)

    def _travel(
        self, move: Move, seen: int | None, also: Callable[[SavedAction], None] | None
    ) -> SavedAction:
        self._prepare_to_write()
        with self.database.writing() as sql:
            head, state = self._newest(sql)
            if seen is not None and seen != head.revision:
                raise _overtaken(sql, head, move)
            action = _action_at(sql, head, head.position + (move == "redo"))
            if not action:
                raise TrackerError(f"There is nothing to {move}.")
            state, rows = patches.apply(state, action.after if move == "redo" else action.before)
            if any(entry.begins_evening for entry in action.entries):
                # With an evening's first action taken back, the next one has to begin it.
                now = int(time.time())
                head = structs.replace(head, acted=now - BREAK if move == "undo" else now)
            saved = self._advance(sql, head, move, rows)
            if also:
                also(action)
        self._adopt(saved, state, head)
        return action

    def _advance(self, sql: Connection, head: Head, move: Move, rows: parts.Parts) -> Head:
        position = head.position + (-1 if move == "undo" else 1)
        head = structs.replace(head, revision=head.revision + 1, position=position, move=move)
        now = int(time.time())
        # The gap grows with the file, which keeps the cost for each action constant.
        gap = max(10, head.revision // 50, len(self.state.creatures) // 10)
        many = head.revision - head.backup_revision > gap
        if not self.backups.busy and (many or abs(now - head.backup_time) >= HOUR):
            # Marked in the head, so that no other process takes this backup too.
            head = structs.replace(head, backup_revision=head.revision, backup_time=now)
        return tables.write(sql, head, rows)

    def _adopt(self, head: Head, state: Campaign, earlier: Head) -> None:
        """Acknowledge a commit, once it is sure to have reached the file that is at the path."""
        unsaved = self._head, self.state
        self._head, self.state = head, state
        try:
            if self._follow_file():
                raise self._replaced()
        except TrackerError:
            if self._head is head:
                self._head, self.state = unsaved
            raise
        if self._watch and self._watch.log_is_long:
            self.database.checkpoint()
        if self.database.path and head.backup_revision != earlier.backup_revision:
            self.backups.take_in_background(self.database.path)


def _storable(
    who: str, command: str, old: Campaign, change: Change
) -> tuple[SavedAction, parts.Parts]:
    """A value that could be written but not read back would lock the GM out of the campaign."""
    try:
        before, after, rows = patches.between(old, change.state)
        for key, row in rows.items():
            parts.read(key, row)
        entries = tables.as_read_back(change.entries)
    except (Unreadable, UnicodeEncodeError) as error:
        raise TrackerError(
            f"That gives a value that cannot be saved ({printable(str(error.__cause__ or error))})."
            " Nothing has changed; try another value."
        ) from error
    return SavedAction(printable(who), printable(command), entries, before, after), rows


def _action_at(sql: Connection, head: Head, id: int) -> SavedAction | None:
    return next(tables.read_actions(sql, id, id)) if 1 <= id <= head.actions else None


def _overtaken(sql: Connection, head: Head, move: Move) -> TrackerError:
    action = _action_at(sql, head, head.position + (head.move == "undo"))
    verb = {"do": "done", "undo": "undone", "redo": "redone"}[head.move]
    what = f": {action.who}'s {quoted(action.command)} was just {verb}" if action else ""
    return TrackerError(f"Someone else has acted{what}. Look, and {move} again if you mean to.")
