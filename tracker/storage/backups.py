"""Backups that keep themselves, and putting one back."""

import re
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from msgspec import structs

from tracker.rules.durations import DAY, HOUR
from tracker.rules.errors import TrackerError
from tracker.rules.text import printable, quoted
from tracker.storage import files, naming, paths, tables
from tracker.storage.database import Database, connect
from tracker.storage.failures import Damaged, explained
from tracker.storage.tables import Head

RECENT = 3
DAYS = 7


class Keeper:
    """Takes one open campaign's backups, in the background."""

    def __init__(self, database: Database) -> None:
        self._name, self._path = database.name, database.path
        self._claimed: Head | None = None
        self._join: Callable[[], None] | None = None
        self._busy = False
        self.trouble = ""  # Why the last backup failed, if it did.

    def claim(self, head: Head) -> Head:
        """The head to save: marked, if a backup is due, so that no other process takes it too."""
        now = int(time.time())
        # The gap grows with the file, which keeps the cost for each action constant.
        many = head.revision - head.backup_revision > max(10, head.revision // 50)
        if self._path and not self._busy and (many or abs(now - head.backup_time) >= HOUR):
            head = self._claimed = structs.replace(
                head, backup_revision=head.revision, backup_time=now
            )
        return head

    def start_if_claimed(self, saved: Head) -> None:
        if saved is self._claimed and self._path:
            from threading import Thread  # Most runs take no backup.

            self._busy = True
            thread = Thread(target=self._run, args=(self._path,))
            thread.start()
            self._join = thread.join

    def wait(self) -> None:
        if self._join:
            self._join()

    def _run(self, path: Path) -> None:
        try:
            back_up(self._name, path)
            self.trouble = ""
        except TrackerError as error:
            self.trouble = f"The last backup failed. {error}"
        finally:
            self._busy = False


def backups_of(name: str) -> list[tuple[int, Path]]:
    """When each backup was taken, and its file; the newest first."""
    folder = naming.backup_folder(name)
    # They are numbered, since the clock may be set back.
    found = [re.fullmatch(r"([0-9]+)-([0-9]+)\.db", file) for file in files.listing(folder)]
    numbered = sorted((int(one[1]), int(one[2]), one[0]) for one in found if one)
    return [(taken, folder / file) for _, taken, file in reversed(numbered)]


def _verify(name: str, path: Path) -> None:
    with closing(Database(name, path)) as database, database.reading() as sql:
        tables.verify(sql)


def _copy_verified(name: str, source: Path, draft: Path) -> None:
    with (
        closing(Database(name, source)) as database,
        database.reading() as sql,
        closing(connect(draft)) as copy,
    ):
        sql.backup(copy)
    _verify(name, draft)


def back_up(name: str, path: Path) -> None:
    folder = naming.backup_folder(name)
    with explained(name, folder), files.drafting(folder) as draft:
        _copy_verified(name, path, draft)
        older = backups_of(name)
        number = int(older[0][1].name.partition("-")[0]) + 1 if older else 1
        files.publish(draft, folder / f"{number}-{int(time.time())}.db")
        _thin_out(backups_of(name))


def _thin_out(backups: list[tuple[int, Path]]) -> None:
    """Keep the newest few, and the last of each of the last days that have any."""
    days: set[int] = set()
    for index, (taken, path) in enumerate(backups):
        if taken // DAY not in days and len(days) < DAYS:
            days.add(taken // DAY)
        elif index >= RECENT:
            files.remove_database(path)


def _is_healthy(name: str, path: Path) -> bool:
    if not path.exists():
        return False
    try:
        _verify(name, path)
    except Damaged:
        return False
    return True


def _draft_newest_good(name: str, draft: Path) -> int:
    for taken, backup in backups_of(name):
        if _is_healthy(name, backup):
            _copy_verified(name, backup, draft)
            return taken
    raise TrackerError(
        f"Campaign {quoted(name)} has no good backup, so it was left as it is. "
        "If you have an export, use: tracker new NAME --from EXPORT"
    )


def restore(name: str) -> str:
    """Put the newest good backup in place of a damaged or missing campaign, and say so."""
    folder = paths.campaigns_dir()
    with explained(name, folder), files.drafting(folder) as draft:
        saved, backed_up = naming.saved_names(), naming.backed_up_names()
        known = naming.find(name, saved) or naming.find(name, backed_up)
        if not known:
            raise naming.unknown(name, sorted({*saved, *backed_up}))
        path = naming.campaign_path(known)
        if _is_healthy(known, path):
            raise TrackerError(
                f"Campaign {quoted(known)} is not damaged, so it was left as it is. "
                "Use undo to take actions back."
            )
        taken = _draft_newest_good(known, draft)
        aside = naming.set_aside_path(path, "damaged")
        for old, new in zip(files.with_companions(path), files.with_companions(aside), strict=True):
            if old.exists():
                old.rename(new)
        files.publish(draft, path)
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(taken))
    kept = f" The damaged file is kept as {printable(str(aside))}" if aside.exists() else ""
    return f"Restored {quoted(known)} from its backup of {when}.{kept}"
