"""Pathfinder 1e by the book."""

import re

import pytest

from tests.support.table import Table

TROLL = """
name = "Troll"
game = "pf1"
hp = 63
level = 6
ac = 16
scores = { str = 21, dex = 14, con = 23 }
regeneration = { amount = 5, stopped-by = ["fire", "acid"] }
"""


@pytest.fixture
def table():
    table = Table("pf1")
    table.run(
        "place safe",
        "add V pc hp=58 ac=18 touch=13 flat-footed=15 cmb=8 cmd=21 level=6 "
        "str=14 dex=14 con=14 fort-save=7 ref-save=4 will-save=2",
        "add Oaf hp=30 ac=12 cmb=5 cmd=15 con=12",
        "action Oaf Club hit=5 dmg=1d6+2",
        "action V Sword hit=8 dmg=1d8+2",
    )
    return table


@pytest.fixture
def troll(table, tmp_path):
    (tmp_path / "troll.toml").write_text(TROLL)
    table.run(f"import {tmp_path / 'troll.toml'}", "add troll", "action Troll Bite hit=8 dmg=1d8+5")


def conditions(table, name="V"):
    return {condition["name"] for condition in table[name].conditions}


def hp(table, name="V"):
    return table[name].hp, table[name].max_hp


def bonus(table, command, more=""):
    """All that is added to the d20."""
    return int(re.search(r"= (-?\d+)", table.run(f"{command} rolled=10{more}"))[1]) - 10


def needed(table, command):
    return int(re.search(r"against [\w -]*?(\d+)", table.run(f"{command} rolled=1"))[1])


def damage(table, command, rolled):
    """What Oaf loses to the attack."""
    before = table["Oaf"].hp
    table.run(f"{command} rolled={rolled}", "apply")
    return before - table["Oaf"].hp


def test_a_natural_1_fails_and_a_natural_20_saves(table):
    table.run("set V fort-save=12")
    assert "failed" in table.run("save V fort 12 rolled=1")
    assert "saved" in table.run("save V fort 40 rolled=20")


def test_a_shaken_and_sickened_troll(table, troll):
    table.run("cond Troll shaken", "cond Troll sickened")
    assert bonus(table, "attack Troll V bite") == 4
    table.run("attack Troll V bite rolled=15,4", "apply")
    assert table["V"].hp == 58 - (4 + 3)


def test_con_damage_takes_hp_and_fortitude_and_a_point_returns_each_night(table):
    table.run("cond V poison con=-4")
    assert (hp(table), bonus(table, "save V fort 10")) == ((46, 46), 5)
    table.run("rest long")
    assert (table["V"].scores["con"], table["V"].max_hp) == (11, 52)


def test_con_0_is_death(table):
    table.run("cond V poison con=-14")
    assert table["V"].status == "dead"


@pytest.mark.parametrize("typed", ["", " str=+4 con=+4"])
def test_rage_counts_once_whether_or_not_its_figures_are_typed(table, typed):
    table.run(f"cond V rage{typed}")
    assert (hp(table), bonus(table, "save V fort 10")) == ((70, 70), 9)
    assert (table["V"].ac, bonus(table, "save V will 10")) == (16, 4)
    table.run("clear V rage")
    assert (hp(table), bonus(table, "save V fort 10")) == ((58, 58), 7)


def test_a_troll_lives_until_fire_stops_its_regeneration(table, troll):
    table.run("init V 20", "init Troll 10", "init Oaf 1", "fight", "dmg Troll 110 slashing")
    assert table["Troll"].hp == -47
    table.run("next")
    assert table["Troll"].hp == -42
    assert table["Troll"].status != "dead"
    table.run("dmg Troll 1 fire")
    assert table["Troll"].status == "dead"


@pytest.mark.parametrize(
    ("hit", "lost"), [("slashing", 4), ("slashing cold-iron", 14), ("bludgeoning spell", 14)]
)
def test_damage_reduction(table, hit, lost):
    table.run('set Oaf resist="10/cold iron"', f"dmg Oaf 14 {hit}")
    assert table["Oaf"].hp == 30 - lost


@pytest.mark.parametrize(("rolled", "lost"), [("17,1,1", 9), ("18,15,1,1,1,1", 18)])
def test_a_threat_range_is_no_arithmetic(table, rolled, lost):
    table.run("action V Falchion hit=8 dmg=2d4+7/18-20")
    assert damage(table, "attack V Oaf falchion", rolled) == lost


def test_a_hit_for_less_than_1_is_1_nonlethal(table):
    table.run("action V Pin hit=8 dmg=1d4-2")
    assert damage(table, "attack V Oaf pin", "15,1") == 0
    assert table["Oaf"].nonlethal == 1


def test_nonlethal_damage_past_the_maximum_is_lethal(table):
    table.run("dmg Oaf 40 nonlethal")
    assert (table["Oaf"].nonlethal, table["Oaf"].hp) == (30, 20)
    assert "cannot" in table.refused("attack Oaf V club")


def test_the_knocked_out_are_refused_as_unconscious(table):
    table.run("dmg Oaf 40 nonlethal")
    assert "unconscious" in table.refused("attack Oaf V club")


def test_magical_healing_stops_bleeding(table):
    table.run("dmg V 5", "cond V bleed dmg=1")
    assert conditions(table) == {"bleed"}
    table.run("heal V 1")
    assert conditions(table) == set()


def test_the_bleeding_cannot_stabilise(table):
    table.run("cond V bleeding dmg=1", "dmg V 60", "deathsave V rolled=20")
    assert (table["V"].status, table["V"].hp) == ("dying", -3)


def test_exhaustion_wears_off_by_rest_alone(table):
    table.run("cond V exhausted", "wait 2h")
    assert (conditions(table), table["V"].scores["str"]) == ({"exhausted"}, 8)
    table.run("rest 1h")
    assert (conditions(table), table["V"].scores["str"]) == ({"fatigued"}, 12)
    table.run("rest long")
    assert conditions(table) == set()


@pytest.mark.parametrize(("modifier", "first"), [(5, "Oaf"), (-1, "V")])
def test_a_tie_goes_to_the_higher_modifier(table, modifier, first):
    table.run(f"set Oaf bonus={modifier}", "init V 12", "init Oaf 12")
    assert f"{first} is up" in table.run("fight")


@pytest.mark.parametrize(
    ("effect", "ac", "attack", "reflex"),
    [
        ("blinded", 13, 8, 4),
        ("broken", 18, 6, 4),
        ("dazzled", 18, 7, 4),
        ("energy drained 2", 18, 6, 2),
        ("entangled", 16, 6, 2),
        ("exhausted", 15, 5, 1),
        ("fatigued", 17, 7, 3),
        ("flat-footed", 15, 8, 4),
        ("frightened", 18, 6, 2),
        ("grappled", 16, 6, 2),
        ("invisible", 18, 10, 4),
        ("pinned", 11, 8, 4),
        ("prone", 14, 4, 4),
        ("shaken", 18, 6, 2),
        ("sickened", 18, 6, 2),
        ("charging", 16, 10, 4),
        ("fighting defensively", 20, 4, 4),
        ("bless", 18, 9, 4),
        ("haste", 19, 9, 5),
        ("slow", 17, 7, 3),
        ("prayer", 18, 9, 5),
        ("mage armor", 22, 8, 4),
        ("barkskin count=9", 22, 8, 4),
        ("shield of faith count=6", 21, 8, 4),
        ("enlarge person", 16, 8, 3),
        ('"bull\'s strength"', 18, 10, 4),
        ("inspire courage count=5", 18, 10, 4),
    ],
)
def test_what_an_effect_does_to_the_figures(table, effect, ac, attack, reflex):
    table.run(f"cond V {effect}")
    assert needed(table, "attack Oaf V club") == ac
    assert bonus(table, "attack V Oaf sword") == attack
    assert bonus(table, "save V ref 10") == reflex


@pytest.mark.parametrize(
    ("effect", "ac", "against"),
    [
        ("cowering", 13, 5),
        ("dazed", 18, 5),
        ("fascinated", 18, 5),
        ("helpless", 10, 9),
        ("nauseated", 18, 5),
        ("panicked", 18, 5),
        ("paralyzed", 10, 9),
        ("petrified", 10, 9),
        ("stunned", 13, 5),
        ("unconscious", 10, 9),
    ],
)
def test_conditions_that_stop_attacks(table, effect, ac, against):
    table.run(f"cond V {effect}")
    assert effect in table.refused("attack V Oaf sword")
    assert needed(table, "attack Oaf V club") == ac
    assert bonus(table, "attack Oaf V club") == against


def test_a_creature_is_flat_footed_until_it_acts(table):
    table.run("init Oaf 20", "init V 10", "fight")
    assert table["V"].ac == 15
    table.run("next")
    assert table["V"].ac == 18


def test_the_surprised_lose_a_turn_and_stay_flat_footed_until_the_next(table):
    table.run("init Oaf 20", "init V 10", "surprise V", "fight")
    assert "Round 2: Oaf is up" in table.run("next")
    assert table["V"].ac == 15
    table.run("next")
    assert table["V"].ac == 18


def test_uncanny_dodge_keeps_dex_unless_stunned(table):
    table.run('set V traits="uncanny dodge"', "init Oaf 20", "init V 10", "fight")
    assert table["V"].ac == 18
    table.run("cond V stunned")
    assert table["V"].ac == 13


def test_fear_from_a_second_source_is_worse_and_its_penalties_do_not_add_up(table):
    table.run("cond V shaken", "cond V shaken from=Oaf")
    assert "frightened" in conditions(table)
    assert bonus(table, "save V will 10") == 0


def test_the_frightened_panic_when_shaken(table):
    table.run("cond V frightened", "cond V shaken from=Oaf")
    assert "panicked" in conditions(table)


def test_as_many_negative_levels_as_levels_kill(table):
    table.run("cond V energy drained 5")
    assert (hp(table), table["V"].status) == ((33, 33), "up")
    table.run("cond V energy drained")
    assert table["V"].status == "dead"


def test_a_negative_level_takes_5_hp_from_the_wounded_too(table):
    table.run("dmg V 20", "cond V energy drained")
    assert hp(table) == (33, 53)


def test_strength_damaged_to_0_knocks_out(table):
    table.run("cond V poison str=-14")
    assert "unconscious" in table.refused("attack V Oaf sword")


def test_bonuses_of_one_type_do_not_stack_but_dodge_does(table):
    table.run("cond V bless", "cond V heroism", "cond V prayer")
    assert bonus(table, "attack V Oaf sword") == 8 + 2 + 1
    table.run("cond V haste", "cond V fighting defensively")
    assert table["V"].ac == 18 + 1 + 2


def test_armour_is_no_help_against_a_manoeuvre(table):
    table.run("cond V mage armor", "cond V shield", "cond V shield of faith")
    assert (table["V"].ac, needed(table, "attack Oaf V trip")) == (28, 23)


def test_situations(table):
    assert bonus(table, 'attack V Oaf sword with=flanking,charge,"higher ground"') == 13
    assert needed(table, "attack V Oaf sword with=cover") == 16
    assert bonus(table, "save V ref 10 with=cover") == 6
    assert "To apply" not in table.run("attack V Oaf sword with=concealment rolled=15,20")
    assert damage(table, "attack V Oaf sword with=concealment", "15,21,3") == 5


def test_a_trip(table):
    assert "To apply" not in table.run("attack V Oaf trip rolled=6")
    table.run("attack V Oaf trip rolled=7", "apply")
    assert conditions(table, "Oaf") == {"prone"}


def test_a_grapple_holds_both_until_one_breaks_free(table):
    table.run("attack Oaf V grapple rolled=16", "apply", "attack Oaf V pin rolled=16", "apply")
    assert conditions(table) == {"grappled", "pinned"}
    assert conditions(table, "Oaf") == {"grappled", "pinning"}
    assert (table["V"].ac, bonus(table, "attack V Oaf break")) == (11, 8)
    table.run("apply")
    assert conditions(table) == conditions(table, "Oaf") == set()


def test_a_grapple_ends_when_the_grappler_falls(table):
    table.run("attack Oaf V grapple rolled=16", "apply", "dmg Oaf 32")
    assert conditions(table) == set()


@pytest.mark.parametrize(
    ("kind", "condition"),
    [
        ("undead", "shaken"),
        ("construct", "stunned"),
        ("ooze", "paralyzed"),
        ("plant", "poisoned"),
        ("elemental", "bleeding"),
        ("dragon", "asleep"),
        ("vermin", "confused"),
    ],
)
def test_a_type_brings_its_immunities(table, kind, condition):
    table.run(f"set Oaf traits={kind}")
    assert "immune" in table.refused(f"cond Oaf {condition}")


def test_the_undead_ignore_nonlethal_damage_and_poison_and_are_destroyed_at_0(table):
    table.run("add wight", "dmg Wight 5 nonlethal", "cond Wight wyvern poison")
    assert (table["Wight"].nonlethal, conditions(table, "Wight")) == (0, set())
    table.run("dmg Wight 26")
    assert table["Wight"].status == "dead"


def test_an_ooze_has_no_weak_spots(table):
    table.run("set Oaf traits=ooze", 'set V class="rogue 6"')
    assert bonus(table, "attack V Oaf sword with=flanking") == 8
    assert damage(table, 'attack V Oaf sword with="sneak attack"', "20,19,3") == 5


@pytest.mark.parametrize(("hit", "lost"), [("slashing", 0), ("slashing magic", 5), ("force", 10)])
def test_the_incorporeal(table, hit, lost):
    table.run("cond Oaf incorporeal", f"dmg Oaf 10 {hit}")
    assert table["Oaf"].hp == 30 - lost


@pytest.mark.parametrize(
    ("trait", "face", "lost"),
    [("evasion", 19, 0), ("evasion", 2, 20), ("improved evasion", 2, 10)],
)
def test_evasion(table, trait, face, lost):
    table.run(f'set V traits="{trait}"', f"save V ref 15 20 fire rolled={face}")
    assert table["V"].hp == 58 - lost


def test_ferocity_fights_on_and_loses_1_a_round(table):
    table.run("set Oaf traits=ferocity", "init V 20", "init Oaf 10", "fight", "dmg Oaf 33", "next")
    assert (table["Oaf"].hp, bonus(table, "attack Oaf V club")) == (-4, 5)
    table.run("dmg Oaf 8")
    assert table["Oaf"].status == "dead"


def test_a_poison_runs_its_course(table):
    table.run("cond V medium spider venom rolled=1", "wait 1m rolled=2,1,2,1,2,1,2,1")
    assert (table["V"].scores["str"], conditions(table)) == (9, {"ability damage"})


def test_two_saves_in_a_row_cure_a_poison(table):
    table.run("cond V wyvern poison rolled=1", "wait 3r rolled=19,2,1,19")
    assert (table["V"].scores["con"], "wyvern poison" in conditions(table)) == (12, True)
    table.run("wait 1r rolled=19")
    assert conditions(table) == {"ability damage"}


def test_a_disease_waits_for_its_onset(table):
    table.run("cond V filth fever rolled=2")
    assert "Fort" not in table.run("wait 1d")
    table.run("wait 1d rolled=2,3,2")
    assert (table["V"].scores["dex"], table["V"].scores["con"]) == (11, 12)


@pytest.mark.parametrize(
    ("classes", "saves", "cmd"),
    [
        ("fighter 6", [5, 2, 2], 16),
        ("cleric 5", [4, 1, 4], 13),
        ("monk 20", [12, 12, 12], 25),
        ("rogue 4/wizard 3", [2, 5, 4], 14),
    ],
)
def test_a_class_gives_saves_and_base_attack(table, classes, saves, cmd):
    table.run(f'add P pc hp=20 ac=10 class="{classes}"')
    assert [bonus(table, f"save P {save} 10") for save in ("fort", "ref", "will")] == saves
    assert needed(table, "attack Oaf P trip") == cmd


@pytest.mark.parametrize(
    ("sheet", "slots"),
    [
        ('class="wizard 5" int=18', [4, 3, 2]),
        ('class="cleric 5" wis=14', [5, 4, 2]),
        ('class="sorcerer 4" cha=20', [8, 4]),
        ('class="paladin 3" cha=16', []),
        ('class="paladin 4" cha=16', [1]),
        ('class="ranger 4"', []),
    ],
)
def test_slots_with_those_for_a_high_score(table, sheet, slots):
    table.run(f"add P pc hp=20 {sheet}")
    assert [use["max"] for name, use in table["P"].abilities.items() if "Slot" in name] == slots


def test_a_barbarian_rages_until_the_rounds_run_out(table):
    table.run('add G pc hp=100 con=14 class="barbarian 11"', "use G rage", "wait 25r")
    assert (hp(table, "G"), table["G"].abilities["Rage"]) == ((133, 133), {"left": 0, "max": 26})
    table.run("wait 1r", "dmg G 10 slashing")
    assert hp(table, "G") == (92, 100)


def test_sneak_attack_dice_are_not_multiplied(table):
    table.run('set V class="rogue 6"')
    assert damage(table, 'attack V Oaf sword with="sneak attack"', "20,19,1,1,2,2,2") == 6 + 6


@pytest.mark.parametrize(("loss", "dies_at"), [("poison con=-4", -14), ("drain con=-4 3650d", -10)])
def test_only_drain_moves_the_hit_points_at_which_one_dies(loss, dies_at):
    table = Table("pf1")
    table.run("add Ann pc hp=58 level=6 con=14", f"cond Ann {loss}", f"dmg Ann {46 - dies_at - 1}")
    assert table["Ann"].status == "dying"
    table.run("dmg Ann 1")
    assert table["Ann"].status == "dead"
