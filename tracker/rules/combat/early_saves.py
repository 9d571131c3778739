"""Saves that a player has made for a turn that they ended while a hidden creature was up.

That turn passes, and calls for its saves, only when it really comes.
"""

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.pending import AnyPending, SaveDue
from tracker.rules.draft import Draft


def same_save(state: State, seen: SaveDue) -> AnyPending | None:
    """Its number is another, if it was seen ahead of a hidden creature's turn."""
    return next((item for item in state.pending if _unnumbered(item) == _unnumbered(seen)), None)


def _unnumbered(item: AnyPending) -> AnyPending:
    return replace(item, id=0, since=0)


def bring_forward(draft: Draft, seen: SaveDue) -> None:
    """Call for it now, if it is still to come, and not again when it does."""
    combat, waiting = draft.combat, same_save(draft, seen)
    is_due = waiting and waiting.since >= seen.since  # An older one will be called for afresh.
    if combat and seen.owner in combat.ended_early and not is_due:
        draft.combat = replace(combat, saved_early=(*combat.saved_early, seen))
        if not waiting:
            draft.add_pending(seen)


def drop_those_made(draft: Draft) -> None:
    combat = draft.combat
    if not combat or not combat.saved_early:
        return
    to_come = []
    for made in combat.saved_early:
        if item := same_save(draft, made):
            draft.resolve(item)
        elif made.owner in combat.ended_early:
            to_come.append(made)
    draft.combat = replace(combat, saved_early=tuple(to_come))
