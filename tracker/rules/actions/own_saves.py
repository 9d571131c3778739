"""A save that its player answers, with the die on the table or the tracker's."""

from tracker.model.events.fights import SaveRolled
from tracker.model.events.seats import SaveShown
from tracker.model.intents.fights import AnswerSaves
from tracker.model.intents.seats import AnswerOwnSave
from tracker.model.pending import SaveDue
from tracker.model.refusals import NotNow, Refused
from tracker.rules.actions import saves
from tracker.rules.combat import early_saves
from tracker.rules.draft import Draft, handles
from tracker.rules.health import dying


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
    early_saves.bring_forward(draft, seen)
    item = early_saves.same_save(draft, seen)
    if not item:
        raise Refused(NotNow("dealt with"))
    start = len(draft.events)
    saves.answer(draft, AnswerSaves((item.id,)))
    for place, (at, event) in enumerate(draft.events[start:], start + 1):
        if isinstance(event, SaveRolled):
            faces = event.roll.faces[:d20s] if event.roll else ()
            draft.events.insert(place, (at, SaveShown(event, faces)))
            return
