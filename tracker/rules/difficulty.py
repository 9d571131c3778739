"""How hard a group of foes is for this party."""

from collections.abc import Sequence

from tracker.rules import dice
from tracker.rules.campaign import Campaign
from tracker.rules.world import Band


def _rate(state: Campaign, foes: Sequence[tuple[int, int]]) -> str:
    """`foes` holds the XP and level of each."""
    rule, party = state.rules.game.difficulty, state.party
    total = sum(xp if rule.measure == "xp" else level for xp, level in foes)
    if not party or not total:
        return ""
    factors = [1.0, *(factor for _, factor in sorted((int(n), f) for n, f in rule.crowds.items()))]
    index = sum(len(foes) >= int(count) for count in rule.crowds)
    if rule.crowds:  # A small party moves one step up the crowd scale, and a large one down.
        factors = [0.5, *factors, factors[-1] + 1]
        index += 1 + (len(party) < 3) - (len(party) > 5)
    word = "trivial"
    for name, budgets in rule.steps.items():
        budget = sum(budgets[min(one.level, len(budgets)) - 1] for one in party)
        word = name if total * factors[index] >= budget else word
    return f"{word}, {total:,} {'XP' if rule.measure == 'xp' else 'HD'}"


def of_table(state: Campaign) -> str:
    foes = [one for one in state.creatures.values() if one.foe and not one.dead and not one.benched]
    return _rate(state, [(one.xp, one.level) for one in foes])


def of_bands(state: Campaign, bands: Sequence[Band]) -> str:
    foes = [
        (band.monster.xp, max(1, band.monster.level))
        for band in bands
        if not band.ally
        for _ in range(max(1, dice.average(band.count)))
    ]
    return _rate(state, foes)
