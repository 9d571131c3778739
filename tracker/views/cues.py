"""The auras, gazes and lasting spells that have come due in this turn, and are not yet taken."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.model.action import Action
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.journal import Entry
from tracker.rules.creatures import repertoire


class Cue(NamedTuple):
    bearer: Creature
    action: Action
    at: Creature | None
    text: str


def whose_turn(state: Campaign) -> int:
    return state.active.id if state.active else 0


def due(state: Campaign, entries: Sequence[Entry]) -> list[Cue]:
    """It is read from the journal, so undo, a restart and a second screen all agree."""
    found: dict[tuple[int, str, int], Cue] = {}
    for entry in entries:
        offer = entry.offer
        if not (offer and offer.action and entry.moment == state.moment):
            continue
        if not offer.is_open:
            found = {key: cue for key, cue in found.items() if key[:2] != (offer.who, offer.action)}
        elif offer.turn == whose_turn(state) and (bearer := state.creatures.get(offer.who)):
            action = repertoire.by_name(state, bearer).get(offer.action)
            at = state.creatures.get(offer.at)
            if action and bearer.down == (action.cue == "falls") and (at or not offer.at):
                found[offer.who, offer.action, offer.at] = Cue(bearer, action, at, entry.text)
    return list(found.values())
