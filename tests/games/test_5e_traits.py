"""The traits of 5e (2014) monsters."""

import re

import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    table = Table("5e")
    table.run("add Rook pc hp=38 ac=16 level=5 dex-save=7", "action Rook sword hit=5 dmg=1d8")
    return table


def add(table, monster):
    """Under the name Foe."""
    table.run(f"add {monster}", f"set {monster.split()[0]} name=Foe")


def edge(table, command):
    """How its first d20 was thrown."""
    found = re.search(r"\d+, \d+ \((advantage|disadvantage)", table.run(command).splitlines()[0])
    return found[1] if found else "plain"


@pytest.mark.parametrize(
    ("monster", "command", "circumstance", "expected"),
    [
        ("wolf", "attack Foe Rook", '"pack tactics"', "advantage"),
        ("kobold", "attack Foe Rook", '"sunlight sensitivity"', "disadvantage"),
        ("kobold", "skill Foe perception 10", '"sunlight sensitivity"', "disadvantage"),
        ("shadow", "save Foe wis 10", '"sunlight weakness"', "disadvantage"),
        ("assassin", "attack Foe Rook", "assassinate", "advantage"),
        ("doppelganger", "attack Foe Rook", "ambusher", "advantage"),
        ("imp", "save Foe wis 10", "magic", "advantage"),
        ("rakshasa", "save Foe wis 10", "magic", "advantage"),
        ("deep gnome", "save Foe wis 10", "magic", "advantage"),
        ("deep gnome", "save Foe dex 10", "magic", "plain"),
        ("knight", "save Foe wis 10", "frightened", "advantage"),
        ("knight", "save Foe wis 10", "charmed", "plain"),
        ("cultist", "save Foe wis 10", "charmed", "advantage"),
        ("drow", "save Foe wis 10", "charmed", "advantage"),
        ("duergar", "save Foe con 10", "paralyzed", "advantage"),
        ("mule", "save Foe str 10", "prone", "advantage"),
        ("lich", "save Foe wis 10", "turned", "advantage"),
        ("ghast", "save Foe wis 10", "turned", "advantage"),
        ("death dog", "save Foe con 10", "stunned", "advantage"),
        ("hydra", "save Foe con 10", "blinded", "advantage"),
        ("wolf", "skill Foe perception 10", "smell", "advantage"),
        ("wolf", "skill Foe perception 10", "sight", "plain"),
        ("grick", "skill Foe stealth 10", '"stone camouflage"', "advantage"),
    ],
)
def test_a_trait_counts_in_its_own_circumstance(table, monster, command, circumstance, expected):
    add(table, monster)
    assert edge(table, command) == "plain"
    assert edge(table, f"{command} with={circumstance}") == expected


def test_a_save_knows_what_it_is_against(table):
    add(table, "imp")
    assert edge(table, "save Foe dex 15 8 cold spell") == "advantage"


def test_blood_frenzy_needs_a_wound(table):
    add(table, "sahuagin")
    assert edge(table, "attack Foe Rook bite") == "plain"
    table.run("dmg Rook 1")
    assert edge(table, "attack Foe Rook bite") == "advantage"


def test_a_stalker_is_invisible(table):
    add(table, "invisible stalker")
    assert edge(table, "attack Rook Foe") == "disadvantage"


def test_an_assassins_hit_on_the_surprised_is_critical(table):
    table.run("add assassin", "cond Rook surprised")
    assert "= 18 against AC 16: critical" in table.run("attack assassin Rook short rolled=2,12")


@pytest.mark.parametrize(
    ("blow", "hp"),
    [
        ("3 slashing rolled=5", 1),
        ("3 slashing rolled=4", 0),
        ("3 radiant", 0),
        ("3 slashing crit", 0),
    ],
)
def test_undead_fortitude(table, blow, hp):
    said = table.run("add zombie", "dmg zombie 20", f"dmg zombie {blow}")
    assert table["Zombie"].hp == hp
    assert ("against DC 8" in said) == ("rolled" in blow)


@pytest.mark.parametrize(("save", "lost"), [("dex 15", (0, 14)), ("con 15", (14, 28))])
def test_evasion(table, save, lost):
    table.run("add assassin", f"save assassin {save} 28 fire rolled=18")
    assert table["Assassin"].hp == 78 - lost[0]
    table.run(f"save assassin {save} 28 fire rolled=2")
    assert table["Assassin"].hp == 78 - sum(lost)


@pytest.mark.parametrize(("monster", "most"), [("boar", 7), ("giant boar", 10), ("wereboar", 14)])
@pytest.mark.parametrize(("over", "hp"), [(0, 1), (1, 0)])
def test_relentless_has_a_limit(table, monster, most, over, hp):
    add(table, monster)
    table.run(f"dmg Foe {table['Foe'].hp - 2}", f"dmg Foe {most + over} fire")
    assert table["Foe"].hp == hp


def test_relentless_works_once(table):
    table.run("add boar", "dmg boar 7", "dmg boar 7", "dmg boar 1")
    assert table["Boar"].status == "dead"


@pytest.mark.parametrize(
    ("monster", "attack", "lost", "prone"),
    [
        ("hobgoblin", 'longsword with="martial advantage" rolled=15,1,3,4', 9, False),
        ("bugbear", 'morningstar with="surprise attack" rolled=15,1,1,3,4', 11, False),
        ("boar", "tusk with=charge rolled=15,1,4,2", 6, True),
        ("boar", "tusk with=charge rolled=15,1,4,19", 6, False),
        ("boar", "tusk rolled=15,1", 2, False),
        ("lion", "claw with=pounce rolled=15,1,2", 4, True),
    ],
)
def test_riders_use_the_stat_blocks_figures(table, monster, attack, lost, prone):
    table.run(f"add {monster}", f"attack {monster} Rook {attack}", "apply")
    assert table["Rook"].hp == 38 - lost
    assert bool(table["Rook"].conditions) == prone


@pytest.mark.parametrize("level", [1, 5])
def test_a_spy_sneaks_once_with_only_its_own_dice(table, level):
    table.run("add spy", f"set spy level={level}")
    table.run('attack spy Rook with="sneak attack" rolled=15,1,3,4,15,1', "apply")
    assert table["Rook"].hp == 38 - (3 + 7) - 3


@pytest.mark.parametrize(("level", "dice"), [(1, 1), (2, 1), (3, 2), (10, 5), (20, 10)])
def test_a_characters_sneak_attack_goes_by_level(table, level, dice):
    table.run("add ogre", f'set Rook level={level} traits="sneak attack"')
    table.run(f'attack Rook ogre with="sneak attack" rolled=15,1{",2" * dice}', "apply")
    assert table["Ogre"].hp == 59 - 1 - 2 * dice


@pytest.mark.parametrize(("how", "dice", "hp"), [("", "rolled=6", 32), ("far", "", 38)])
def test_fire_form_burns_only_those_beside_it(table, how, dice, hp):
    add(table, "fire elemental")
    table.run(f"attack Rook Foe {how} rolled=15,4", f"apply {dice}")
    assert table["Rook"].hp == hp


def test_fire_makes_a_flesh_golem_flinch(table):
    add(table, "flesh golem")
    table.run("dmg Foe 3 cold")
    assert edge(table, "attack Foe Rook slam") == "plain"
    table.run("dmg Foe 3 fire")
    assert edge(table, "attack Foe Rook slam") == "disadvantage"


def test_the_gm_is_reminded_of_heat_and_bursts(table):
    table.run("add azer", "add magmin", "attack Rook azer rolled=15,4")
    assert "Rook: heated body" in table.run("apply")
    assert "death burst" in table.run("dmg magmin 50")


def test_a_heated_body_burns(table):
    table.run("add azer", "attack Rook azer rolled=15,4", "apply")
    assert table["Rook"].hp < 38


def test_absorption_heals(table):
    table.run("add iron golem", "dmg iron 20", "dmg iron 10 fire")
    assert table["Iron Golem"].hp == 200
