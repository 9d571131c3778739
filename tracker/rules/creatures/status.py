"""Up, disabled, dying, stable or dead: what a creature's hit points mean in this game."""

from typing import Literal

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature, Status
from tracker.model.monster import Regeneration
from tracker.model.ruleset import Bleeding, RuleSet
from tracker.rules.creatures import figures, held, pools

Knocked = Literal["staggered", "unconscious"]

_KINDEST_FIRST: tuple[Literal["up", "dying", "dead"], ...] = ("up", "dying", "dead")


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


def _dead_at(rules: RuleSet, creature: Creature, bleeding: Bleeding) -> int:
    if rules.mechanics.scores_by_twos and creature.effects:
        # Damage to a score is only a penalty. Drain, which does not heal, lowers the score.
        effects = (replace(e, losses={}) if e.heals else e for e in creature.effects)
        creature = replace(creature, effects=tuple(effects))
    return figures.figure(rules, creature, bleeding.dead_at)


def _due_status(state: State, creature: Creature) -> Status:
    rules, game, health = state.rules, state.rules.game, creature.health
    if creature.lair:
        return "up"
    worn_out = game.exhaustion and health.exhaustion >= game.exhaustion.kills
    failed = game.death_saves and health.failures >= game.death_saves.failures
    if creature.dead or worn_out or failed or not creature.max_hp:
        return "dead"
    for ability in rules.mechanics.dead_at_zero if creature.effects else ():
        if figures.entered_score(creature, ability) and not figures.score(rules, creature, ability):
            return "dead"
    if not pools.emptied(rules, creature):
        return "up"
    regrows = outlasts_death(state, creature)
    if game.bleeding and creature.hp <= _dead_at(rules, creature, game.bleeding) and not regrows:
        return "dead"
    own_rule = rule_at_zero(rules, creature)
    if own_rule == "dead":
        return "dead"
    if own_rule == "up":
        return "disabled" if game.bleeding else "up"
    if game.bleeding and not creature.hp:
        return "disabled"
    if health.status == "stable":
        return "stable"
    lingers = game.bleeding or (game.death_saves and creature.pc)
    return "dying" if own_rule or lingers or regrows else "dead"


def rule_at_zero(rules: RuleSet, creature: Creature) -> Literal["up", "dying", "dead"] | None:
    """What its effects put in place of the game's rule for 0 HP."""
    found = held.derived(rules, creature).profile.at_zero
    return next((rule for rule in _KINDEST_FIRST if rule in found), None) if found else None


def outlasts_death(state: State, creature: Creature) -> bool:
    """Whether its regeneration keeps it alive, however low its HP."""
    regrowth = regeneration(state, creature)
    if regrowth and state.rules.game.bleeding:
        is_true_regeneration = regrowth.from_zero or bool(regrowth.stopped_by)
        return is_true_regeneration and not creature.health.regeneration_off
    return bool(regrowth and regrowth.from_zero)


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
