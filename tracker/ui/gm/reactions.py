"""Who can answer the outcome that waits, and with what."""

from collections.abc import Iterator

from tracker.commands.context import Library
from tracker.model.action import Action
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.definition import every_step
from tracker.model.effect import REACTED
from tracker.model.pending import Outcome
from tracker.rules.creatures import held, spells
from tracker.ui.gm.moves import Move, moves_of


def counters(action: Action) -> bool:
    return any(step.counter for step in every_step(action.steps))


def provokers(state: Campaign, reactor: Creature) -> list[Creature]:
    """The one on the other side whose outcome waits, if there is one."""
    outcome = state.first_pending(Outcome)
    attackers = state.present(hit.attacker or 0 for hit in outcome.hits) if outcome else []
    return [attacker for attacker in attackers[:1] if attacker.foe != reactor.foe]


def _can_react(state: Campaign, creature: Creature) -> bool:
    is_able = creature.takes_turns and not (creature.down or held.incapacity(state.rules, creature))
    return bool(is_able and not creature.effect(REACTED) and provokers(state, creature))


def answers(state: Campaign, creature: Creature, library: Library) -> list[Move]:
    """Its reactions that are of use now, and first any that stops the spell."""
    outcome = state.first_pending(Outcome)
    if not (outcome and _can_react(state, creature)):
        return []
    moves = moves_of(state, creature, library)
    ready = [move for move in moves if move.written.kind == "reaction" and not move.is_spent]
    stoppers = [move for move in ready if counters(move.action)]
    return [*(stoppers if outcome.spell else []), *(m for m in ready if m not in stoppers)]


def able_to_counter(state: Campaign, library: Library) -> Iterator[tuple[Creature, str]]:
    """Each with the name of what it would use. A character is taken to know its class's spells."""
    outcome = state.first_pending(Outcome)
    if not (outcome and outcome.spell):
        return
    shelf, game = library.bestiary.spells, state.rules.game.name
    # Most of a crowd has no reactions or spells at all.
    gifted = {
        id
        for id, monster in state.monsters.items()
        if monster.casting or any(action.kind == "reaction" for action in monster.actions)
    }
    able = [
        creature
        for creature in state.in_order
        if (creature.monster in gifted or creature.stats.classes) and _can_react(state, creature)
    ]
    has_casters = any(creature.stats.classes and spells.slots(creature) for creature in able)
    every = (shelf.get(game, one.name) for one in shelf.listings(game)) if has_casters else ()
    stoppers = [spell for spell in every if spell and counters(spell)]
    for creature in able:
        highest = max((level for level, slot in spells.slots(creature) if slot.left), default=-1)
        names = [m.action.name for m in answers(state, creature, library) if counters(m.action)]
        names += [
            spell.name
            for spell in stoppers
            if spell.level <= highest
            and not creature.stats.classes.keys().isdisjoint(spell.classes)
        ]
        if names:
            yield creature, names[0]
