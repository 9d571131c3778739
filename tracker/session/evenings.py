"""The recap, from a campaign's saved journal."""

from tracker.storage.store import Store
from tracker.views import recap


def last_evening(store: Store, for_players: bool = False) -> list[str]:
    entries = store.last_entries(recap.reaches_last_evening())
    return recap.recap(store.state, entries, for_players)
