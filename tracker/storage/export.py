"""A whole campaign as one JSON document."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.notation.patterns import pattern
from tracker.notation.text import printable
from tracker.storage import tables, user_files
from tracker.storage.failures import TooNew, Unreadable
from tracker.storage.migration import format_1 as migration
from tracker.storage.store import Store
from tracker.storage.tables import FORMAT, SavedAction
from tracker.storage.validation.history import check_history

KIND = "tracker campaign"
MAX_BYTES = 500 * user_files.MEGABYTE

# JSON's ways to write a control character other than a tab or a line feed. An escaped backslash
# is matched too, so that what follows it is not mistaken for an escape.
_CONTROL = pattern(r"\\(?:\\|[bfr]|u00(?:0[0-8b-fB-F]|[189][0-9a-fA-F]|7[fF]))|[\x7f-\x9f]")


class _Label(Struct, frozen=True):
    """What an export of any format begins with."""

    kind: str
    format: Annotated[int, Meta(ge=1)]


class Export(_Label, frozen=True, forbid_unknown_fields=True):
    name: str
    campaign: Campaign
    history: list[SavedAction]  # Oldest first.
    undone: list[SavedAction]  # The next to redo first.


def export(store: Store) -> bytes:
    with store.database.reading() as sql:
        head = tables.read_head(sql)
        campaign = tables.read_state(sql, head)
        actions = list(tables.read_actions(sql, 1, head.actions))
    done, undone = actions[: head.position], actions[head.position :]
    return msgspec.json.encode(Export(KIND, FORMAT, store.name, campaign, done, undone))


def read_export(path: Path) -> Export:
    """An export that is safe to play on: it may have been edited, or come from someone else."""
    source, text = printable(str(path)), user_files.read_text(path, MAX_BYTES)
    label = _read_label(text, source)
    text = _CONTROL.sub(lambda found: found[0] if found[0] == r"\\" else "", text)
    try:
        if label.format < FORMAT:
            whole = Export(KIND, FORMAT, *migration.upgrade_export(text))
        else:
            whole = msgspec.json.decode(text, type=Export)
        check_history(whole.campaign, whole.history, whole.undone)
    except (msgspec.DecodeError, Unreadable, TrackerError) as error:
        cause = printable(str(error)).rstrip(".")
        raise TrackerError(f"{source} is damaged: {cause}. Export the campaign again.") from None
    return whole


def _read_label(text: str, source: str) -> _Label:
    cure = "`tracker export` makes one."
    try:
        label = msgspec.json.decode(text, type=_Label)
    except msgspec.ValidationError:
        label = None
    except (msgspec.DecodeError, RecursionError):
        raise TrackerError(f"{source} is cut short, damaged or not an export. {cure}") from None
    if not label or label.kind != KIND:
        raise TrackerError(f"{source} is not an export of a campaign. {cure}")
    if label.format > FORMAT:
        raise TooNew(source, label.format, FORMAT)
    return label
