"""Immunity after a save, wards that wear out, and what else a built-in spell leaves for a time."""

import pytest

from tests.support.table import Table


def names(table, who):
    return [one["name"] for one in table[who].conditions]


@pytest.fixture
def lair():
    table = Table("5e")
    table.run("place safe", "add Ada pc hp=90 wis-save=0", "add Bo pc hp=90 wis-save=0")
    table.run("add adult red dragon x2")
    return table


def test_frightful_presence_works_once_a_day_whatever_the_save(lair):
    lair.run("attack a1 Ada,Bo frightful rolled=20,1", "apply")
    assert (names(lair, "Ada"), names(lair, "Bo")) == ([], ["frightened"])
    lair.run("clear Bo frightened", "pass 23h", "attack a1 Ada,Bo frightful")
    assert not lair.state.pending
    lair.run("attack a2 Ada frightful rolled=1", "apply")
    assert names(lair, "Ada") == ["frightened"]
    lair.run("pass 1h", "attack a1 Bo frightful rolled=1", "apply")
    assert names(lair, "Bo") == ["frightened"]


def test_a_save_gives_immunity_unapplied_and_force_overrides_it(lair):
    lair.run("attack a1 Ada frightful rolled=20", "dismiss", "attack a1 Ada frightful")
    assert not lair.state.pending
    lair.run("attack a1 Ada frightful force rolled=1", "apply")
    assert names(lair, "Ada") == ["frightened"]


def test_only_those_who_save_are_spared_a_stench_as_the_gm_last_ruled(lair):
    lair.run("set party con-save=0", "add ghast", "attack ghast Ada,Bo stench rolled=20,1")
    lair.run("apply half=Bo", "clear Ada poisoned", "attack ghast Ada,Bo stench rolled=1", "apply")
    assert (names(lair, "Ada"), names(lair, "Bo")) == (["poisoned"], [])


@pytest.fixture
def wizard():
    table = Table("pf1")
    table.run("place safe", "add Wiz pc hp=200 ac=10 class=wizard level=7 int=18")
    return table


def test_a_ward_stops_so_much_and_lets_the_rest_through(wizard):
    wizard.run("cast Wiz protection from energy type=cold", "dmg Wiz 80 cold", "dmg Wiz 3 fire")
    assert wizard["Wiz"].hp == 197
    wizard.run("dmg Wiz 10 cold")
    assert (wizard["Wiz"].hp, names(wizard, "Wiz")) == (191, [])


def test_stoneskin_wears_only_by_what_it_stops(wizard):
    wizard.run("cast Wiz stoneskin", "dmg Wiz 4 slashing", "dmg Wiz 9 slashing adamantine")
    wizard.run(*["dmg Wiz 15 slashing"] * 6)
    assert (wizard["Wiz"].hp, names(wizard, "Wiz")) == (200 - 9 - 30, ["stoneskin"])
    wizard.run("dmg Wiz 15 slashing")
    assert (wizard["Wiz"].hp, names(wizard, "Wiz")) == (200 - 9 - 30 - 9, [])


def test_protection_from_arrows_does_not_stop_a_sword(wizard):
    wizard.run("cast Wiz protection from arrows", "add Foe hp=9")
    wizard.run(
        'action Foe Bow hit=30 dmg="12 piercing" ranged', 'action Foe Pike hit=30 dmg="12 piercing"'
    )
    wizard.run("attack Foe Wiz bow rolled=5", "apply", "attack Foe Wiz pike rolled=5", "apply")
    assert wizard["Wiz"].hp == 200 - 2 - 12


@pytest.mark.parametrize(("later", "left"), [("temp Wiz 1", 0), ("temp Wiz 30", 30)])
def test_temporary_hp_end_with_their_spell_unless_others_took_their_place(wizard, later, left):
    wizard.run("cast Wiz false life rolled=5", later, "pass 6h")
    assert wizard["Wiz"].temp_hp == max(12, left)
    wizard.run("pass 1h")
    assert wizard["Wiz"].temp_hp == left


def test_a_spell_makes_a_weapon_magic():
    table = Table("5e")
    table.run("add Ada pc hp=9 class=wizard level=3", 'action Ada Axe hit=9 dmg="8 slashing"')
    table.run("add werewolf", "attack Ada werewolf axe rolled=9", "apply")
    assert table["Werewolf"].hp == 58
    table.run("cast Ada magic weapon Ada", "attack Ada werewolf axe rolled=9", "apply")
    assert table["Werewolf"].hp == 49


def test_bless_raises_the_morale_of_those_who_have_it():
    table = Table("bx")
    table.run("add Hob retainer hp=4 morale=7", "add Nob retainer hp=4 loyalty=7", "cond Hob bless")
    first, second = table.run("loyalty Hob,Nob rolled=4,4,4,4").splitlines()
    assert "loyalty 8" in first
    assert "loyalty 7" in second


def test_innate_sorcery_raises_the_dc_and_not_the_attack():
    table = Table("5e-2024")
    table.run("add Sol pc hp=9 class=sorcerer level=3 cha=16", "add ogre", "use Sol innate")
    assert "against DC 14" in table.run("cast Sol burning hands ogre")
    assert "+5 =" in table.run("cast Sol fire bolt ogre")


@pytest.mark.parametrize(
    ("rules", "faces", "left", "hp"),
    [
        ("5e", "15,75", 2, 30),
        ("5e", "15,76", 3, 25),
        ("5e", "14", 3, 30),
        ("5e-2024", "15,96", 2, 30),
        ("pf1", "15,75", 2, 30),
        ("pf1", "10", 2, 30),
        ("pf1", "9", 3, 30),
        ("bx", "2", 2, 30),
        ("bx", "15,100", 2, 30),
    ],
)
def test_an_attack_takes_a_mirror_image_as_each_game_says(rules, faces, left, hp):
    table = Table(rules)
    table.run("add Wiz pc hp=30 ac=15", "add Foe hp=9", "action Foe Fist hit=0 dmg=5")
    table.run("cond Wiz mirror image 3", f"attack Foe Wiz rolled={faces}")
    if table.state.pending:
        table.run("apply")
    assert (table["Wiz"].conditions[0]["count"], table["Wiz"].hp) == (left, hp)


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_shield_stops_the_missiles_that_wait(rules):
    table = Table(rules)
    table.run("add Wiz x2 pc hp=30 class=wizard", "cast w1 magic missile w2", "cast w2 shield")
    table.run("apply")
    assert table["Wiz 2"].hp == 30


@pytest.mark.parametrize(("face", "darts"), [(2, 0), (19, 4)])
def test_spell_resistance_is_checked_once_for_a_casting(wizard, face, darts):
    said = wizard.run("add vrock", f"cast Wiz magic missile vrock rolled={face}")
    assert said.count("against SR") == 1
    assert sum(len(outcome.hits) for outcome in wizard.state.pending) == darts


def test_a_target_of_the_wrong_type_is_named_and_can_still_be_chosen():
    table = Table("5e-2024")
    table.run("add Wiz pc hp=9 class=wizard level=3", "add ogre", "add guard", "add Blob hp=9")
    said = table.run("cast Wiz hold person ogre,guard,blob rolled=1,1,1", "apply")
    assert "not meant for Ogre. To leave out: apply skip=1." in said
    assert names(table, "Ogre") == ["paralyzed"]


def test_time_stops_at_a_death_by_poison():
    table = Table("bx")
    table.run("place safe", "add Pip pc hp=7", "add Al pc hp=7", "cond Pip deadly poison 2")
    table.run("pass 1h")
    assert (table["Pip"].status, table.json["clock"]["time"]) == ("dead", "08:20")
    table.run("resume")
    assert table.json["clock"]["time"] == "09:00"
