"""The save that damage calls for from a creature that is concentrating."""

from tracker.model.creature import Creature
from tracker.model.effect import CONCENTRATING
from tracker.model.events.fights import FellDue
from tracker.model.pending import SaveDue
from tracker.notation import dice
from tracker.notation.saves import Save
from tracker.rules.draft import Draft


def call_for_save(draft: Draft, creature: Creature, damage: int) -> None:
    rule = draft.rules.game.concentration
    if damage and rule and creature.effect(CONCENTRATING):
        dc = max(rule.lowest_dc, dice.average(rule.dc, {"damage": damage}))
        save = Save(rule.save, min(dc, draft.rules.mechanics.highest_concentration_dc or dc))
        item = draft.add_pending(SaveDue(CONCENTRATING, save, keeps=True, owner=creature.id))
        draft.emit(FellDue(item, creature))
