"""The odds of a fight: playing it once, and adding many up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import fsum, sqrt

from msgspec import Struct

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.intents.roster import Deploy
from tracker.rules.creatures import spells
from tracker.rules.rolls.roller import Roller
from tracker.simulation.fighting import Play, Watcher
from tracker.simulation.jobs import Fate, Fought, Job
from tracker.simulation.tactics import Tactics

_SURE = 1.96  # Standard errors. Nineteen times in twenty, the truth is within the margin.


def dice_for(seed: int, *place: int) -> Roller:
    """Each fight's own, so that it is the same whichever process plays it."""
    stream = Roller(seed % 2**64, 0).side_stream(*place)
    return Roller(stream.chance(2**63, ""), 0)


def party_of(state: Campaign) -> list[Creature]:
    return sorted(state.party, key=lambda member: member.id)


def slots_left(creature: Creature) -> int:
    return sum(slot.left for _, slot in spells.slots(creature))


def play_one(job: Job, tactics: Tactics, number: int, watcher: Watcher | None = None) -> Fought:
    (table,) = job.tables
    play = Play(table, dice_for(job.seed, number), tactics, watcher)
    for name in job.fights:
        play.do(Deploy(name))
    rounds = play.fight()
    friends, foes = play.sides
    if not friends:
        play.leave_the_dying()
    fates = []
    for before in party_of(table):
        after = play.state.creatures[before.id]
        slots = (
            slots_left(before) - slots_left(after) if after.features is not before.features else 0
        )
        # Hit points that a rage has lent are no gain.
        lent = max(0, after.max_hp - before.max_hp)
        lost = max(0, before.hp) - max(0, after.hp - lent)
        fates.append(Fate(before.id in play.fallen, after.dead, lost, slots))
    return Fought("lost" if not friends else "undecided" if foes else "won", rounds, tuple(fates))


class Estimate(Struct, frozen=True):
    value: float
    margin: float


def chance(outcomes: Sequence[bool]) -> Estimate:
    """The margin is Agresti and Coull's, which does not shrink to nothing at 0 or 100%."""
    count, padding = len(outcomes), _SURE**2
    middle = (sum(outcomes) + padding / 2) / (count + padding)
    return Estimate(sum(outcomes) / count, _SURE * sqrt(middle * (1 - middle) / (count + padding)))


def mean(figures: Sequence[float]) -> Estimate:
    """With fsum, so that the order in which they came changes no digit."""
    count = len(figures)
    middle = fsum(figures) / count
    spread = fsum([(figure - middle) ** 2 for figure in figures]) / max(1, count - 1)
    return Estimate(middle, _SURE * sqrt(spread / count))


class Risk(Struct, frozen=True):
    name: str
    down: Estimate
    dead: Estimate
    hp_lost: Estimate
    slots: Estimate


class Odds(Struct, frozen=True):
    fights: int
    win: Estimate
    undecided: Estimate
    anyone_down: Estimate
    anyone_dead: Estimate
    rounds: Estimate
    hp_lost: Estimate
    slots: Estimate
    by_rounds: dict[int, int]  # How many fights took so many.
    risks: tuple[Risk, ...]


def added_up(table: Campaign, results: Iterable[object]) -> Odds:
    fights = [result for result in results if isinstance(result, Fought)]
    risks = (
        Risk(
            member.name,
            chance([fight.fates[place].fell for fight in fights]),
            chance([fight.fates[place].died for fight in fights]),
            mean([fight.fates[place].hp_lost for fight in fights]),
            mean([fight.fates[place].slots for fight in fights]),
        )
        for place, member in enumerate(party_of(table))
    )
    return Odds(
        len(fights),
        chance([fight.result == "won" for fight in fights]),
        chance([fight.result == "undecided" for fight in fights]),
        chance([any(fate.fell for fate in fight.fates) for fight in fights]),
        chance([any(fate.died for fate in fight.fates) for fight in fights]),
        mean([fight.rounds for fight in fights]),
        mean([sum(fate.hp_lost for fate in fight.fates) for fight in fights]),
        mean([sum(fate.slots for fate in fight.fates) for fight in fights]),
        dict(sorted(Counter(fight.rounds for fight in fights).items())),
        tuple(risks),
    )
