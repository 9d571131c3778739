"""Which campaign a call is about, and who is calling."""

import os
import pwd
from argparse import Namespace

from tracker.errors import TrackerError
from tracker.storage import campaigns
from tracker.storage.store import Store


def campaign_name(arguments: Namespace) -> str:
    name: str | None = (
        campaigns.default_name() if arguments.campaign is None else arguments.campaign
    )
    if name is None:
        raise TrackerError("There is no campaign yet. Make one with: tracker new NAME")
    return name


def open_store(arguments: Namespace) -> Store:
    return campaigns.open_campaign(campaign_name(arguments))


def user() -> str:
    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:  # A container's user may have no name.
        return "GM"
