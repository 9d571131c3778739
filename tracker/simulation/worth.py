"""What an option is worth against a target. It is found by trying it, through the rules."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.definition import Definition
from tracker.model.events.health import Damaged
from tracker.model.intents.base import Manner
from tracker.model.intents.fights import ApplyOutcome
from tracker.model.intents.health import DealDamage
from tracker.model.pending import Outcome
from tracker.model.refusals import Refused
from tracker.model.ruleset import RuleSet
from tracker.notation import dice
from tracker.notation.damage import Damage, TypedDamage
from tracker.rules import engine
from tracker.rules.creatures import armour, figures, held, pools
from tracker.rules.health import damage
from tracker.rules.rolls.roller import Typical
from tracker.simulation.options import Option

_FIRST_FACES = (2, 6, 10, 14, 18)
_ROUNDS_AHEAD = 2  # For which something lasting is expected to count.


class Worth(Struct, frozen=True):
    damage: float = 0
    hindrance: float = 0  # How many of the target's turns it is as good as taking away.
    gives: frozenset[str] = frozenset()
    is_fragile: bool = False  # A hit ends the hindrance.


class _Spread(Typical):
    """Average dice, but for d20s, which start at a given face and then stride round the die."""

    def __init__(self, first: int) -> None:
        super().__init__()
        self.next = first

    def chance(self, sides: int, formula: str) -> int:
        if sides != 20:
            return super().chance(sides, formula)
        face, self.next = self.next, (self.next * 7 + 2) % 19 + 1
        return face


def fresh(creature: Creature, state: Campaign) -> Creature:
    """As it is with no harm done, so that a worth holds for a whole fight."""
    health = replace(creature.health, status="up", temp=0, nonlethal=0, failures=0, successes=0)
    features = tuple(replace(feature, left=feature.max) for feature in creature.features)
    creature = replace(creature, health=health, effects=(), features=features, spares=())
    return creature.with_pools(pools.full(state.rules, creature))


def against(
    state: Campaign, option: Option, actor: Creature, target: Creature, manner: Manner
) -> Worth:
    if not option.spell:
        actor = replace(actor, actions=(*actor.actions, option.action))
    pair = {creature.id: fresh(creature, state) for creature in (actor, target)}
    table = replace(state, creatures=pair, order=tuple(pair), combat=None, pending=(), rest=None)
    try:
        trials = [_trial(table, option, actor.id, target.id, manner, face) for face in _FIRST_FACES]
    except Refused:
        return Worth()
    lasts = option.action.repeats or option.action.later
    return Worth(
        sum(trial.damage for trial in trials) / len(trials) * (_ROUNDS_AHEAD if lasts else 1),
        sum(trial.hindrance for trial in trials) / len(trials),
        frozenset().union(*(trial.gives for trial in trials)),
        any(trial.is_fragile for trial in trials),
    )


def _trial(table: Campaign, option: Option, who: int, id: int, manner: Manner, face: int) -> Worth:
    rolls, rules = _Spread(face), table.rules
    state = engine.step(table, option.intent(who, (id,), manner), rolls, force=True).state
    outcome = state.first_pending(Outcome)
    if not outcome:
        return Worth()
    # Counted before they land, since hits after the one that kills would go to another.
    hits = (hit for hit in outcome.hits if armour.ac_that_stops(state, hit) is None)
    dealt = sum(
        part.dealt
        for hit in hits
        for part in damage.after_defences(rules, state.creatures[id], hit)
    )
    landed = engine.step(state, ApplyOutcome(), rolls)
    for _, event in landed.events:
        if isinstance(event, Damaged) and event.source and event.after.id == id:
            dealt += sum(part.dealt for part in event.taken)
    before, after = table.creatures[id], landed.state.creatures.get(id)
    if not after or after.down:
        return Worth(max(dealt, before.hp))
    # A level or a score that is drained is a share of the way to its end.
    shares = [1 - after.stats.level / max(1, before.stats.level) if before.stats.level else 0]
    shares += [
        lost / max(1, figures.entered_score(before, ability))
        for effect in after.effects
        for ability, lost in effect.losses.items()
    ]
    dealt += round(max(shares) * before.hp)
    for effect in after.effects:
        dealt += _ROUNDS_AHEAD * dice.average(effect.damage.dice) if effect.damage else 0
    gives = frozenset(effect.name for effect in after.effects)
    if not (hindrance := _hindered(rules, after)):
        return Worth(dealt, 0, gives)
    scratch = DealDamage((id,), TypedDamage((Damage("1"),)))
    scratched = engine.step(landed.state, scratch, rolls).state.creatures[id]
    return Worth(dealt, _ROUNDS_AHEAD * hindrance, gives, not _hindered(rules, scratched))


def _hindered(rules: RuleSet, creature: Creature) -> float:
    given = (each.definition for each in held.of(rules, creature) if each.given)
    return max(map(_hindrance, given), default=0)


def _hindrance(definition: Definition) -> float:
    if definition.incapacitates or definition.no_attacks or definition.loses_turn:
        return 1
    for modifier in definition.modifiers:
        is_worse = modifier.mode == "disadvantage" or modifier.value.startswith("-")
        if "attack" in modifier.to and is_worse and not modifier.when:
            return 0.2
    return 0
