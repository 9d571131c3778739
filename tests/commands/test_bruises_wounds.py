import pytest

from tests.support.characters import pools, safe

WOUNDED = ["dmg Svara 40", "heal Svara 8"]  # 0/19
SKIRMISH = ["fight", "end"]


def svara(*commands):
    return safe("bruises-wounds", "add Svara pc hp=51 level=4 con=14", *commands)


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([], (25, 26)),
        (["dmg Svara 10"], (15, 26)),
        (["dmg Svara 10", "dmg Svara 30"], (0, 11)),
        (WOUNDED, (0, 19)),
        ([*WOUNDED, "rest 10m"], (19, 19)),
        ([*WOUNDED, "pass 1h"], (19, 19)),
        ([*WOUNDED, "rest 9m"], (0, 19)),
        ([*WOUNDED, "pass 50m", *SKIRMISH, "pass 50m"], (0, 19)),
        ([*WOUNDED, "rest 10m", "heal Svara 5", "pass 1m"], (19, 24)),
        (["dmg Svara 40", "heal Svara 20"], (5, 26)),
        (["dmg Svara 25", "rest 10m"], (25, 26)),
        (["temp Svara 5", "dmg Svara 32"], (0, 24)),
        (["set Svara hp=30"], (4, 26)),
        (["set Svara bruises-left=20 wounds-left=12"], (12, 12)),
    ],
)
def test_damage_healing_and_breathers(commands, expected):
    creature = svara(*commands)["Svara"]
    assert pools(creature) == expected
    assert (creature.hp, creature.max_hp) == (sum(expected), 51)


@pytest.mark.parametrize(
    ("commands", "bruises"),
    [
        (["rest 5m", "rest 5m"], 19),
        (["rest 1t"], 19),
        (["turn 6"], 19),
        (["pass 59m"], 0),
        (["rest 9m", "pass 51m"], 19),
        (["pass 9m", "rest 1m"], 0),
        (["rest 9m", "pass 1m", "rest 9m"], 0),
        (["rest 9m", "pass 1m strenuous", "rest 9m"], 0),
        (["pass 59m", "pass 1m strenuous", "pass 59m"], 0),
        (["pass 2h strenuous"], 0),
        (["rest 9m", "dmg Svara 1", "rest 9m"], 0),
        (["rest 9m", "dmg Svara 1", "rest 10m"], 18),
        (["pass 59m", "dmg Svara 1", "pass 59m"], 0),
        (["temp Svara 5", "rest 9m", "dmg Svara 1", "rest 9m"], 0),
    ],
)
def test_what_keeps_and_what_restarts_the_counts(commands, bruises):
    assert pools(svara(*WOUNDED, *commands)["Svara"])[0] == bruises


def test_wounds_healed_after_a_rest_need_another_ten_minutes():
    table = svara(*WOUNDED, "rest 55m", "heal Svara 5", "rest 9m")
    assert pools(table["Svara"]) == (19, 24)
    table.run("rest 1m")
    assert pools(table["Svara"]) == (24, 24)


def test_there_are_no_bruises_to_regain_without_wounds():
    table = svara("dmg Svara 53", "stabilize Svara", "rest 1h")
    assert (pools(table["Svara"]), table["Svara"].status) == ((0, -2), "stable")


@pytest.mark.parametrize(
    ("damage", "status"), [(50, "up"), (51, "disabled"), (64, "dying"), (65, "dead")]
)
def test_dying_goes_by_the_sum(damage, status):
    assert svara(f"dmg Svara {damage}")["Svara"].status == status


@pytest.mark.parametrize(
    ("rest", "expected"),
    [("rest long", (15, 15)), ("rest long care", (19, 19)), ("rest 1d", (19, 19))],
)
def test_natural_healing_fills_wounds_and_bruises_catch_up(rest, expected):
    assert pools(svara("dmg Svara 40", rest)["Svara"]) == expected


def test_a_monster_keeps_one_pool_until_it_is_split():
    table = svara("add Brute hp=30", "dmg Brute 10", "rest 10m")
    assert (table["Brute"].hp, table["Brute"].pools) == (20, {})
    table.run("split Brute")
    assert (pools(table["Brute"]), pools(table["Brute"], "max")) == ((5, 15), (15, 15))
    table.run("rest 10m")
    assert table["Brute"].hp == 30


@pytest.mark.parametrize(
    ("commands", "expected", "maxima"),
    [
        (["dmg Svara 10", "set Svara max=61"], (20, 31), (30, 31)),
        (["dmg Svara 10", "set Svara max=41"], (10, 21), (20, 21)),
        (["dmg Svara 10", "set Svara drain=10"], (10, 21), (20, 21)),
        (["dmg Svara 40", "set Svara max=61"], (5, 16), (30, 31)),
        (["dmg Svara 53", "set Svara max=61"], (3, 3), (30, 31)),
        ([*WOUNDED, "rest 10m", "set Svara max=52"], (19, 19), (26, 26)),
        ([*WOUNDED, "rest 10m", "levelup Svara hp=1"], (19, 19), (26, 26)),
    ],
)
def test_each_pool_keeps_its_damage_when_the_maximum_changes(commands, expected, maxima):
    creature = svara(*commands)["Svara"]
    assert (pools(creature), pools(creature, "max"), creature.status) == (expected, maxima, "up")


def test_a_drain_that_felled_her_raises_her_when_it_ends():
    table = svara("dmg Svara 48", "cond Svara withered drain=10")
    assert (table["Svara"].hp, table["Svara"].status) == (-2, "dying")
    table.run("clear Svara withered")
    assert (pools(table["Svara"])[1], table["Svara"].status) == (3, "up")
