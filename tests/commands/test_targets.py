import pytest

from tests.support.fights import names
from tests.support.table import Table

GOBLINS = [f"Goblin {number}" for number in range(1, 5)]
PARTY = ["Garrick", "Zoë", "D'Arcy"]
FOES = [*GOBLINS, "Orc", "Orc 2", "Orc Chief", "R2-D2", "龍", "Orc [/] x", "Bob, the Bold"]


@pytest.fixture(scope="module")
def crowd():
    table = Table()
    table.run(*(f"add {name} pc hp=20" for name in PARTY), "add Goblin x4 hp=20")
    table.run("add Orc hp=20", "add orc hp=20", *(f'add "{name}" hp=20' for name in FOES[6:]))
    return table


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("g2", ["Goblin 2"]),
        ("G1", ["Goblin 1"]),
        ("goblin3", ["Goblin 3"]),
        ('"goblin 2"', ["Goblin 2"]),
        ("“Goblin 2”", ["Goblin 2"]),
        ("g1-4", GOBLINS),
        ("g2-g3", GOBLINS[1:3]),
        ("goblins", GOBLINS),
        ('g1,"Goblin 3", g4,g1', ["Goblin 1", "Goblin 3", "Goblin 4"]),
        ("ORC", ["Orc"]),
        ("o2", ["Orc 2"]),
        ("o1-2", ["Orc", "Orc 2"]),
        ("chief", ["Orc Chief"]),
        ("r2", ["R2-D2"]),
        ("zoe", ["Zoë"]),
        ("d'arcy", ["D'Arcy"]),
        ("龍", ["龍"]),
        ('"Orc [/] x"', ["Orc [/] x"]),
        ('"Bob, the Bold"', ["Bob, the Bold"]),
        ("Party", PARTY),
        ("foes", FOES),
        ("party,g1", [*PARTY, "Goblin 1"]),
        ("all", PARTY + FOES),
    ],
)
def test_targets_name_these_creatures_once_each(crowd, typed, meant):
    crowd.run(f"DMG {typed} 1")
    hurt = {one["name"]: one["hp"] for one in crowd.json["creatures"] if one["hp"] < 20}
    crowd.run("undo")
    assert hurt == dict.fromkeys(meant, 19)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("dmg gob 1", "Goblin 1, Goblin 2, Goblin 3 or Goblin 4"),
        ("dmg g 1", "Garrick"),
        ("dmg Garick 1", 'Did you mean "Garrick"?'),
        ("dmg g1,g9 1", 'Nobody named "g9"'),
        ("dmg g4-1 1", "Nobody named"),
        ("dmg g1 1 half=g2", "not among the targets"),
        ("dmg Orc 2 7", "Two amounts"),
        ("cond Orc 2 prone", "double quotes"),
        ('dmg "Orc 1', "quote is not closed"),
    ],
)
def test_a_doubtful_target_is_refused(crowd, command, cause):
    assert cause in crowd.refused(command)


def test_a_missing_number_never_falls_on_someone_else(table):
    table.run("add Garrick pc hp=20", "add Goblin x12 hp=5", "remove g1")
    assert "Nobody named" in table.refused("dmg g1 5")


@pytest.mark.parametrize("name", ["party", "g1-4", "force", "pc", "hidden", "x2", "7", "crit"])
def test_an_exact_name_always_wins(table, name):
    table.run("add Goblin x4 hp=5", "add Ana pc hp=5", f"add {name} hp=20", f"dmg {name} 3")
    assert [one["hp"] for one in table.json["creatures"]] == [5, 5, 5, 5, 5, 17]


def test_a_lone_creature_has_the_bare_name_and_no_name_changes(table):
    table.run("add goblin", "add goblin", "add GOBLIN x2", "remove g2", "add wolf x3")
    assert names(table) == ["Goblin", "Goblin 3", "Goblin 4", "Wolf 1", "Wolf 2", "Wolf 3"]


def test_control_characters_never_get_into_a_name(table):
    printed = table.run('add "Ev\x1b[2Jil\x07\u202e\tOne" hp=5')
    assert names(table) == ["Ev[2Jil One"]
    assert printed.isprintable()
    assert table.refused("dmg \x1b]0;x\x07 5").isprintable()
