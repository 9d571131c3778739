"""The conditions, situations and spell effects of 5e (2014)."""

import re

import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    table = Table("5e")
    table.run(
        "add Rook pc hp=38 ac=16 level=5 dex-save=7", "add orc", "action Rook sword hit=5 dmg=1d8"
    )
    return table


def give(table, who, names):
    table.run(*(f"cond {who} {name}" for name in names.split(",") if name))


def conditions(table, who):
    return [condition["name"] for condition in table[who].conditions]


def edge(table, command):
    """How its d20 was thrown."""
    said = table.run(command)
    found = re.search(r"\d+, \d+ \((advantage|disadvantage)", said)
    return found[1] if found else "fails" if "without a roll" in said else "plain"


ATTACKS, IS_ATTACKED = "attack Rook orc sword", "attack orc Rook greataxe"


@pytest.mark.parametrize(
    ("names", "command", "expected"),
    [
        ("blinded", ATTACKS, "disadvantage"),
        ("blinded", IS_ATTACKED, "advantage"),
        ("blinded", "skill Rook perception 10 with=sight", "fails"),
        ("blinded", "skill Rook perception 10", "plain"),
        ("deafened", "skill Rook perception 10 with=hearing", "fails"),
        ("exhaustion 1", "skill Rook athletics 10", "disadvantage"),
        ("exhaustion 2", ATTACKS, "plain"),
        ("exhaustion 2", "save Rook wis 10", "plain"),
        ("exhaustion 3", ATTACKS, "disadvantage"),
        ("exhaustion 3", "save Rook wis 10", "disadvantage"),
        ("frightened", ATTACKS, "disadvantage"),
        ("frightened", f"{ATTACKS} without=frightened", "plain"),
        ("frightened", "skill Rook str 10", "disadvantage"),
        ("frightened", "save Rook wis 10", "plain"),
        ("invisible", ATTACKS, "advantage"),
        ("invisible", IS_ATTACKED, "disadvantage"),
        ("invisible,faerie fire", ATTACKS, "plain"),
        ("invisible,faerie fire", IS_ATTACKED, "advantage"),
        ("petrified", IS_ATTACKED, "advantage"),
        ("petrified", "save Rook str 10", "fails"),
        ("poisoned", "skill Rook stealth 10", "disadvantage"),
        ("prone", ATTACKS, "disadvantage"),
        ("prone", IS_ATTACKED, "advantage"),
        ("prone", f"{IS_ATTACKED} far", "disadvantage"),
        ("restrained", ATTACKS, "disadvantage"),
        ("restrained", IS_ATTACKED, "advantage"),
        ("restrained", "save Rook dex 10", "disadvantage"),
        ("restrained", "save Rook str 10", "plain"),
        ("stunned", IS_ATTACKED, "advantage"),
        ("stunned", "save Rook dex 10", "fails"),
        ("stunned", "save Rook con 10", "plain"),
        ("unconscious", "save Rook dex 10", "fails"),
        ("unconscious", f"{IS_ATTACKED} far", "plain"),
        ("", f"{IS_ATTACKED} with=flanking", "advantage"),
        ("", f'{IS_ATTACKED} with="unseen attacker"', "advantage"),
        ("", f'{IS_ATTACKED} with="unseen target"', "disadvantage"),
        ("", 'attack orc Rook javelin far with="long range"', "disadvantage"),
        ("dodging", IS_ATTACKED, "disadvantage"),
        ("dodging", "save Rook dex 10", "advantage"),
        ("dodging", f'{IS_ATTACKED} with="unseen attacker"', "advantage"),
        ("dodging,grappled", IS_ATTACKED, "plain"),
        ("dodging,stunned", IS_ATTACKED, "advantage"),
        ("helped", "skill Rook athletics 10", "advantage"),
        ("hasted", "save Rook dex 10", "advantage"),
        ("blur", IS_ATTACKED, "disadvantage"),
        ("enlarged", "save Rook str 10", "advantage"),
        ("reduced", "skill Rook athletics 10", "disadvantage"),
        ("protection from poison", "save Rook con 10 with=poisoned", "advantage"),
        ("protection from evil", IS_ATTACKED, "plain"),
        ("foresight", "save Rook cha 10", "advantage"),
        ("reckless", ATTACKS, "advantage"),
        ("reckless", IS_ATTACKED, "advantage"),
    ],
)
def test_how_the_d20_is_thrown(table, names, command, expected):
    give(table, "Rook", names)
    assert edge(table, command) == expected


def test_the_paralyzed_fail_dex_saves(table):
    table.run("cond Rook paralyzed")
    assert "without a roll" in table.run("save Rook dex 15 28 fire")
    assert table["Rook"].hp == 10


def test_a_hit_on_the_paralyzed_is_critical(table):
    table.run("add ghoul", "cond Rook paralyzed")
    said = table.run("attack ghoul Rook bite rolled=3,16,1,1,1,1", "apply")
    assert "16, 3 (advantage: paralyzed) +2 = 18 against AC 16: critical hit" in said
    assert table["Rook"].hp == 32


def test_a_poisoned_orc_misses(table):
    table.run("cond orc poisoned")
    assert "= 7 against AC 16: miss" in table.run("attack orc Rook greataxe rolled=18,2")


@pytest.mark.parametrize("action", ["bite", '"tail attack"'])
def test_a_stunned_dragon_cannot_act(table, action):
    table.run("add adult red dragon", "cond adult stunned")
    assert "stunned" in table.refused(f"attack adult Rook {action}")


@pytest.mark.parametrize("name", ["incapacitated", "paralyzed", "petrified", "unconscious"])
def test_what_stops_a_creature_acting_also_ends_its_grapple(table, name):
    table.run("cond Rook grappled from=orc", f"cond orc {name}")
    assert name in table.refused(IS_ATTACKED)
    assert conditions(table, "Rook") == []


@pytest.mark.parametrize(("how", "failures"), [("rolled=15,3,1,1", 2), ("far rolled=15,1", 1)])
def test_a_hit_on_the_dying_is_critical_only_from_beside(table, how, failures):
    table.run("dmg Rook 38", f"{IS_ATTACKED} {how}", "apply")
    assert table["Rook"].death_saves["failures"] == failures


def test_stone_resists_everything_and_ignores_poison(table):
    table.run("cond Rook petrified", "dmg Rook 11 force", "dmg Rook 9 poison")
    assert table["Rook"].hp == 33
    assert "immune" in table.refused("cond Rook poisoned")


def test_exhaustion_halves_the_maximum_and_then_kills(table):
    table.run("cond Rook exhaustion 4")
    assert table["Rook"].max_hp == 19
    table.run("cond Rook exhaustion 6")
    assert table["Rook"].status == "dead"


def test_a_skeleton_is_never_exhausted(table):
    table.run("add skeleton")
    assert "immune" in table.refused("cond skeleton exhaustion 6")


@pytest.mark.parametrize(
    ("cover", "bonus"),
    [("cover", 2), ('"three-quarters cover"', 5), ('"cover,three-quarters cover"', 5)],
)
def test_only_the_best_cover_counts(table, cover, bonus):
    assert f"against AC {16 + bonus}" in table.run(f"{IS_ATTACKED} with={cover}")
    assert f"= {17 + bonus} against" in table.run(f"save Rook dex 15 with={cover} rolled=10")


@pytest.mark.parametrize(
    ("names", "ac"),
    [
        ("shield", 18),
        ("shield of faith,haste", 17),
        ("slowed", 11),
        ("warding bond", 14),
        ("barkskin,shield of faith", 16),
        ("barkskin,shield", 18),
    ],
)
def test_spells_change_ac(table, names, ac):
    give(table, "orc", names)
    assert table["Orc"].ac == ac


@pytest.mark.parametrize(
    ("name", "command", "total"),
    [
        ("blessed", f"{ATTACKS} rolled=2,3", 10),
        ("blessed", "save Rook dex 15 rolled=10,3", 20),
        ("bane", f"{ATTACKS} rolled=10,3", 12),
        ("bane", "save Rook dex 15 rolled=10,3", 14),
        ("guidance", "skill Rook arcana 15 rolled=10,3", 13),
        ("slow", "save Rook dex 15 rolled=10", 15),
        ("pass without trace", "skill Rook stealth 15 rolled=10", 20),
        ("feeblemind", "save Rook int 15 rolled=10", 5),
    ],
)
def test_spells_change_totals(table, name, command, total):
    give(table, "Rook", name)
    assert f"= {total} against" in table.run(command)


@pytest.mark.parametrize(("name", "hp"), [("enlarge", 7), ("reduce", 13), ("divine favor", 7)])
def test_spells_change_damage(table, name, hp):
    table.run(f"cond Rook {name}", f"{ATTACKS} rolled=15,5,3", "apply")
    assert table["Orc"].hp == hp


def test_a_reduced_weapon_still_does_1(table):
    table.run("cond Rook reduce", f"{ATTACKS} rolled=15,1,4", "apply")
    assert table["Orc"].hp == 14


def test_shield_turns_the_hit_that_prompted_it(table):
    table.run(f"{IS_ATTACKED} rolled=15,6", "cond Rook shield", "apply")
    assert table["Rook"].hp == 38


def test_stoneskin_stops_only_plain_weapons(table):
    table.run("cond Rook stoneskin", "dmg Rook 10 slashing", "dmg Rook 10 slashing magic")
    table.run("dmg Rook 10 fire")
    assert table["Rook"].hp == 13


@pytest.mark.parametrize(("slot", "hp"), [("", 43), ("count=2", 43), ("count=4", 53)])
def test_aid_goes_by_its_slot(table, slot, hp):
    table.run(f"cond Rook aid {slot}")
    assert (table["Rook"].hp, table["Rook"].max_hp) == (hp, hp)
    table.run("clear Rook aid")
    assert (table["Rook"].hp, table["Rook"].max_hp) == (38, 38)


def test_a_warding_bond_shares_damage_until_its_caster_falls(table):
    table.run("add Cora pc hp=8", "cond Rook warding bond from=Cora", "dmg Rook 11 fire")
    assert (table["Rook"].hp, table["Cora"].hp) == (33, 3)
    table.run("dmg Cora 3")
    assert conditions(table, "Rook") == []


def test_heroism_ends_fear_and_gives_temporary_hp(table):
    table.run("cond Rook frightened", "cond Rook heroism count=3")
    assert conditions(table, "Rook") == ["heroism"]
    assert "Rook: 3 temporary HP" in table.run("fight", "next")


def test_haste_ends_in_lethargy(table):
    table.run("cond Rook haste", "clear Rook haste")
    assert "lethargic" in table.refused(ATTACKS)


def test_a_death_ward_works_once(table):
    table.run("cond Rook death ward", "dmg Rook 90")
    assert (table["Rook"].hp, conditions(table, "Rook")) == (1, [])


def test_damage_wakes_a_sleeper(table):
    table.run("cond orc asleep")
    assert "asleep" in table.refused(IS_ATTACKED)
    table.run("dmg orc 1")
    assert conditions(table, "Orc") == []


def test_a_fire_shield_burns_the_attacker(table):
    table.run("cond Rook fire shield", f"{IS_ATTACKED} rolled=15,1", "apply rolled=3,4")
    assert table["Orc"].hp == 8


def test_protection_from_evil_hinders_the_undead(table):
    table.run("add zombie", "cond Rook protection from evil")
    assert edge(table, "attack zombie Rook") == "disadvantage"


def test_help_is_spent_on_a_hit(table):
    table.run("cond Rook helped", f"{ATTACKS} rolled=2,15,1", "apply")
    assert (table["Orc"].hp, conditions(table, "Rook")) == (14, [])


def test_guidance_is_spent_on_a_check(table):
    table.run("cond Rook guidance", "skill Rook arcana 10")
    assert conditions(table, "Rook") == []


def test_a_golem_does_not_slow_itself(table):
    table.run("add stone golem", "use stone Slow")
    assert conditions(table, "Stone Golem") == []
