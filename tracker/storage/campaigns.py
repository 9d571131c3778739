"""The user's campaigns: listing, making and opening them."""

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from tracker.rules.campaign import Campaign
from tracker.rules.errors import TrackerError
from tracker.rules.text import quoted
from tracker.storage import files, naming, paths, tables
from tracker.storage.database import Database, connect
from tracker.storage.failures import explained, restore_advice
from tracker.storage.store import Store
from tracker.storage.tables import Action


def names() -> list[str]:
    with explained("", paths.campaigns_dir()):
        return naming.saved_names()


def last_used() -> str | None:
    known = names()
    with explained("", paths.campaigns_dir()):
        return naming.find(_remembered(), known) or max(known, key=_changed_at, default=None)


def open_campaign(name: str, remember: bool = True) -> Store:
    known = naming.find(name, names())
    if not known:
        raise _missing(name)
    store = Store(Database(known, naming.campaign_path(known)))
    if remember and _remembered() != known:
        with suppress(OSError):  # A full disk is no reason to keep the GM out.
            paths.last_used_path().touch(0o600)
            paths.last_used_path().write_text(known, "utf-8")
    return store


def create(name: str, campaign: Campaign) -> Store:
    return _create(naming.new_name(name), campaign)


def create_from(name: str, path: Path) -> Store:
    from tracker.storage.export import read_export  # Its checks are slow to import.

    name = naming.new_name(name)
    _check_free(name)
    export = read_export(path)
    return _create(name, export.campaign, export.history, export.undone)


def throwaway(campaign: Campaign) -> Store:
    database = Database("demo", None)
    tables.fill(database.sql, campaign)
    return Store(database)


def _create(
    name: str, campaign: Campaign, done: Sequence[Action] = (), undone: Sequence[Action] = ()
) -> Store:
    folder = paths.campaigns_dir()
    with explained(name, folder), files.drafting(folder) as draft:
        _check_free(name)
        with closing(connect(draft)) as sql:
            tables.fill(sql, campaign, done, undone)
            sql.execute("PRAGMA journal_mode = WAL")
        # A deleted campaign's backups must be neither restored as this one nor thinned out by it.
        if former := naming.find(name, naming.backed_up_names()):
            backups = naming.backup_folder(former)
            backups.rename(naming.set_aside_path(backups, "former"))
        files.publish(draft, naming.campaign_path(name))
    return open_campaign(name)


def _check_free(name: str) -> None:
    if taken := naming.find(name, names()):
        raise TrackerError(f"There is already a campaign {quoted(taken)}. Choose another name.")


def _missing(name: str) -> TrackerError:
    with explained(name, paths.backups_dir()):
        lost = naming.find(name, naming.backed_up_names())
    if lost:
        return TrackerError(f"The file of campaign {quoted(lost)} is gone. {restore_advice(lost)}")
    return naming.unknown(name, names())


def _remembered() -> str:
    try:
        return paths.last_used_path().read_text("utf-8", "replace")
    except OSError:
        return ""


def _changed_at(name: str) -> float:
    path = naming.campaign_path(name)
    return (files.log_of(path) if files.has_log(path) else path).stat().st_mtime
