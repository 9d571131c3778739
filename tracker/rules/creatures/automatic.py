"""The states that bring a creature effects without their being given."""

from collections.abc import Iterator

from tracker.model.calendar import day_number
from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.definition import Automatic
from tracker.model.ruleset import RuleSet
from tracker.notation.durations import TURN, seconds


def own_states(rules: RuleSet, creature: Creature) -> tuple[Automatic, ...]:
    health = creature.health
    found: tuple[Automatic, ...] = ("everyone", "character" if creature.side == "pc" else "monster")
    if health.status == "up" and not (health.nonlethal or health.exhaustion or creature.effects):
        return found
    is_knocked_out = health.nonlethal > max(0, creature.hp) or _has_lost_a_score(rules, creature)
    if health.status in ("dying", "stable") or is_knocked_out:
        found += ("down",)
    elif health.status == "disabled":
        found += ("disabled",)
    elif health.nonlethal and health.nonlethal == creature.hp:
        found += ("staggered",)
    return (*found, "exhaustion") if health.exhaustion else found


def _has_lost_a_score(rules: RuleSet, creature: Creature) -> bool:
    for ability in rules.mechanics.down_at_zero if creature.effects else ():
        lost = sum(effect.losses.get(ability, 0) for effect in creature.effects)
        if 0 < creature.stats.scores.get(ability, 10) <= lost:
            return True
    return False


def days_marched(state: State) -> int:
    """Since the last whole day without a march."""
    last = state.exploration.marched_on
    has_rested = last is None or day_number(state.moment) > last + 1
    return 0 if has_rested else state.exploration.days_marched


def has_marched_too_long(state: State) -> bool:
    most = state.rules.mechanics.rest_after_days
    return 0 < most < state.exploration.days_marched and days_marched(state) > most


def table_states(state: State, creature: Creature) -> Iterator[Automatic]:
    limit, combat, id = state.rules.game.rest_after, state.combat, creature.id
    is_spent = limit and state.exploration.seconds_explored >= seconds(limit) + TURN
    if not creature.foe and (is_spent or has_marched_too_long(state)):
        yield "weary"
    if combat and combat.round <= 2:
        lost_a_turn = id in combat.lost_first_turn
        has_begun = id == combat.active or id in (
            combat.acted_unseen if combat.fresh else combat.ticked
        )
        if (not has_begun or lost_a_turn) if combat.round == 1 else (lost_a_turn and not has_begun):
            yield "before-acting"
