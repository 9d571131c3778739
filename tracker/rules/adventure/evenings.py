"""Beginning an evening by hand. After a long break, the session begins one by itself."""

from tracker.model.events.adventure import EveningBegan
from tracker.model.intents.adventure import BeginEvening
from tracker.rules.draft import Draft, handles


@handles
def begin(draft: Draft, intent: BeginEvening) -> None:
    draft.emit(EveningBegan(intent.title))
