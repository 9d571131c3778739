"""The hardest of the 5e monsters, played with known dice."""

import pytest

from tests.support.table import Table


def facing(monster, fight=False):
    """Rook has no bonus to any save. In a fight, the monster's turn has just begun."""
    table = Table("5e")
    table.run("place safe", "add Rook pc hp=60 ac=10 level=5 init=10", f'add "{monster}" init=20')
    if fight:
        table.run("fight")
    return table


def conditions(table, name="Rook"):
    return {one["name"] for one in table[name].conditions}


def left(table, name, ability):
    (creature,) = (one for one in table.state.creatures.values() if one.name == name)
    return creature.feature(ability).left


def test_a_vampire_grabs_bites_and_heals_by_the_necrotic_damage():
    table = facing("vampire")
    table.run("dmg vampire 30", "attack vampire Rook with=grab,bite rolled=15,15,1,3,3,3", "apply")
    assert (table["Rook"].hp, table["Rook"].max_hp, table["Vampire"].hp) == (46, 51, 123)
    assert "grappled" in conditions(table)


def test_a_felled_vampire_lets_go_and_flees_as_mist_until_the_sun_finds_it():
    table = facing("vampire", fight=True)
    table.run("attack vampire Rook grab rolled=15", "apply", "dmg vampire 300", "next", "next")
    assert (table["Vampire"].hp, conditions(table, "Vampire")) == (0, {"fleeing as mist"})
    assert conditions(table) == set()
    assert "Dead" in table.run('use vampire "in sunlight" force')


def test_sunlight_burns_a_vampire_and_stops_its_regeneration():
    table = facing("vampire", fight=True)
    table.run("dmg vampire 30", 'use vampire "in sunlight"', "next", "next")
    assert table["Vampire"].hp == 94


def test_a_vampire_calls_bats_or_wolves_but_not_both():
    table = facing("vampire")
    table.run("use vampire children rolled=1,2")
    assert sum(one["name"].startswith("Swarm of Bats") for one in table.json["creatures"]) == 3
    table.refused('use vampire "call wolves"')


def test_a_lichs_legendary_touch_costs_two_and_paralyzes():
    table = facing("lich", fight=True)
    table.run("next", 'attack lich Rook "paralyzing touch (legendary)" rolled=15,1,2,3,17', "apply")
    assert (table["Rook"].hp, conditions(table)) == (54, {"paralyzed"})
    assert left(table, "Lich", "Legendary actions") == 1


def test_a_priests_eminence_takes_a_slot_and_lasts_the_turn():
    table = facing("priest", fight=True)
    table.run('use priest "level 2 eminence"', "attack priest Rook rolled=15,1,2,2,2,2", "apply")
    assert (table["Rook"].hp, left(table, "Priest", "Slot 2")) == (51, 2)
    table.run("next")
    assert conditions(table, "Priest") == set()


@pytest.mark.parametrize(("second_save", "expected"), [(13, {"petrified"}), (14, set())])
def test_a_gaze_calls_for_its_second_save_a_whole_turn_later(second_save, expected):
    table = facing("medusa", fight=True)
    table.run("next", "attack medusa Rook gaze rolled=10", "apply", "next")
    assert conditions(table) == {"turning to stone"}
    table.run("next", f"next rolled={second_save}")
    assert conditions(table) == expected


def test_a_medusa_petrifies_at_once_one_who_fails_by_five():
    table = facing("medusa")
    table.run("attack medusa Rook gaze rolled=9", "apply")
    assert conditions(table) == {"petrified"}


@pytest.mark.parametrize(
    ("face", "expected"), [(8, {"poisoned", "unconscious"}), (9, {"poisoned"}), (13, set())]
)
def test_drow_poison_knocks_out_one_who_fails_by_five(face, expected):
    table = facing("drow")
    table.run(f"attack drow Rook hand rolled=15,1,{face}", "apply")
    assert conditions(table) == expected


def test_the_swallowed_are_digested_until_the_swallower_dies():
    table = facing("purple worm", fight=True)
    table.run("attack worm Rook bite rolled=15,1,1,1,2", "apply", "next rolled=1,1,1,1,1,1")
    assert (table["Rook"].hp, conditions(table)) == (42, {"swallowed"})
    table.run("dmg worm 999")
    assert conditions(table) == {"prone"}


def test_a_devils_wound_deepens_without_a_save_and_closes_with_healing():
    table = facing("bearded devil", fight=True)
    hit = "attack devil Rook glaive rolled=15,1"
    table.run(hit, "apply rolled=2", hit, "apply", "next rolled=4")
    assert table["Rook"].hp == 44
    table.run("heal Rook 1")
    assert conditions(table) == set()


@pytest.mark.parametrize(("hurt", "expected"), [(52, {"poisoned", "paralyzed"}), (1, set())])
def test_a_spiders_venom_paralyzes_only_one_that_it_fells(hurt, expected):
    table = facing("giant spider")
    table.run(f"dmg Rook {hurt}", "attack spider Rook bite rolled=15,1,8,8,2", "apply")
    table.run("heal Rook 5")
    assert conditions(table) - {"prone"} == expected


def test_mummy_rot_stops_healing_and_drains_daily_until_it_is_lifted():
    table = facing("mummy")
    table.run("attack mummy Rook fist rolled=15,1,1,1,1,1,2", "apply", "heal Rook 3")
    assert table["Rook"].hp == 52
    table.run("dmg mummy 200", "pass 1d rolled=4,4,4")
    assert table["Rook"].max_hp == 48
    table.run('clear Rook "mummy rot"')
    assert table["Rook"].max_hp == 60


def test_an_otyughs_disease_drains_on_a_failure_and_ends_on_a_success():
    table = facing("otyugh")
    table.run("attack otyugh Rook bite rolled=15,1,1,2", "apply", "dmg otyugh 200")
    table.run("pass 1d rolled=2,7")
    assert table["Rook"].max_hp == 53
    table.run("pass 1d rolled=19")
    assert (table["Rook"].max_hp, conditions(table)) == (60, set())


def test_a_ghoul_does_not_paralyze_an_elf():
    table = facing("ghoul")
    table.run("add drow", "attack ghoul drow claws rolled=19,1,1,1", "apply")
    assert (table["Drow"].hp, conditions(table, "Drow")) == (9, set())


def test_a_dragons_two_breaths_share_one_recharge():
    table = facing("adult copper dragon")
    table.run("attack dragon Rook slowing rolled=2", "apply")
    assert conditions(table) == {"sluggish"}
    table.refused("attack dragon Rook acid")


def test_a_sphinx_has_three_roars_in_all():
    table = facing("androsphinx")
    table.run(*(f"attack androsphinx Rook {roar}" for roar in ("first", "second", "third")))
    table.refused("attack androsphinx Rook first")


def test_a_draining_kiss_drains_what_it_deals_even_on_a_save():
    table = facing("succubus")
    table.run("attack succubus Rook kiss rolled=1,1,1,1,1,19", "apply")
    assert (table["Rook"].hp, table["Rook"].max_hp) == (55, 55)


def test_corrosion_adds_up():
    table = facing("rust monster")
    table.run(*["attack rust Rook antennae rolled=2", "apply"] * 2)
    assert table["Rook"].ac == 8


def test_a_variant_leaves_the_start_of_the_usual_name_clear():
    table = facing("veteran")
    table.run("attack veteran Rook long rolled=15,8", "apply")
    table.run("attack veteran Rook two rolled=15,10", "apply")
    assert table["Rook"].hp == 36


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Vampire, Bat Form", "Vampire (Bat)"),
        ("Werewolf, Hybrid Form", "Werewolf"),
        ("svirfneblin", "Deep Gnome (Svirfneblin)"),
    ],
)
def test_a_monster_answers_to_its_other_names(bestiary, typed, name):
    assert bestiary.find("5e", typed).name == name


def test_a_djinni_conjures_an_elemental_of_its_own_element():
    table = facing("djinni")
    table.run("use djinni conjure")
    assert table["Air Elemental"].hp == 90


@pytest.mark.parametrize("monster", ["imp", "quasit", "sprite", "duergar", "will-o'-wisp"])
def test_an_attack_ends_invisibility_and_the_concentration_on_it(monster):
    table = facing(monster)
    table.run("use @B invisibility")
    name = monster.title().replace("-O'", "-o'")
    assert "invisible" in conditions(table, name)
    table.run(f"attack @B Rook {'war pick' if monster == 'duergar' else ''} force")
    assert conditions(table, name) == set()


@pytest.mark.parametrize(
    ("monster", "attack", "hold"),
    [("Cloaker", "bite rolled=15,1,1", "cloaked"), ("Rug of Smothering", "rolled=15", "grappled")],
)
def test_damage_is_shared_only_while_the_victim_is_held(monster, attack, hold):
    table = facing(monster)
    table.run(f"attack @B Rook {attack}", "apply")
    own, victims = table[monster].hp, table["Rook"].hp
    table.run("dmg @B 10", f"clear Rook {hold}", "dmg @B 4")
    assert (table[monster].hp, table["Rook"].hp) == (own - 9, victims - 5)


def test_an_ankheg_bites_the_one_in_its_jaws_at_advantage():
    table = facing("ankheg")
    table.run("attack ankheg Rook bite rolled=15,1,1,1", "apply")
    table.run("attack ankheg Rook bite rolled=2,15,1,1,1", "apply")
    assert table["Rook"].hp == 48


def test_death_ward_stops_a_solars_slaying_arrow():
    table = facing("solar")
    table.run("cond Rook death ward", f"attack solar Rook slaying rolled=15{',1' * 8}")
    table.run("apply rolled=1")
    assert (table["Rook"].hp, conditions(table)) == (46, set())


def test_the_usual_attack_is_one_whose_circumstances_hold():
    table = Table("5e")
    table.run("add Bo pc hp=30 ac=10", "add swarm of rats", "dmg swarm 13 fire")
    table.run("attack swarm Bo rolled=15,6", "apply")
    assert table["Bo"].hp == 24
