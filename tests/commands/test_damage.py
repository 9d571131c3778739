import pytest

from tests.support.characters import safe


def lost(rules, defences, blow):
    return 100 - safe(rules, f"add Brute hp=100 {defences}", f"dmg Brute {blow}")["Brute"].hp


@pytest.mark.parametrize(
    ("defences", "blow", "expected"),
    [
        ("", "0", 0),
        ("", "2d6+3 rolled=4,5", 12),
        ("", "2d6 + 3 Fire rolled=4,5", 12),
        ("", "1d4-3 rolled=1", 0),
        ("", "2d6 crit rolled=4,5", 9),
        ("", "7 half=Brute", 3),
        ("resist=fire", "7 fire", 3),
        ("resist=fire", "7", 7),
        ("resist=fire", "7 cold", 7),
        ("resist=fire", "27 fire half=Brute", 6),
        ("resist=fire,cold", "7 fire 5 cold", 5),
        ("resist=force", "8 force", 4),
        ("resist=fire", "8 fire force", 4),
        ("immune=fire", "27 fire", 0),
        ("immune=poison,poisoned", "27 poison", 0),
        ("vuln=fire", "7 fire half=Brute", 6),
        ("resist=fire vuln=fire", "27 fire half=Brute", 12),
        ("resist=nonmagical", "9 slashing", 4),
        ("resist=nonmagical", "9 slashing magic", 9),
        ("resist=nonmagical", "9 magic crit slashing", 9),
        ("resist=slashing", "9 slashing magic", 4),
        ("resist=fire,all", "12 fire", 6),
    ],
)
def test_fifth_edition_defences(defences, blow, expected):
    assert lost("5e", defences, blow) == expected


@pytest.mark.parametrize(
    ("defences", "blow", "expected"),
    [
        ("resist=fire:10", "14 fire", 4),
        ("resist=fire:10", "7 fire", 0),
        ("resist=fire:10", "29 fire half=Brute", 4),
        ("resist=5/magic", "12 slashing", 7),
        ("resist=5/magic", "12 slashing magic", 12),
        ("resist=5/magic", "12 fire", 12),
        ("resist=5/bludgeoning", "12 bludgeoning", 12),
        ("vuln=cold", "7 cold", 10),
    ],
)
def test_pathfinder_defences(defences, blow, expected):
    assert lost("pf1", defences, blow) == expected


def test_one_roll_serves_every_target(table):
    table.run("add Brute x3 hp=30", "dmg b1-3 2d6 fire half=b2,b3 rolled=6,5")
    assert [one["hp"] for one in table.json["creatures"]] == [19, 25, 25]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("dmg Ada", "needs an amount"),
        ("dmg Ada -3", "below zero"),
        ("heal Ada -3", "below zero"),
        ("dmg Ada 3 4", "side by side"),
        ("dmg Ada 3 frie", "fire"),
        ("dmg Ada 3 half=Bo", "not among the targets"),
        ("set Ada hp=21", "maximum is 20"),
        ("set Ada max=0", "max= must be"),
        ("set Ada hd=six", "Try 6d12"),
        ("care Ada", "changes nothing"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(table, command, cause):
    table.run("add Ada pc hp=20", "add Bo pc hp=20")
    assert cause in table.refused(command)


def test_temporary_hp_go_first(table):
    table.run("add Ada pc hp=20", "set Ada hp=10", "temp Ada 8", "dmg Ada 3")
    assert (table["Ada"].hp, table["Ada"].temp_hp) == (10, 5)
    table.run("dmg Ada 9")
    assert (table["Ada"].hp, table["Ada"].temp_hp) == (6, 0)


@pytest.mark.parametrize(("second", "kept"), [("5", 8), ("9", 9), ("5 force", 5)])
def test_temporary_hp_do_not_add_up(table, second, kept):
    table.run("add Ada pc hp=20", "temp Ada 8", f"temp Ada {second}")
    assert table["Ada"].temp_hp == kept


def test_healing_stops_at_the_maximum(table):
    table.run("add Ada pc hp=20", "dmg Ada 5", "heal Ada 9")
    assert table["Ada"].hp == 20


@pytest.mark.parametrize(("damage", "dc"), [(24, 12), (21, 10), (3, 10)])
def test_concentration_counts_what_temporary_hp_took(table, damage, dc):
    table.run("add Ada pc hp=20", "temp Ada 30", "cond Ada concentrating")
    assert f"DC {dc}," in table.run(f"dmg Ada {damage}")
    assert table["Ada"].hp == 20


def test_falling_ends_concentration(table):
    table.run("add Ada pc hp=20", "add Brute hp=9", "cond Brute held by=Ada", "dmg Ada 20")
    assert table["Brute"].conditions == []


@pytest.mark.parametrize(
    ("commands", "bloodied"),
    [
        (["set Ada hp=33"], False),
        (["set Ada hp=32"], True),
        (["set Ada hp=32", "temp Ada 20"], True),
        (["set Ada hp=32", "set Ada drain=1"], False),
    ],
)
def test_bloodied_is_below_half(table, commands, bloodied):
    table.run("add Ada pc hp=65", *commands)
    assert table["Ada"].bloodied is bloodied


def test_exhaustion_halves_the_maximum_at_four_and_kills_at_six(table):
    table.run("add Ada pc hp=31", "set Ada exhaustion=3")
    assert table["Ada"].max_hp == 31
    table.run("cond Ada exhaustion")
    assert (table["Ada"].hp, table["Ada"].max_hp) == (15, 15)
    table.run("set Ada exhaustion=3")
    assert (table["Ada"].hp, table["Ada"].max_hp) == (15, 31)
    table.run("set Ada exhaustion=6")
    assert table["Ada"].status == "dead"


def test_drain_is_the_whole_reduction_and_ending_it_heals_nothing(table):
    table.run("add Ada pc hp=30", "set Ada drain=5", "set Ada drain=8")
    assert (table["Ada"].hp, table["Ada"].max_hp) == (22, 22)
    table.run("set Ada drain=0")
    assert (table["Ada"].hp, table["Ada"].max_hp) == (22, 30)


def marks(table):
    return [one["name"] for one in table["Ada"].conditions]


def test_nonlethal_damage_is_counted_apart():
    table = safe("pf1", "add Ada pc hp=20 level=3", "dmg Ada 8", "dmg Ada 11 nonlethal")
    assert (table["Ada"].hp, table["Ada"].nonlethal, marks(table)) == (12, 11, [])
    table.run("dmg Ada 1 nonlethal")
    assert marks(table) == ["staggered"]
    table.run("dmg Ada 1")
    assert marks(table) == ["unconscious"]


def test_nonlethal_damage_heals_by_the_hour_and_with_magic():
    table = safe("pf1", "add Ada pc hp=20 level=3", "dmg Ada 8", "dmg Ada 15 nonlethal", "pass 2h")
    assert (table["Ada"].hp, table["Ada"].nonlethal) == (12, 9)
    table.run("heal Ada 5")
    assert (table["Ada"].hp, table["Ada"].nonlethal) == (17, 4)
