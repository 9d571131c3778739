"""Which campaign a call is about, and who is calling."""

from argparse import Namespace

from tracker import system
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
    return system.user_name() or "GM"
