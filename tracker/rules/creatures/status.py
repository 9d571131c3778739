"""Up, disabled, dying, stable or dead: what a creature's hit points mean in this game."""

from typing import Literal

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature, Status
from tracker.model.monster import Regeneration
from tracker.model.ruleset import RuleSet
from tracker.rules.creatures import figures, pools

Knocked = Literal["staggered", "unconscious"]


def regeneration(state: State, creature: Creature) -> Regeneration | None:
    return state.monsters[creature.monster].regeneration if creature.monster else None


def knocked(creature: Creature) -> Knocked | None:
    """What nonlethal damage has done to it."""
    nonlethal = creature.health.nonlethal
    if not nonlethal or creature.down or nonlethal < creature.hp:
        return None
    return "staggered" if nonlethal == creature.hp else "unconscious"


def standing(creature: Creature) -> Status | Knocked:
    return knocked(creature) or creature.status


def _due_status(state: State, creature: Creature) -> Status:
    rules, game, health = state.rules, state.rules.game, creature.health
    if creature.lair:
        return "up"
    worn_out = game.exhaustion and health.exhaustion >= game.exhaustion.kills
    failed = game.death_saves and health.failures >= game.death_saves.failures
    if creature.dead or worn_out or failed or not creature.max_hp:
        return "dead"
    if not pools.emptied(rules, creature):
        return "up"
    if game.bleeding and creature.hp <= figures.figure(rules, creature, game.bleeding.dead_at):
        return "dead"
    if game.bleeding and not creature.hp:
        return "disabled"
    if health.status == "stable":
        return "stable"
    regrows = (regrowth := regeneration(state, creature)) and regrowth.from_zero
    return "dying" if game.bleeding or (game.death_saves and creature.pc) or regrows else "dead"


def with_due_status(state: State, before: Creature, after: Creature) -> Creature:
    """The changed creature with its right status. That may reset its death saves and waking."""
    status, health = _due_status(state, after), after.health
    if status == health.status == before.status and health.wakes is None:
        return after
    if status != before.status and status in ("up", "stable"):
        lingering = health.failures if state.rules.rests.lingering_failures else 0
        health = replace(health, successes=0, failures=lingering)
    wakes = health.wakes if status == "stable" else None
    return after.with_health(replace(health, status=status, wakes=wakes))


def revived(rules: RuleSet, creature: Creature) -> Creature:
    """The creature without the marks that would keep it dead."""
    if not creature.dead:
        return creature
    health, rule = creature.health, rules.game.exhaustion
    level = min(health.exhaustion, rule.kills - 1) if rule else health.exhaustion
    return creature.with_health(
        replace(health, status="dying", failures=0, successes=0, exhaustion=level)
    )
