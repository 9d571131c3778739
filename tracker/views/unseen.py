"""Hidden creatures that have given themselves away, so that the GM may want to reveal them."""

from collections.abc import Sequence

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.journal import Entry


def given_away(state: Campaign, entries: Sequence[Entry]) -> list[Creature]:
    """Those that have attacked or cast within a round, and have not been seen since.

    It is read from the journal, so undo, a restart and a second screen all agree.
    """
    is_due: dict[int, bool] = {}
    for entry in reversed(entries):
        if entry.moment < state.moment - state.round_length:
            break
        if entry.offer and not entry.offer.action:
            is_due.setdefault(entry.offer.who, entry.offer.is_open)
    if not any(is_due.values()):
        return []
    return [c for c in state.in_order if c.hidden and not c.dead and is_due.get(c.id)]
