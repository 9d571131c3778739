"""The hardest of B/X's monsters and spells, played with known dice."""

import re

import pytest

from tests.support.fights import held
from tests.support.packs import monsters
from tests.support.table import Table
from tracker.notation import dice
from tracker.packs.treasure import treasure_tables
from tracker.rules.combat import morale


@pytest.fixture
def table():
    table = Table("bx")
    table.run(
        "place safe",
        "add Brand pc hp=60 ac=7 class=fighter level=4 str=12",
        "add Mira pc hp=60 ac=9 class=magic-user level=11",
        "add Cora pc hp=60 ac=9 class=cleric level=9",
    )
    return table


def test_numbers_appearing_and_treasure_types_can_be_rolled():
    types = treasure_tables("bx").types
    for monster in monsters("bx"):
        if monster.appearing:
            met, in_lair = re.fullmatch(r"(\S+) \((\S+) in a lair\)", monster.appearing).groups()
            assert min(dice.average(met), dice.average(in_lair)) >= 0
        if monster.treasure:
            assert set(monster.treasure.split()[0].split("+")) <= types.keys()


def test_a_dragon_breathes_its_current_hp_three_times_a_day(table):
    table.run("add red dragon", "dmg red 5", "attack red Brand,Mira breath rolled=12,11", "apply")
    assert (table["Brand"].hp, table["Mira"].hp) == (20, 40)
    table.run("attack red Cora breath", "attack red Cora breath")
    table.refused("attack red Cora breath")


def test_a_gold_dragons_breaths_share_their_uses(table):
    table.run("add gold dragon", "attack gold Cora breath", *["attack gold Cora gas"] * 2)
    table.refused("attack gold Cora breath")


def test_a_red_dragon_ignores_plain_fire_and_halves_a_fire_ball(table):
    table.run("add red dragon", "dmg red 8 fire")
    table.run(f"cast Mira fireball red rolled={'2,' * 11}1", "apply")
    assert table["Red Dragon"].hp == 45 - 11


def test_a_hydra_bites_once_for_each_head_that_is_left(table):
    table.run('add "hydra (8 HD)"', "dmg hydra 23")
    table.run(f"attack hydra Brand rolled={','.join(['19,1'] * 8)}", "apply")
    assert table["Brand"].hp == 60 - 6


@pytest.mark.parametrize(("face", "status"), [(9, "dead"), (10, "up")])
def test_a_vipers_poison_kills_at_once(table, face, status):
    table.run("add pit viper", f"attack pit Brand rolled=19,1,{face}", "apply")
    assert table["Brand"].status == status


def test_a_weak_poison_is_saved_at_plus_two_and_kills_in_its_time(table):
    table.run("add crab spider", "attack crab Brand rolled=19,1,8", "apply")
    assert held(table, "Brand") == []
    table.run("attack crab Brand rolled=19,1,7", "apply rolled=2", "pass 19m")
    assert table["Brand"].status == "up"
    table.run("pass 1m")
    assert table["Brand"].status == "dead"


def test_neutralize_poison_stops_the_count(table):
    table.run("add black widow", "attack black Brand rolled=19,1,1,1", "apply")
    assert held(table, "Brand") == ["deadly poison"]
    table.run("cast Cora neutralize Brand", "pass 2t")
    assert table["Brand"].status == "up"


def test_a_ghoul_paralyzes_all_but_an_elf(table):
    table.run("add ghoul", "add Ela pc hp=9 ac=9 class=elf level=1")
    for name in ("Ela", "Brand"):
        table.run(f"attack ghoul {name} claw rolled=19,1,1", "apply")
    assert (held(table, "Ela"), held(table, "Brand")) == ([], ["paralyzed"])


def test_a_basilisks_gaze_petrifies_and_looking_away_costs_four(table):
    table.run("add basilisk", "attack basilisk Mira petrifying rolled=7", "apply")
    assert held(table, "Mira") == ["petrified"]
    table.run('cond Brand "averting eyes"', "action Brand Sword hit=0 dmg=1d8")
    assert ": miss" in table.run("attack Brand basilisk sword rolled=18")
    assert ": hit" in table.run("attack Brand basilisk sword rolled=19")


def test_a_vampire_charms_at_minus_two_drains_two_levels_and_escapes(table):
    table.run('add "vampire (7 HD)"', "attack vampire Brand gaze rolled=15", "apply")
    table.run("attack vampire Brand touch rolled=19,1", "apply", "dmg vampire 99 magic")
    assert (held(table, "Brand"), table["Brand"].level) == (["enthralled"], 2)
    assert table["Vampire (7 HD)"].status == "dying"


@pytest.mark.parametrize(
    ("name", "kind", "taken"),
    [
        ("Wraith", "slashing", 0),
        ("Wraith", "silver", 4),
        ("Wraith", "magic", 8),
        ("Wight", "silver", 8),
        ("Spectre", "silver", 0),
        ("Mummy", "fire", 4),
        ("Mummy", "magic", 4),
        ("Black Pudding", "cold magic", 0),
        ("Black Pudding", "fire", 8),
        ("Bone Golem", "fire magic", 0),
    ],
)
def test_what_harms_a_monster(table, name, kind, taken):
    table.run(f'add "{name}"', f'dmg "{name}" 8 {kind}')
    assert table[name].max_hp - table[name].hp == taken


def test_only_in_human_form_does_steel_harm_a_werewolf(table):
    table.run("add werewolf", "dmg were 5", 'use were "human form"', "dmg were 3")
    assert (table["Werewolf"].hp, table["Werewolf"].ac) == (15, 10)


def test_a_troll_regrows_after_three_rounds_but_not_from_fire(table):
    table.run("add troll", "dmg troll 10", "dmg troll 4 fire", "pass 2r")
    assert table["Troll"].hp == 16
    table.run("pass 1t")
    assert table["Troll"].hp == 26


def test_a_fallen_troll_rises_unless_it_is_burnt(table):
    table.run("add troll x2", "dmg trolls 30", "dmg t2 1 fire", "pass 13r")
    assert [table[f"Troll {number}"].status for number in (1, 2)] == ["up", "dead"]


def test_the_swallowed_are_digested_until_the_worm_dies(table):
    table.run("add purple worm", "attack purple Brand swallow", "apply", "pass 1r rolled=1,2,3")
    table.run("dmg purple 99", "pass 1r")
    assert (table["Brand"].hp, held(table, "Brand")) == (54, [])


@pytest.mark.parametrize(
    ("name", "ac", "face", "swallowed"),
    [
        ("caecilia", 7, 18, False),
        ("caecilia", 7, 19, True),
        ("purple worm", 7, 5, False),
        ("purple worm", 7, 6, True),
        ("purple worm", -9, 19, False),
        ("purple worm", -9, 20, True),
        ("killer whale", 7, 20, False),
    ],
)
def test_a_bite_swallows_by_its_roll(table, name, ac, face, swallowed):
    table.run(f'add "{name}"', f"add Ada pc hp=60 dac={ac}")
    table.run(f'attack "{name}" Ada bite rolled={face}', "apply")
    assert table["Ada"].hp < 60
    assert held(table, "Ada") == ["swallowed"] * swallowed


def test_a_swoop_doubles_damage_only_when_it_is_named(table):
    table.run("add giant hawk", "attack giant Brand rolled=17,3", "apply")
    table.run("attack giant Mira with=swoop rolled=17,3", "apply")
    assert (table["Brand"].hp, table["Mira"].hp) == (57, 54)


def test_no_weapon_harms_a_vampire_of_gas(table):
    table.run('add "vampire (7 HD)"', "use vampire gaseous", "action Brand Sword hit=0 dmg=1d8")
    assert ": hit" not in table.run("attack Brand vampire sword rolled=20")


def test_invisibility_ends_with_an_attack(table):
    table.run("add orc", "cast Mira invisibility Brand", "action Brand Sword hit=0 dmg=1d8")
    assert held(table, "Brand") == ["invisible"]
    table.run("attack Brand orc sword rolled=2")
    assert held(table, "Brand") == []


@pytest.mark.parametrize(
    ("name", "faces", "does"),
    [("ogre", "20", "acts freely"), ("ogre", "1,3,4", "does nothing"), ("orc", "6,6", "own side")],
)
def test_the_confused_save_each_round_if_they_are_strong(table, name, faces, does):
    table.run(f"add {name}", f"cast Mira confusion {name}", "apply")
    assert does in table.run(f"pass 1r rolled={faces}")


def test_each_tentacle_that_holds_squeezes(table):
    table.run("add giant octopus", *["attack giant Brand tentacle rolled=19,1", "apply"] * 3)
    table.run("pass 1r rolled=3,3,3")
    assert table["Brand"].hp == 60 - 3 - 9


def test_a_killer_bee_dies_of_its_sting(table):
    table.run("add killer bee", "attack killer Brand rolled=19,1,19", "apply", "pass 2r")
    assert (table["Killer Bee"].status, table["Brand"].hp) == ("dead", 57)


def test_sleep_takes_the_weakest_first_and_spends_nothing_on_the_undead(table):
    table.run("add gnoll", "add skeleton", "add orc x2", "cast Mira sleep foes rolled=1,2", "apply")
    asleep = [bool(held(table, name)) for name in ("Gnoll", "Skeleton", "Orc 1", "Orc 2")]
    assert asleep == [False, False, True, True]


@pytest.mark.parametrize(
    ("name", "faces", "sleeps"),
    [("Ogre", "1,1", True), ("Giant Weasel", "8,8", False), ("Troll", "8,8", False)],
)
def test_sleep_reaches_four_plus_one_hit_dice_and_no_more(table, name, faces, sleeps):
    told = table.run(f'add "{name}"', f'cast Mira sleep "{name}" rolled={faces}')
    assert ("(asleep" in told) == sleeps


@pytest.mark.parametrize(("level", "missiles"), [(5, 1), (6, 3), (10, 3), (11, 5)])
def test_magic_missiles_by_level(table, level, missiles):
    table.run(f"set Mira level={level}")
    table.run('cast Mira "magic missile" Brand rolled=1,1,1,1,1', "apply")
    assert table["Brand"].hp == 60 - 2 * missiles


def test_cause_disease_kills_in_days_unless_it_is_cured(table):
    for name in ("Brand", "Mira"):
        table.run(f'cast Cora "cause disease" {name} rolled=1', "apply rolled=1,1")
    table.run('cast Cora "cure disease" Mira', "pass 2d")
    assert (table["Brand"].status, table["Mira"].status) == ("dead", "up")


def test_raise_dead_leaves_one_hp_whatever_killed(table):
    table.run('cast Cora "finger of death" Brand rolled=1', "apply")
    table.run('cast Cora "raise dead" Brand', "apply")
    assert (table["Brand"].hp, held(table, "Brand")) == (1, ["newly raised"])


def test_fire_lowers_a_trolls_morale():
    table = Table("bx")
    table.run("add Troll", "dmg Troll 3")
    assert morale.score_of(table.state.rules, table.state.creatures[1]) == 10
    table.run("dmg Troll 3 fire")
    assert morale.score_of(table.state.rules, table.state.creatures[1]) == 8
