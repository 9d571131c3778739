"""How hard a group of foes is for this party."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.model.campaign import Campaign
from tracker.model.world import Band
from tracker.notation import dice
from tracker.rules.creatures.figures import at_level


class Difficulty(Struct, frozen=True):
    step: str | None  # The highest of the game's steps that it reaches.
    total: int  # In the game's measure.


def _rate(state: Campaign, foes: Sequence[tuple[int, int]]) -> Difficulty | None:
    """`foes` holds the XP and level of each."""
    rule, party = state.rules.game.difficulty, state.party
    total = sum(xp if rule.measure == "xp" else level for xp, level in foes)
    if not party or not total:
        return None
    factors = [1.0, *(factor for _, factor in sorted((int(n), f) for n, f in rule.crowds.items()))]
    index = sum(len(foes) >= int(count) for count in rule.crowds)
    if rule.crowds:  # A small party moves one step up the crowd scale, and a large one down.
        factors = [0.5, *factors, factors[-1] + 1]
        index += 1 + (len(party) < 3) - (len(party) > 5)
    levels = [member.stats.level for member in party]
    if rule.usual_party:
        fewest, most = rule.usual_party
        average = (2 * sum(levels) + len(party)) // (2 * len(party))
        levels = [average + (len(party) > most) - (len(party) < fewest)] * fewest
    budgets = {
        name: sum(at_level(shares, level) for level in levels)
        for name, shares in rule.steps.items()
    }
    weight = total * factors[index]
    if rule.above:
        return Difficulty(next((n for n in budgets if weight <= budgets[n]), rule.above), total)
    return Difficulty(next((n for n in reversed(budgets) if weight >= budgets[n]), None), total)


def of_table(state: Campaign) -> Difficulty | None:
    foes = (foe.stats for foe in state.creatures.values() if foe.foe and foe.takes_turns)
    return _rate(state, [(stats.xp, stats.level) for stats in foes])


def of_bands(state: Campaign, bands: Sequence[Band]) -> Difficulty | None:
    foes = [
        (state.monsters[band.monster].xp, max(1, state.monsters[band.monster].level))
        for band in bands
        if not band.ally
        for _ in range(max(1, dice.average(band.count)))
    ]
    return _rate(state, foes)
