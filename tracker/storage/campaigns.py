"""The user's campaigns: listing, making and opening them, and which one is the default."""

import os
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.notation.text import listed, quoted, tidy
from tracker.storage import connections, files, naming, paths, tables
from tracker.storage.database import Database
from tracker.storage.failures import NOT_SAVED, Subject, explained
from tracker.storage.store import Store
from tracker.storage.tables import SavedAction


def names() -> list[str]:
    with explained(Subject("The list of campaigns", paths.campaigns_dir())):
        return naming.saved_names()


def remembered() -> str:
    """The name of the campaign that was played last, whether or not its file is still there."""
    try:
        return tidy(paths.last_used_path().read_text("utf-8", "replace"))
    except OSError:
        return ""


def default_name() -> str | None:
    """The campaign for a call that names none; None before the first is made. It is no guess."""
    if name := remembered():
        return name
    known = names()
    if len(known) > 1:
        raise TrackerError(f"Say which campaign with -c: {listed(map(quoted, known), 'or')}.")
    return known[0] if known else None


def remember(name: str) -> None:
    if remembered() != name:
        with suppress(OSError):  # A full disk is no reason to keep the GM out.
            paths.last_used_path().touch(0o600)
            paths.last_used_path().write_text(name, "utf-8")


def open_campaign(name: str) -> Store:
    known = naming.find(name, names())
    if not known:
        raise _missing(name)
    return Store(Database(known, naming.campaign_path(known)))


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
    with connections.transaction(database.sql, write=True):
        tables.fill(database.sql, campaign)
    return Store(database)


def _create(
    name: str,
    campaign: Campaign,
    done: Sequence[SavedAction] = (),
    undone: Sequence[SavedAction] = (),
) -> Store:
    folder = paths.campaigns_dir()
    with (
        explained(Subject.of_campaign(name, folder), NOT_SAVED),
        files.temporary_file(folder) as temporary,
    ):
        _check_free(name)
        with closing(connections.connect(temporary)) as sql:
            sql.execute(f"PRAGMA page_size = {connections.PAGE_SIZE}")
            with connections.transaction(sql, write=True):
                tables.fill(sql, campaign, [*done, *undone], len(done))
            sql.execute("PRAGMA journal_mode = WAL")
        # A deleted campaign's backups must be neither restored as this one nor thinned out by it.
        if former := naming.find(name, naming.backed_up_names()):
            files.set_aside(naming.backup_folder(former), "former")
        files.publish(temporary, naming.campaign_path(name))
    remember(name)
    return open_campaign(name)


def _check_free(name: str) -> None:
    if taken := naming.find(name, names()):
        raise TrackerError(f"There is already a campaign {quoted(taken)}. Choose another name.")
    # The file system has its own idea of which names are the same, such as x.DB and x.db.
    if os.path.exists(path := naming.campaign_path(name)):
        raise TrackerError(f"There is already a file {quoted(path.name)}. Choose another name.")


def _missing(name: str) -> TrackerError:
    with explained(Subject.of_campaign(name, paths.backups_dir())):
        lost = naming.find(name, [*naming.backed_up_names(), remembered()])
    if not lost:
        return naming.unknown(name, names())
    advice = Subject.of_campaign(lost, paths.campaigns_dir()).restore_advice
    others = f" To use another, add -c and {listed(map(quoted, names()), 'or')}." if names() else ""
    return TrackerError(f"The file of campaign {quoted(lost)} is gone.{others} {advice}")
