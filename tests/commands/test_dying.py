import pytest

from tests.support.characters import safe


def fallen(rules, *commands):
    return safe(rules, "add Ada pc hp=20 hd=3d8", "dmg Ada 20", *commands)


def saves(*faces):
    return [f"deathsave Ada rolled={face}" for face in faces]


def standing(table):
    ada = table["Ada"]
    return ada.status, ada.hp, ada.death_saves["successes"], ada.death_saves["failures"]


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([], ("dying", 0, 0, 0)),
        (saves(10, 9), ("dying", 0, 1, 1)),
        (saves(1), ("dying", 0, 0, 2)),
        (saves(2, 1), ("dead", 0, 0, 3)),
        (saves(5, 10, 15, 19), ("stable", 0, 0, 0)),
        (saves(5, 10, 20), ("up", 1, 0, 0)),
        (["dmg Ada 1"], ("dying", 0, 0, 1)),
        (["dmg Ada 0"], ("dying", 0, 0, 0)),
        (["dmg Ada 1 crit"], ("dying", 0, 0, 2)),
        (["dmg Ada 20"], ("dead", 0, 0, 0)),
        (["stabilize Ada", "dmg Ada 1"], ("dying", 0, 0, 1)),
        (["temp Ada 5"], ("dying", 0, 0, 0)),
        ([*saves(5, 15), "heal Ada 3", "dmg Ada 3"], ("dying", 0, 0, 0)),
        ([*saves(5, 15), "set Ada hp=4"], ("up", 4, 0, 0)),
    ],
)
def test_death_saves_by_the_book(commands, expected):
    assert standing(fallen("5e", *commands)) == expected


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["heal Ada 3"], ("up", 3, 0, 2)),
        (["stabilize Ada"], ("stable", 0, 0, 2)),
        (saves(20), ("up", 1, 0, 2)),
        (["heal Ada 3", "pass 2d", "dmg Ada 3", *saves(9)], ("dead", 0, 0, 3)),
        (["heal Ada 3", "restore Ada"], ("up", 3, 0, 0)),
        (["heal Ada 3", "rest short"], ("up", 3, 0, 2)),
        (["heal Ada 3", "rest long"], ("up", 10, 0, 0)),
    ],
)
def test_failures_linger_under_vf5e(commands, expected):
    assert standing(fallen("vf5e", *saves(1, 12), *commands)) == expected


@pytest.mark.parametrize("rules", ["5e", "vf5e"])
def test_a_stable_character_has_one_hp_after_d4_hours(rules):
    table = fallen(rules, "stabilize Ada rolled=3", "pass 2h59m")
    assert standing(table)[:2] == ("stable", 0)
    table.run("pass 1m")
    assert standing(table)[:2] == ("up", 1)


@pytest.mark.parametrize(("damage", "status"), [(25, "dying"), (26, "dead")])
def test_damage_left_over_that_reaches_the_maximum_kills(table, damage, status):
    table.run("add Ada pc hp=20", "set Ada hp=6", f"dmg Ada {damage}")
    assert table["Ada"].status == status


@pytest.mark.parametrize(("rules", "keys"), [("5e", ""), ("bx", ""), ("bx", "pc")])
def test_who_dies_at_zero(rules, keys):
    assert standing(safe(rules, f"add Ada {keys} hp=9", "dmg Ada 12"))[:2] == ("dead", 0)


def test_only_force_heals_the_dead():
    table = fallen("vf5e", *saves(1, 1))
    assert "is dead" in table.refused("heal Ada 5")
    assert "is dead" in table.refused("spend Ada force")
    table.run("heal Ada 5 force")
    assert standing(table) == ("up", 5, 0, 0)


def test_only_the_dying_roll(table):
    table.run("add Ada pc hp=20")
    assert "no death save" in table.refused("deathsave Ada")
    assert "not dying" in table.refused("stabilize Ada")


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["dmg Ada 20"], ("disabled", 0)),
        (["dmg Ada 21"], ("dying", -1)),
        (["dmg Ada 33"], ("dying", -13)),
        (["dmg Ada 34"], ("dead", -14)),
        (["dmg Ada 25", *saves(13)], ("stable", -5)),
        (["dmg Ada 25", *saves(12)], ("dying", -6)),
        (["dmg Ada 33", *saves(2)], ("dead", -14)),
        (["dmg Ada 25", "heal Ada 2"], ("stable", -3)),
        (["dmg Ada 25", "heal Ada 5"], ("disabled", 0)),
        (["dmg Ada 25", "heal Ada 6"], ("up", 1)),
        (["dmg Ada 25", "stabilize Ada", "dmg Ada 1"], ("dying", -6)),
        (["dmg Ada 25", "stabilize Ada", "temp Ada 5", "dmg Ada 1"], ("stable", -5)),
        (["set Ada hp=-3"], ("dying", -3)),
    ],
)
def test_dying_in_pathfinder(commands, expected):
    assert standing(safe("pf1", "add Ada pc hp=20 con=14", *commands))[:2] == expected
