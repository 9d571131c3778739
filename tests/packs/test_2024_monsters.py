"""The hardest monsters of the 2024 rules, played with the book's figures."""

import pytest

from tests.support.table import Table


def fight(monster):
    """It is the monster's turn, and Rook's is next. `@A` is the monster."""
    table = Table("5e-2024")
    table.run("place safe", f'add "{monster}"', "add Rook pc hp=60 ac=12 level=5")
    table.run("init @A 20", "init Rook 10", "fight")
    return table


def conditions(creature):
    return {condition["name"] for condition in creature.conditions}


@pytest.mark.parametrize(
    ("typed", "name"),
    [("goblin", "Goblin Warrior"), ("thug", "Tough"), ("androsphinx", "Sphinx of Valor")],
)
def test_a_2014_name_finds_its_successor(typed, name):
    assert fight(typed).json["creatures"][0]["name"] == name


@pytest.mark.parametrize(
    ("monster", "kind", "taken"),
    [("Skeleton", "bludgeoning", 12), ("Tarrasque", "slashing", 3), ("Treant", "fire", 12)],
)
def test_resistances_and_vulnerabilities_count(monster, kind, taken):
    table = fight(monster)
    table.run(f"dmg @A 6 {kind}")
    assert table[monster].max_hp - table[monster].hp == taken


@pytest.mark.parametrize(("second_save", "left"), [(11, {"petrified"}), (12, set())])
def test_a_basilisk_petrifies_on_a_second_failure(second_save, left):
    table = fight("Basilisk")
    table.run("attack @A Rook petrifying rolled=2", "apply", "next", f"next rolled={second_save}")
    assert conditions(table["Rook"]) == left


def test_sleep_breath_takes_two_failures_and_ends_with_damage():
    table = fight("Young Brass Dragon")
    table.run("attack @A Rook sleep rolled=2", "apply", "next", "next rolled=13")
    assert conditions(table["Rook"]) == {"unconscious"}
    table.run("dmg Rook 1")
    assert conditions(table["Rook"]) == set()


def test_a_vampire_drains_and_regains_only_the_necrotic_damage():
    table = fight("Vampire")
    table.run("dmg @A 50", "attack @A Rook bite rolled=1,4,4,4,2", "apply")
    assert (table["Rook"].hp, table["Rook"].max_hp, table["Vampire"].hp) == (43, 48, 157)


def test_a_vampire_at_zero_is_mist():
    table = fight("Vampire")
    table.run("dmg @A 400")
    assert (table["Vampire"].status, conditions(table["Vampire"])) == ("up", {"mist form"})
    table.refused("attack @A Rook grave")


def test_a_rug_shares_its_damage_only_while_it_smothers():
    table, rug = fight("rug"), "Animated Rug of Smothering"
    table.run('attack @A Rook "smother (grapple)" rolled=15', "apply", "dmg @A 9 slashing")
    assert (table[rug].hp, table["Rook"].hp) == (23, 56)
    table.run("clear Rook grappled", "dmg @A 9 slashing")
    assert (table[rug].hp, table["Rook"].hp, conditions(table["Rook"])) == (14, 56, set())


def test_a_remorhaz_digests_with_acid_and_fire_until_it_dies():
    table = fight("Remorhaz")
    table.run("cond Rook grappled from=@A", "attack @A Rook swallow rolled=2", "apply")
    table.run("next rolled=1,1,1,2,2,2")
    assert (table["Rook"].hp, conditions(table["Rook"])) == (51, {"swallowed"})
    table.run("dmg @A 500")
    assert conditions(table["Rook"]) == {"prone"}


def test_mummy_rot_stops_healing_and_wastes_through_a_long_rest():
    table = fight("Mummy")
    table.run("attack @A Rook rotting rolled=15,1,1,1,1", "apply", "heal Rook 5")
    assert table["Rook"].hp == 53
    table.run("dmg @A 100", "end", "pass 24h rolled=6,6,6", "rest long")
    assert table["Rook"].max_hp == 42
    table.run('clear Rook "mummy rot"')
    assert table["Rook"].max_hp == 60


@pytest.mark.parametrize(("hurt", "status"), [(1, "up"), (59, "dead"), (60, "dying")])
def test_a_mummy_kills_only_one_that_its_fist_fells(hurt, status):
    table = fight("Mummy")
    table.run(f"dmg Rook {hurt}", "attack @A Rook rotting +20", "apply")
    assert table["Rook"].status == status


def test_a_phase_spider_leaves_its_victim_stable_and_paralyzed():
    table = fight("Phase Spider")
    table.run("dmg Rook 59", "attack @A Rook bite rolled=15,1,1,1", "apply")
    assert table["Rook"].status == "stable"
    assert conditions(table["Rook"]) == {"poisoned", "paralyzed"}


@pytest.mark.parametrize(("save", "left"), [(7, {"poisoned", "unconscious"}), (8, {"poisoned"})])
def test_failing_a_homunculus_save_by_five_is_worse(save, left):
    table = fight("Homunculus")
    table.run(f"attack @A Rook bite rolled=15,{save}", "apply")
    assert conditions(table["Rook"]) == left


@pytest.mark.parametrize(("hp", "left"), [(20, 0), (21, 18)])
def test_a_death_glare_fells_one_with_twenty_hp(hp, left):
    table = fight("Sea Hag")
    table.run(f"set Rook hp={hp}", "attack @A Rook death rolled=2")
    table.run("apply rolled=1,1,1" if left else "apply")
    assert table["Rook"].hp == left


def test_a_bearded_devils_wound_bleeds_until_it_is_healed():
    table = fight("Bearded Devil")
    table.run("attack @A Rook infernal rolled=15,1,2", "apply", "next rolled=7")
    assert table["Rook"].hp == 49
    table.run("heal Rook 1")
    assert conditions(table["Rook"]) == set()


def test_a_shadow_kills_at_no_strength():
    table = fight("Shadow")
    table.run("set Rook str=4", "attack @A Rook rolled=15,1,4", "apply")
    assert table["Rook"].status == "dead"


def test_a_charge_is_a_choice_for_the_first_attack_only():
    table = fight("Triceratops")
    table.run('attack @A Rook multi with="gore (charge)" rolled=15,1,1,4,4,15,1,1', "apply")
    assert (table["Rook"].hp, conditions(table["Rook"])) == (36, {"prone"})


def test_a_legendary_action_of_once_a_round_returns_with_its_turn():
    table = fight("Lich")
    table.run("next", "attack @A Rook disrupt rolled=1,1,1,1,1,1,1,1,1,2", "apply")
    table.refused("attack @A Rook disrupt")
    table.run("next", "next", "attack @A Rook disrupt rolled=1,1,1,1,1,1,1,1,1,20", "apply")
    assert table["Rook"].hp == 60 - 9 - 4


def test_cloud_of_insects_spoils_concentration():
    table = fight("Adult Black Dragon")
    table.run("attack @A Rook cloud rolled=1,1,1,1,2", "apply", "cond Rook concentrating")
    table.run("dmg Rook 1", "save Rook rolled=18,2")
    assert conditions(table["Rook"]) == {"swarmed"}


def test_a_trolls_limb_fights_on_and_grows_back():
    table = fight("Troll")
    table.run("dmg @A 60 slashing", "use @A loathsome")
    assert (table["Troll Limb"].hp, conditions(table["Troll"])) == (14, {"missing limbs"})
    table.run("next", "next", "next")
    assert (table["Troll"].hp, conditions(table["Troll"])) == (49, set())


def test_divine_aid_counts_its_spells_together():
    table = fight("Priest Acolyte")
    table.run("cast @A bless Rook")
    assert conditions(table["Rook"]) == {"bless"}
    table.refused('cast @A "healing word" Rook')


@pytest.mark.parametrize(("victim", "left"), [("Ogre", {"paralyzed"}), ("Ogre Zombie", set())])
def test_a_ghoul_does_not_paralyze_the_undead(victim, left):
    table = fight("Ghoul")
    table.run(f'add "{victim}"', "attack @A ogre claw rolled=15,1,1", "apply")
    assert conditions(table[victim]) == left


def test_death_ward_turns_a_slaying_bow():
    table = fight("Solar")
    table.run('cond Rook "death ward"', "attack @A Rook slaying rolled=2", "apply")
    assert (table["Rook"].hp, conditions(table["Rook"])) == (60, set())


def test_a_wisp_shows_itself_by_attacking():
    table = fight("Will-o'-Wisp")
    table.run("use @A vanish")
    assert "invisible" in conditions(table["Will-o'-Wisp"])
    table.run("attack @A Rook shock")
    assert conditions(table["Will-o'-Wisp"]) == set()
