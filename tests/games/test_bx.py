"""B/X by the book: saves as targets, classes, sides, conditions and turning the undead."""

import pytest

from tests.support.fights import held, turn
from tests.support.keys import Gm
from tests.support.table import Table

SAVES = ("death", "wands", "paralysis", "breath", "spells")
# By the cleric's level. The columns are 1, 2, 2*, 3, 4, 5, 6 and 7 to 9 Hit Dice.
TURNING = {
    1: "7 9 11 - - - - -",
    2: "T 7 9 11 - - - -",
    3: "T T 7 9 11 - - -",
    4: "D T T 7 9 11 - -",
    5: "D D T T 7 9 11 -",
    6: "D D D T T 7 9 11",
    7: "D D D D T T 7 9",
    8: "D D D D D T T 7",
    9: "D D D D D D T T",
    10: "D D D D D D D T",
    11: "D D D D D D D D",
    14: "D D D D D D D D",
}


@pytest.fixture
def table():
    table = Table("bx")
    table.run(
        "place safe",
        "add Brand pc hp=20 ac=7 death-save=12",
        "action Brand Sword hit=0 dmg=1d8",
        "action Brand Bow hit=0 dmg=1d6 ranged",
        "add Ogre hp=40 ac=5 level=4",
        "action Ogre Club hit=0 dmg=1d10",
        "action Ogre Rock hit=0 dmg=1d6 ranged",
    )
    return table


def needs(table, command):
    """The lowest face of the d20 with which this attack hits, or this save is made."""
    for face in range(1, 21):
        told = table.run(f"{command} rolled={face}")
        if ": hit" in told or ", saved" in told:
            return face
    return None


def saves_of(table, name):
    return [needs(table, f"save {name} {save}") for save in SAVES]


def dealt(table, command, target="Ogre"):
    before = table[target].hp
    table.run(command, "apply")
    return before - table[target].hp


def test_death_and_poison_are_one_number_to_reach(table):
    assert "failed" in table.run("save Brand poison rolled=11")
    assert "saved" in table.run("save Brand poison rolled=12")
    table.run("add Vex pc hp=9 poison-save=9")
    assert needs(table, "save Vex death") == 9


@pytest.mark.parametrize(
    ("name", "level", "saves", "thac0", "dice", "slots"),
    [
        ("cleric", 1, [11, 12, 14, 16, 15], 19, {"d6": 1}, []),
        ("cleric", 6, [9, 10, 12, 14, 12], 17, {"d6": 6}, [2, 2, 1, 1]),
        ("dwarf", 12, [2, 3, 4, 4, 6], 12, {"d8": 9}, []),
        ("elf", 4, [10, 11, 11, 13, 12], 17, {"d6": 4}, [2, 2]),
        ("fighter", 7, [8, 9, 10, 10, 12], 14, {"d8": 7}, []),
        ("halfling", 8, [4, 5, 6, 7, 8], 14, {"d6": 8}, []),
        ("magic-user", 11, [8, 9, 8, 11, 8], 14, {"d4": 9}, [4, 3, 3, 3, 2, 1]),
        ("thief", 5, [12, 13, 11, 14, 13], 17, {"d4": 5}, []),
    ],
)
def test_what_a_class_and_level_give(table, name, level, saves, thac0, dice, slots):
    table.run(f"add Vex pc hp=9 class={name} level={level}", "action Vex Staff dmg=1d4")
    table.run("set Ogre dac=0")
    assert saves_of(table, "Vex") == saves
    assert needs(table, "attack Vex Ogre staff") == thac0
    assert {die: count["max"] for die, count in table["Vex"].hit_dice.items()} == dice
    assert [slot["max"] for slot in table["Vex"].abilities.values()] == slots


def test_a_made_up_monster_saves_by_its_hit_dice(table):
    table.run("add Grue hp=40 level=4")
    assert saves_of(table, "Grue") == [10, 11, 12, 13, 14]
    table.run("set Grue level=16")
    assert saves_of(table, "Grue") == [2, 3, 4, 3, 6]


@pytest.mark.parametrize(
    ("score", "saves"), [(16, [12, 11, 14, 15, 14]), (5, [12, 15, 14, 15, 18])]
)
def test_wisdom_counts_against_magic_but_not_breath(table, score, saves):
    table.run(f"add Vex pc hp=9 class=fighter level=1 wis={score}")
    assert saves_of(table, "Vex") == saves
    assert needs(table, "save Vex paralysis with=magic") == saves[1] + 1
    assert needs(table, "save Vex breath with=magic") == 15


def test_a_check_is_rolled_under_the_score(table):
    table.run("set Brand dex=13")
    assert "passed" in table.run("skill Brand dex rolled=13")
    assert "failed" in table.run("skill Brand dex rolled=14")


def test_a_hit_deals_at_least_one(table):
    table.run("action Brand Pin hit=0 dmg=1d4-2")
    assert dealt(table, "attack Brand Ogre pin rolled=19,1") == 1


def test_ac_is_shown_both_ways_and_a_penalty_worsens_it():
    gm = Gm("bx").run("add Brand pc hp=8 ac=7", "add Mira pc hp=4 ac=9")
    assert "8/8 7 [12]" in gm.screen
    gm.run("cond Mira cursed ac=-2")
    assert "4/4 11 [8]" in gm.screen


def test_next_side_passes_all_of_a_side(table):
    table.run("add Mule ally hp=9", "add Orc x2 hp=4", "fight rolled=5,2", "next side")
    assert turn(table) == (1, "Ogre")
    table.run("next side rolled=6,1")
    assert turn(table) == (2, "Brand")


def test_the_key_n_passes_all_of_a_side():
    gm = Gm("bx").run("add Ana pc hp=8", "add Bo pc hp=8", "add Orc x3 hp=4", "fight rolled=2,5")
    assert turn(gm) == (1, "Orc 1")
    gm.type("n")
    assert turn(gm) == (1, "Ana")


def test_allies_are_surprised_with_the_party_and_only_the_foes_act(table):
    table.run("remove Ogre", "add Mule ally hp=9", 'table den "1: a troll; 2: a giant rat"')
    assert "The party is surprised" in table.run("encounter den rolled=1,3,4,2,3,2,3")
    table.run("engage rolled=6,1")
    assert turn(table) == (1, "Troll")
    table.run("next side rolled=6,1")
    assert turn(table) == (2, "Brand")
    assert held(table, "Brand") == held(table, "Mule") == []


def test_surprised_foes_lose_the_round(table):
    table.run("surprise foes", "fight rolled=1,6")
    assert turn(table) == (1, "Brand")


def test_one_killed_by_a_tied_side_still_strikes_that_round(table):
    table.run("add Orc hp=4", "fight rolled=3,3", "dmg Ogre 40", "next")
    assert (turn(table), table["Ogre"].status) == ((1, "Ogre"), "dead")
    assert dealt(table, "attack Ogre Brand club rolled=19,6", "Brand") == 6
    table.run("next side rolled=3,3")
    table.refused("attack Ogre Brand club")


def test_one_killed_by_a_faster_side_does_not(table):
    table.run("add Orc hp=4", "fight rolled=4,3", "dmg Ogre 40", "next")
    assert turn(table) == (1, "Orc")


@pytest.mark.parametrize(("morale", "due"), [(8, True), (12, False)])
def test_morale_is_due_when_half_are_asleep(table, morale, due):
    table.run("remove Ogre", f"add Orc x4 hp=4 morale={morale}", "fight")
    assert "Morale" not in table.run("cond o1 asleep")
    assert ("Morale" in table.run("cond o2,o3 asleep")) == due


def test_the_party_grows_weary_and_its_foes_do_not(table):
    table.run("turn 6")
    assert needs(table, "attack Brand Ogre sword") == 15
    assert dealt(table, "attack Brand Ogre sword rolled=19,5") == 4
    assert needs(table, "attack Ogre Brand club") == 12
    table.run("rest 1t")
    assert needs(table, "attack Brand Ogre sword") == 14


@pytest.mark.parametrize("name", ["asleep", "held", "paralyzed", "petrified", "blinded", "fleeing"])
def test_conditions_that_forbid_an_attack(table, name):
    table.run(f"cond Ogre {name}")
    assert name in table.refused("attack Ogre Brand club")


def test_a_helpless_target_is_always_hit_in_melee(table):
    table.run("cond Ogre paralyzed")
    assert needs(table, "attack Brand Ogre bow") == 14
    assert "hit without a roll (helpless), 3" in table.run("attack Brand Ogre sword rolled=3")


@pytest.mark.parametrize(
    ("given", "attack", "face"),
    [
        ("cond Brand bless", "sword", 13),
        ("cond Brand blight", "sword", 15),
        ('cond Brand "cause disease"', "sword", 16),
        ("cond Ogre fleeing", "sword", 12),
        ('cond Ogre "protection from evil"', "sword", 15),
        ("cond Ogre shield", "sword", 15),
        ("cond Ogre shield", "bow", 17),
        ("set Ogre dac=0; cond Ogre shield", "bow", 19),
        ("", "bow with=cover", 16),
        ("", 'bow with="cover,heavy cover"', 18),
        ("", "sword with=cover", 14),
        ("", 'bow with="short range"', 13),
        ("", 'bow with="long range"', 15),
        ("", "bow with=unsteady", 18),
        ("", 'sword with="from behind"', 14),
        ("set Ogre traits=shield-bearer", 'sword with="from behind"', 13),
        ("set Ogre traits=shield-bearer; cond Ogre fleeing", 'sword with="from behind"', 11),
    ],
)
def test_what_changes_the_roll_to_hit(table, given, attack, face):
    table.run(*filter(None, given.split("; ")))
    assert needs(table, f"attack Brand Ogre {attack}") == face


@pytest.mark.parametrize(
    ("spell", "dice", "damage", "turns"),
    [("bless", "4", 5, 6), ("blight", "4", 3, 6), ("striking", "4,5", 9, 1)],
)
def test_spells_that_change_damage_and_run_out(table, spell, dice, damage, turns):
    table.run(f"cond Brand {spell}")
    assert dealt(table, f"attack Brand Ogre sword rolled=19,{dice}") == damage
    table.run(f"pass {turns * 10 - 1}m")
    assert held(table, "Brand") == [spell]
    table.run("pass 1m")
    assert held(table, "Brand") == []


def test_spells_that_help_a_save(table):
    table.run('cond Ogre "protection from evil"', 'cond Ogre "resist fire"')
    assert needs(table, "save Ogre breath") == 12
    assert "saved" in table.run("save Ogre breath 2d4 fire rolled=1,1,10")
    assert "failed" in table.run("save Ogre breath 2d4 cold rolled=1,1,10")


def test_a_halflings_bonuses(table):
    table.run("set Brand class=halfling level=1")
    assert needs(table, "attack Brand Ogre bow") == 13
    assert needs(table, "attack Brand Ogre sword") == 14
    assert needs(table, "attack Ogre Brand club") == 12
    assert needs(table, 'attack Ogre Brand club with="defensive bonus"') == 14


def test_no_bonus_to_initiative_is_shown_where_sides_roll():
    gm = Gm("bx").run("add Pip pc hp=4 class=halfling level=1")
    assert "Initiative: +1" not in gm.type("A")


def test_a_back_stab_is_at_plus_four_and_only_for_a_thief(table):
    assert needs(table, "attack Brand Ogre sword with=back-stab") == 14
    table.run("set Brand class=thief level=1")
    assert needs(table, "attack Brand Ogre sword with=back-stab") == 10
    assert dealt(table, "attack Brand Ogre sword rolled=19,3") == 3


def test_a_back_stab_deals_double(table):
    table.run("set Brand class=thief level=1")
    assert dealt(table, "attack Brand Ogre sword with=back-stab rolled=19,3") == 6


def test_a_back_stab_doubles_a_hit_that_needs_no_roll(table):
    table.run("set Brand class=thief level=1", "cond Ogre asleep")
    assert dealt(table, "attack Brand Ogre sword with=back-stab rolled=3") == 6


def test_a_wights_touch_takes_a_level_with_its_hp_saves_and_xp(table):
    table.run("add wight", "add Vex pc hp=20 ac=7 class=fighter level=4 xp=9000")
    table.run("attack wight Vex touch rolled=15")
    assert table["Vex"].level == 4
    table.run("apply")
    assert (table["Vex"].level, table["Vex"].max_hp, table["Vex"].xp) == (3, 15, 6000)
    assert saves_of(table, "Vex") == [12, 13, 14, 15, 16]


def test_a_wraith_drains_the_last_level_and_kills(table):
    table.run("add wraith", "set Brand level=1", "attack wraith Brand rolled=15,1", "apply")
    assert table["Brand"].status == "dead"


def test_the_undead_do_not_sleep_or_take_poison(table):
    table.run("add skeleton", "dmg skeleton 3 poison")
    assert table["Skeleton"].hp == 4
    assert "immune" in table.refused("cond skeleton asleep")


def fate(table, name):
    return "D" if table[name].status == "dead" else "T" if "turned" in held(table, name) else "-"


def turning_cell(table, name):
    """What the table would say, found by trying each roll."""
    for roll in range(2, 13):
        table.run(f"attack Cora {name} turn rolled={roll // 2},{roll - roll // 2},1,1", "apply")
        if (result := fate(table, name)) != "-":
            return result if roll == 2 else f"{roll}{result}".removesuffix("T")
    return "-"


@pytest.mark.parametrize("level", TURNING)
def test_turning_follows_the_table(table, level):
    table.run(f"add Cora pc hp=9 class=cleric level={level}")
    found = []
    for letter, hit_dice in zip("abcdefghij", range(1, 11), strict=True):
        table.run(f"add Bones{letter} hp=9 level={hit_dice} traits=undead")
        found.append(turning_cell(table, f"Bones{letter}"))
    one, two, _, *rest = TURNING[level].split()
    assert found == [one, two, *rest, rest[-1], rest[-1], "-"]


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5, 6])
def test_two_hit_dice_with_a_special_ability_are_harder_to_turn(table, level):
    table.run(f"add Cora pc hp=9 class=cleric level={level}", "add ghoul")
    assert turning_cell(table, "Ghoul") == TURNING[level].split()[2]


def test_turning_reaches_as_many_hit_dice_as_are_rolled(table):
    table.run("add Cora pc hp=9 class=cleric level=2", "add Zombie x4 hp=9 level=2 traits=undead")
    table.run("attack Cora zombies turn rolled=3,4,2,3", "apply")
    assert [fate(table, f"Zombie {number}") for number in (1, 2, 3, 4)] == ["T", "T", "-", "-"]


def test_turning_leaves_the_living_alone_and_spends_nothing_on_them(table):
    table.run("add Cora pc hp=9 class=cleric level=11", "add skeleton x2")
    table.run("attack Cora foes turn rolled=1,1,1,1", "apply")
    assert [fate(table, name) for name in ("Ogre", "Skeleton 2")] == ["-", "D"]


def test_a_level_past_the_last_hit_die_gives_fixed_hp(table):
    table.run("add Old pc hp=40 con=18 class=fighter level=9", "levelup Old")
    assert (table["Old"].max_hp, table["Old"].hit_dice) == (42, {"d8": {"left": 9, "max": 9}})


def test_a_first_ac_below_zero_is_a_descending_one(table):
    table.run("add Ada pc hp=9 ac=-1")
    assert table["Ada"].ac == 20
