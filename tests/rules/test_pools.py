"""The arithmetic of hit point pools, without any command."""

import pytest
from msgspec.structs import replace

from tracker.content import rulesets
from tracker.model.creature import Pool, blank_creature
from tracker.model.ruleset import HealthRule, PoolRule
from tracker.rules.creatures import pools

FIVE, PATHFINDER = rulesets.load("5e"), rulesets.load("pf1")
PLAIN, VITAL = PoolRule(), PoolRule(vital=True, takes_crits=True)


@pytest.mark.parametrize(
    ("game", "outer", "inner", "amount", "crit", "left", "over"),
    [
        (FIVE, PLAIN, PLAIN, 7, False, [3, 12], 0),
        (FIVE, PLAIN, PLAIN, 13, True, [0, 9], 0),
        (FIVE, PLAIN, PLAIN, 25, False, [0, 0], 3),
        (FIVE, PLAIN, VITAL, 7, True, [10, 5], 0),
        (FIVE, PLAIN, VITAL, 15, True, [10, 0], 3),
        (FIVE, PoolRule(never_above="inner"), VITAL, 7, True, [5, 5], 0),
        (PATHFINDER, PLAIN, PLAIN, 25, False, [0, -3], 3),
    ],
)
def test_damage_goes_through_pools_of_10_and_12(game, outer, inner, amount, crit, left, over):
    health = HealthRule({"outer": outer, "inner": inner}, ("outer", "inner"), ("inner", "outer"))
    creature = replace(blank_creature("Ana"), side="pc")
    creature = creature.with_pools((Pool("outer", 10, 10), Pool("inner", 12, 12)))
    after, left_over = pools.take(replace(game, health=health), creature, amount, crit)
    assert ([pool.hp for pool in after], left_over) == (left, over)
