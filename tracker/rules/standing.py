"""Up, disabled, dying, stable or dead: what a creature's hit points mean in this game."""

from msgspec.structs import replace

from tracker.rules import pools, stats
from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature, Status
from tracker.rules.monster import Regeneration


def regeneration(state: Campaign, creature: Creature) -> Regeneration | None:
    return state.blocks[creature.block].regeneration if creature.block else None


def _due_status(state: Campaign, creature: Creature) -> Status:
    rules, game = state.rules, state.rules.game
    if creature.lair:
        return "up"
    worn_out = game.exhaustion and creature.exhaustion >= game.exhaustion.kills
    failed = game.death_saves and creature.failures >= game.death_saves.failures
    if creature.dead or worn_out or failed or not creature.max_hp:
        return "dead"
    if not pools.emptied(rules, creature):
        return "up"
    if game.bleeding and creature.hp <= stats.figure(rules, creature, game.bleeding.dead_at):
        return "dead"
    if game.bleeding and not creature.hp:
        return "disabled"
    if creature.status == "stable":
        return "stable"
    regrows = (regrowth := regeneration(state, creature)) and regrowth.from_zero
    return "dying" if game.bleeding or (game.death_saves and creature.pc) or regrows else "dead"


def judged(state: Campaign, before: Creature, after: Creature) -> Creature:
    """The changed creature with its right status, and the marks that go with that."""
    status = _due_status(state, after)
    if status != before.status and status in ("up", "stable"):
        lingering = after.failures if state.rules.rests.lingering_failures else 0
        after = replace(after, successes=0, failures=lingering)
    return replace(after, status=status, wakes=after.wakes if status == "stable" else None)
