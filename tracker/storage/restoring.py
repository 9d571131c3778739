"""Putting the newest good backup in place of a damaged campaign or library."""

import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from tracker.errors import TrackerError
from tracker.notation.text import printable, quoted
from tracker.storage import campaigns, files, naming, paths, tables
from tracker.storage.backups import Backup
from tracker.storage.database import Database, backups_of
from tracker.storage.failures import CorruptFile, Subject, explained
from tracker.storage.library import UserLibrary


class NotDamaged(TrackerError):
    """There is nothing to restore."""


def restore_campaign(name: str) -> str:
    folder = paths.campaigns_dir()
    with explained(Subject.of_campaign(name, folder)), files.temporary_file(folder) as temporary:
        saved, backed_up = naming.saved_names(), naming.backed_up_names()
        known = naming.find(name, saved) or naming.find(name, [*backed_up, campaigns.remembered()])
        if not known:
            raise naming.unknown(name, sorted({*saved, *backed_up}))
        path = naming.campaign_path(known)
        if _is_sound(path, lambda: _read_through(known, path)):
            raise NotDamaged(
                f"Campaign {quoted(known)} is not damaged, so it was left as it is. "
                "Use undo to take actions back."
            )
        backup = backups_of(Subject.of_campaign(known, folder)).copy_newest_good(temporary)
        if not backup:
            raise TrackerError(
                f"Campaign {quoted(known)} has no good backup, so it was left as it is. "
                "If you have an export, use: tracker new NAME --from EXPORT"
            )
        return _put_back(quoted(known), backup, temporary, path)


def restore_library() -> str:
    """Empty if there is nothing to restore."""
    library = UserLibrary(paths.library_path())
    path = library.path
    if _is_sound(path, library.verify) or not (path.exists() or library.backups.newest_first()):
        return ""
    with explained(library.subject), files.temporary_file(path.parent) as temporary:
        if backup := library.backups.copy_newest_good(temporary):
            return _put_back("your library", backup, temporary, path)
        aside = printable(str(files.set_aside(path, "damaged")))
    return f"Your library has no good backup, so it is now empty. The damaged file is {aside}"


def _is_sound(path: Path, read_through: Callable[[], None]) -> bool:
    if not path.exists():
        return False
    try:
        read_through()
    except CorruptFile:
        return False
    return True


def _read_through(name: str, path: Path) -> None:
    with closing(Database(name, path)) as database:
        with database.reading() as sql:
            tables.verify(sql)
        database.check_writable()


def _put_back(what: str, backup: Backup, temporary: Path, path: Path) -> str:
    aside = files.set_aside(path, "damaged")
    files.publish(temporary, path)
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.taken))
    kept = f" The damaged file is kept as {printable(str(aside))}" if aside.exists() else ""
    return f"Restored {what} from its backup of {when}.{kept}"
