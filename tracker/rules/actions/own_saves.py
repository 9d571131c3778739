"""A save that its player answers, with the die on the table or the tracker's."""

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.events.fights import SaveRolled
from tracker.model.events.seats import SaveShown
from tracker.model.intents.fights import AnswerSaves
from tracker.model.intents.seats import AnswerOwnSave
from tracker.model.pending import AnyPending, SaveDue
from tracker.model.refusals import NotNow, Refused
from tracker.rules.actions import saves
from tracker.rules.draft import Draft, handles
from tracker.rules.health import dying


def same_save(state: State, seen: SaveDue) -> AnyPending | None:
    """Its number is another, if it was seen ahead of a hidden creature's turn."""
    return next((item for item in state.pending if _unnumbered(item) == _unnumbered(seen)), None)


@handles
def answer_own(draft: Draft, intent: AnswerOwnSave) -> None:
    """The faces go to this roll alone, and never to the GM's dice before or after it."""
    draft.roller.typed[:] = intent.faces
    if isinstance(intent.item, SaveDue):
        _save(draft, intent.item, intent.d20s)
    else:
        dying.roll(draft, intent.item.owner or 0)
    draft.roller.typed.clear()


def _save(draft: Draft, seen: SaveDue, d20s: int) -> None:
    item = same_save(draft, seen)
    if not item:
        raise Refused(NotNow("dealt with"))
    start = len(draft.events)
    saves.answer(draft, AnswerSaves((item.id,)))
    for place, (at, event) in enumerate(draft.events[start:], start + 1):
        if isinstance(event, SaveRolled):
            faces = event.roll.faces[:d20s] if event.roll else ()
            draft.events.insert(place, (at, SaveShown(event, faces)))
            return


def _unnumbered(item: AnyPending) -> AnyPending:
    return replace(item, id=0, since=0)
