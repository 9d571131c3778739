"""A knight against two wolves, using nothing but the model and the engine."""

from tracker.model.action import Action
from tracker.model.campaign import Campaign, Dice
from tracker.model.intents.fights import ApplyOutcome, Attack, BeginFight, EndFight, EndTurn
from tracker.model.intents.roster import AddCreatures, Edits
from tracker.model.monster import Monster
from tracker.model.pending import Outcome
from tracker.model.world import Odds, Place
from tracker.notation.damage import Damage
from tracker.rules import engine

KNIGHT = Monster(
    "Knight", 200, ac=18, actions=(Action("Sword", to_hit=5, damage=(Damage("2d6+3"),)),)
)
WOLF = Monster("Wolf", 11, ac=13, actions=(Action("Bite", to_hit=4, damage=(Damage("2d4+2"),)),))


def steps(rules, seed):
    """Each step of the fight, in order."""
    state = Campaign(rules, Dice(seed), places={"dungeon": Place("dungeon", *[Odds()] * 4)})
    taken = []

    def do(intent):
        nonlocal state
        taken.append(engine.step(state, intent, engine.own_dice(state)))
        state = taken[-1].state

    do(AddCreatures("Knight", KNIGHT, hp="200", edits=Edits(side="ally")))
    do(AddCreatures("Wolf", WOLF, count="2", hp="11"))
    do(BeginFight())
    while any(creature.foe and not creature.dead for creature in state.in_order):
        active = state.active
        enemy = next(c for c in state.in_order if c.side != active.side and not c.dead)
        do(Attack((active.id,), (enemy.id,)))
        if state.first_pending(Outcome):
            do(ApplyOutcome())
        do(EndTurn())
    do(EndFight())
    return taken
