"""What the rules do of themselves when a creature has changed, whatever changed it."""

from tracker.model.events.base import Changed
from tracker.model.events.health import Damaged
from tracker.rules.draft import Draft
from tracker.rules.effects import concentration, ending
from tracker.rules.health import dying


def react(draft: Draft, event: Changed) -> None:
    creature = event.after
    if creature.down:
        dying.set_waking(draft, creature)
        if creature.effects:
            ending.lose_concentration(draft, creature.id)
    if isinstance(event, Damaged) and creature.effects:
        concentration.call_for_save(draft, draft[creature.id], sum(t.dealt for t in event.taken))
