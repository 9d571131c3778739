"""Springing a room's trap. What it does waits as an outcome, as a spell's harm does."""

from msgspec.structs import replace

from tracker.model.adventure import Trap
from tracker.model.creature import Creature, blank_creature
from tracker.model.events.adventure import TriggerRolled
from tracker.model.intents.adventure import SpringTrap
from tracker.model.intents.base import Manner
from tracker.model.pending import Hit, Outcome
from tracker.model.world import Odds
from tracker.rules.actions import saves, striking
from tracker.rules.draft import Draft, handles

_QUALITIES = ("trap",)  # What a modifier's `when` asks for.


@handles
def spring(draft: Draft, intent: SpringTrap) -> None:
    trap, targets = replace(intent.trap, qualities=_QUALITIES), draft.each(intent.targets)
    if trap.trigger and not draft.force:
        targets = [target for target in targets if _sets_off(draft, trap.trigger, target)]
        if not targets:
            return
    if trap.to_hit is None:
        hits = _without_an_attack(draft, trap, targets, intent.manner)
    else:
        hits = _attacks(draft, trap, targets, intent.manner)
    saves.hold(draft, Outcome(tuple(hits), trap.name, misses=len(targets) - len(hits)))


def _sets_off(draft: Draft, odds: Odds, creature: Creature) -> bool:
    face = draft.roller.face(odds.die)
    draft.emit(TriggerRolled(creature, odds, face))
    return face <= odds.chance


def _without_an_attack(
    draft: Draft, trap: Trap, targets: list[Creature], manner: Manner
) -> list[Hit]:
    """Damage is rolled once for all, and then each target saves."""
    parts = tuple((max(0, draft.roll(part.dice).total), part.type) for part in trap.damage)
    manner = replace(manner, bonus=manner.bonus + trap.save_bonus)
    return [
        saves.with_save(draft, Hit(target.id, parts, _QUALITIES), trap, manner, trap.always_hits)
        for target in targets
    ]


def _attacks(draft: Draft, trap: Trap, targets: list[Creature], manner: Manner) -> list[Hit]:
    """It strikes as a creature would that has no scores and no effects."""
    striker, attack = blank_creature(trap.name), replace(trap, name="Attack")
    attempts = (striking.Strike(striker, attack, trap.to_hit or 0, t, manner) for t in targets)
    hits = (striking.strike(draft, attempt) for attempt in attempts)
    return [replace(hit, attacker=None) for hit in hits if hit]
