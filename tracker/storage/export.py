"""A whole campaign as one JSON document."""

import re
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tracker.rules.campaign import Campaign
from tracker.rules.errors import TrackerError
from tracker.rules.text import printable
from tracker.storage import tables
from tracker.storage.consistency import check_history
from tracker.storage.database import FORMAT
from tracker.storage.failures import TooNew, Unreadable
from tracker.storage.store import Store
from tracker.storage.tables import Action

KIND = "tracker campaign"

# JSON's ways to write a control character other than a tab or a line feed. An escaped backslash
# is matched too, so that what follows it is not mistaken for an escape.
_CONTROL = re.compile(
    rb"\\(?:\\|[bfr]|u00(?:0[0-8b-fB-F]|[189][0-9a-fA-F]|7[fF]))|\x7f|\xc2[\x80-\x9f]"
)


class _Label(Struct, frozen=True):
    """What an export of any format begins with."""

    kind: str
    format: Annotated[int, Meta(ge=1)]


class Export(_Label, frozen=True):
    name: str
    campaign: Campaign
    history: list[Action]  # Oldest first.
    undone: list[Action]  # The next to redo first.


def export(store: Store) -> bytes:
    with store.database.reading() as sql:
        position = tables.read_head(sql).position
        campaign = tables.read_state(sql)
        actions = list(tables.read_actions(sql))
    whole = Export(KIND, FORMAT, store.name, campaign, actions[:position], actions[position:])
    return msgspec.json.encode(whole)


def read_export(path: Path) -> Export:
    """An export that is safe to play on: it may have been edited, or come from someone else."""
    source = printable(str(path))
    try:
        data = path.read_bytes()
    except OSError as error:
        raise TrackerError(f"Cannot read {source}: {error.strerror}.") from None
    _check_label(data, source)
    data = _CONTROL.sub(lambda found: found[0] if found[0] == rb"\\" else b"", data)
    try:
        whole = msgspec.json.decode(data, type=Export)
        check_history(whole.campaign, whole.history, whole.undone)
    except (msgspec.DecodeError, UnicodeDecodeError, Unreadable, TrackerError) as error:
        cause = printable(str(error)).rstrip(".")
        raise TrackerError(f"{source} is damaged: {cause}. Export the campaign again.") from None
    return whole


def _check_label(data: bytes, source: str) -> None:
    cure = "`tracker export` makes one."
    try:
        label = msgspec.json.decode(data, type=_Label)
    except msgspec.ValidationError:
        label = None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise TrackerError(f"{source} is cut short, damaged or not an export. {cure}") from None
    if not label or label.kind != KIND:
        raise TrackerError(f"{source} is not an export of a campaign. {cure}")
    if label.format > FORMAT:
        raise TooNew(source, label.format, FORMAT)
