"""Plain rolls and notes, which change nothing but the journal."""

from tracker.model.events.fights import DiceRolled, Noted
from tracker.model.intents.fights import Note, RollDice
from tracker.rules.creatures import figures
from tracker.rules.draft import Draft, handles


@handles
def roll(draft: Draft, intent: RollDice) -> None:
    who = None if intent.who is None else draft[intent.who]
    # A player's own modifiers must not tell of a secret effect.
    known = who and figures.without_secrets(who)
    draft.emit(DiceRolled(draft.roll(intent.formula, known), intent.in_the_open, who))


@handles
def note(draft: Draft, intent: Note) -> None:
    draft.emit(Noted(intent.text, intent.in_the_open))
