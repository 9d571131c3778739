"""The turn that players see, while it is really a hidden creature's.

While a hidden creature is up, players are shown the turn as having passed it. What they do then is
kept in `Combat`, and the dice of that passing do not depend on what the GM rolls meanwhile, so the
table that they were shown is the one that comes.
"""

from msgspec.structs import replace

from tracker.model.events.fights import (
    TurnEndedEarly,
    TurnStartedEarly,
)
from tracker.rules.combat import turns
from tracker.rules.draft import Draft
from tracker.rules.health import ongoing


def start_early(draft: Draft, id: int, turn_time: int) -> None:
    """Make the start-of-turn rolls of a character whose player has begun to act."""
    combat = draft.fight
    if id not in combat.started_early:
        draft.combat = replace(combat, started_early=(*combat.started_early, id))
        draft.players_saw_ahead = True
        with turns.dice_for(draft, turn_time, id):
            ongoing.turn_starts(draft, id)
        draft.emit(TurnStartedEarly())


def end_early(draft: Draft, id: int) -> None:
    draft.combat = replace(draft.fight, ended_early=(*draft.fight.ended_early, id))
    draft.emit(TurnEndedEarly(draft[id]))


def pass_hidden_turns(draft: Draft) -> None:
    while draft.active and draft.active.hidden and turns.anyone_seen(draft, draft.order):
        turns.pass_turn(draft)
        turns.pass_ended_turns(draft)
