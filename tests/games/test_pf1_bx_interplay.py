"""Pathfinder and B/X spells and traits whose result depends on whom they meet."""

import pytest

from tests.support.creatures import creature, effects, land, lost
from tests.support.table import Table

PARTY = {
    "pf1": (
        "add Ada pc hp=90 ac=10 class=fighter level=6 str=14 con=14",
        "add Wyn pc hp=60 ac=12 class=wizard level=10 int=20",
    ),
    "bx": (
        "add Ada pc hp=90 ac=10 class=elf level=3",
        "add Wyn pc hp=60 ac=12 class=magic-user level=12",
        "add Cora pc hp=40 ac=12 class=cleric level=9",
    ),
}


def table_of(rules, *more):
    table = Table(rules)
    table.run("place safe", *PARTY[rules], *more)
    return table


@pytest.mark.parametrize(
    ("caster", "target", "has_bonus"),
    [
        ("Wyn", "Ada", False),
        ("Wyn", "ogre", False),
        ("Wyn", "minotaur", True),
        ("dryad", "Ada", True),
        ("dryad", "satyr", False),
    ],
)
def test_another_type_has_four_against_laughter(caster, target, has_bonus):
    table = table_of("pf1", "add ogre", "add minotaur", "add dryad", "add satyr", "set dryad dc=14")
    told = table.run(f"cast {caster} hideous laughter {target} rolled=2 force")
    assert ("+4 hideous laughter" in told) == has_bonus


def test_a_threatened_creature_has_five_against_a_charm():
    table = table_of("pf1", "add ogre")
    assert "= 5 " in table.run("cast Wyn charm person ogre rolled=2")
    assert "= 10 " in table.run("cast Wyn charm person ogre +5 rolled=2")


@pytest.mark.parametrize(("target", "total"), [("Ada", 7), ("Wyn", 8)])
def test_an_arcane_caster_has_four_less_against_feeblemind(target, total):
    assert f"= {total} " in table_of("pf1").run(f"cast Wyn feeblemind {target} rolled=5")


def test_a_further_dose_is_one_poison_with_a_harder_save():
    table = table_of("pf1", "add giant spider x2")
    told = land(table, "attack spider1,spider2 Ada bite rolled=15,1,1,1,15,1,1,1")
    assert "giant spider venom extra doses 1" in told
    assert effects(table, "Ada").count("giant spider venom") == 1
    assert "= 13 against DC 14, failed" in table.run("pass 1r rolled=8,1")
    assert "= 16 " in table.run("save Ada fort 14 rolled=9")
    table.run("pass 1r rolled=9")
    assert set(effects(table, "Ada")) == {"ability damage"}


@pytest.mark.parametrize(
    ("spell", "traits", "failed", "saved", "conditions"),
    [
        ("holy smite", "evil", 20, 10, ["blinded"]),
        ("holy smite", "evil,outsider", 40, 20, ["blinded"]),
        ("holy smite", "neutral", 10, 5, []),
        ("holy smite", "good", 0, 0, []),
        ("unholy blight", "humanoid", 20, 10, ["sickened"]),
        ("unholy blight", "evil", 0, 0, []),
        ("chaos hammer", "lawful,neutral", 20, 10, ["slow"]),
        ("chaos hammer", "evil", 10, 5, []),
        ('"order\'s wrath"', "chaotic,outsider", 40, 20, ["dazed"]),
        ('"order\'s wrath"', "lawful", 0, 0, []),
    ],
)
def test_an_aligned_blast_goes_by_alignment(spell, traits, failed, saved, conditions):
    table = table_of("pf1", f"add Gor hp=90 traits={traits}", f"add Pip hp=90 traits={traits}")
    land(table, f"cast Wyn {spell} Pip,Gor free rolled={'4,' * 15}20,1")
    assert (lost(table, "Gor"), lost(table, "Pip")) == (failed, saved)
    assert (effects(table, "Gor"), effects(table, "Pip")) == (conditions, [])


@pytest.mark.parametrize(("ward", "is_safe"), [("evil", True), ("chaos", True), ("law", False)])
@pytest.mark.parametrize(
    ("control", "condition"),
    [("attack vampire Ada dominate", "dominated"), ("cast succubus charm monster Ada", "charmed")],
)
def test_a_ward_keeps_out_the_control_of_its_alignment(ward, is_safe, control, condition):
    table = table_of("pf1", "add vampire", "add succubus", f"cast Wyn protection from {ward} Ada")
    land(table, f"{control} rolled=1")
    assert (condition not in effects(table, "Ada")) == is_safe


@pytest.mark.parametrize("spell", ["command", "suggestion", "shout", "sound burst"])
def test_silence_stops_what_must_be_heard(spell):
    table = table_of("pf1", "cast Wyn silence Ada free", "cond Ada doomed saves=-60")
    land(table, f"cast Wyn {spell} Ada free")
    assert (effects(table, "Ada"), lost(table, "Ada")) == (["silence", "doomed"], 0)


def test_death_ward_suspends_negative_levels():
    table = table_of("pf1", "cond Ada energy drained 2", "cast Wyn death ward Ada free")
    assert (table["Ada"].hp, table["Ada"].max_hp) == (90, 90)
    assert "= 17 " in table.run("save Ada fort 10 rolled=10")
    table.run("clear Ada death ward")
    assert (table["Ada"].hp, table["Ada"].max_hp) == (80, 80)
    assert "= 15 " in table.run("save Ada fort 10 rolled=10")


@pytest.mark.parametrize("veil", ["blur", "displacement", "invisible"])
def test_true_strike_ignores_concealment(veil):
    table = table_of("pf1", "add ogre", f"cond ogre {veil}", "action Wyn Staff hit=0 dmg=3")
    table.run("cast Wyn true strike", "attack Wyn ogre staff with=concealment rolled=5,1", "apply")
    assert lost(table, "Ogre") == 3


@pytest.mark.parametrize("rules", ["pf1", "bx"])
def test_a_blessing_reaches_only_allies(rules):
    table = table_of(rules, "add ogre", "cast Wyn bless all free")
    assert (effects(table, "Ada"), effects(table, "Ogre")) == (["bless"], [])


def test_bane_cancels_a_blessing_and_spares_its_casters_side():
    table = table_of("pf1", "add Gor hp=9 class=cleric level=3 wis=14", "cast Wyn bless Ada free")
    land(table, "cast Gor bane Ada,Wyn,Gor rolled=1,1,1")
    assert [effects(table, name) for name in ("Ada", "Wyn", "Gor")] == [[], ["bane"], []]


def test_the_fearless_cannot_die_of_a_phantasm():
    table = table_of("pf1", "add Pia pc hp=40 class=paladin level=5")
    land(table, "cast Wyn phantasmal killer Pia rolled=1,1")
    assert lost(table, "Pia") == 0


def test_daze_works_once_a_minute():
    table = table_of("pf1", "add ogre")
    dazed = []
    for wait in ("2r", "1m", "1r"):
        land(table, "cast Wyn daze ogre rolled=1")
        dazed.append("dazed" in effects(table, "Ogre"))
        table.run(f"pass {wait}")
    assert dazed == [True, False, True]


@pytest.mark.parametrize("spell", ["sanctuary", "hide from undead", "hide from animals"])
def test_an_attack_ends_a_ward_of_peace(spell):
    table = table_of("pf1", "add ogre", f"cast Wyn {spell} Ada free")
    assert effects(table, "Ada") == [spell]
    table.run("attack Ada ogre trip rolled=1")
    assert effects(table, "Ada") == []


@pytest.mark.parametrize(("foe", "dice"), [("vampire", "d8"), ("mummy", "d6")])
def test_searing_light_has_bigger_dice_for_those_that_light_harms(foe, dice):
    table = table_of("pf1", f"add {foe}")
    assert f"10{dice}" in table.run(f"cast Wyn searing light {foe} free rolled=19")


@pytest.mark.parametrize(("face", "conditions"), [(13, []), (14, ["prone"])])
def test_an_overrun_by_five_knocks_down(face, conditions):
    table = table_of("pf1", "add ogre")
    land(table, f"attack ogre Ada overrun rolled={face}")
    assert effects(table, "Ada") == conditions


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("pf1", "cast Wyn transformation free"),
        ("pf1", "cast Wyn rage Wyn"),
        ("pf1", "cast Wyn feeblemind Wyn rolled=1"),
        ("pf1", "cond Wyn fascinated"),
        ("bx", "cast Wyn feeblemind Wyn rolled=1"),
        ("bx", "cast Wyn polymorph self"),
        ("bx", "cast Wyn anti-magic shell"),
        ("bx", "attack bat Wyn swarm"),
        ("bx", "cond Wyn enthralled"),
    ],
)
def test_what_stops_casting(rules, cause):
    table = table_of(rules, "add bat")
    land(table, cause)
    assert effects(table, "Wyn")[0] in table.refused("cast Wyn shield")


def test_a_ghoul_is_said_not_to_paralyze_an_elf():
    table = table_of("bx", "add ghoul")
    assert "an elf is immune" in table.run("attack ghoul Ada claw rolled=19,1,1")


@pytest.mark.parametrize(
    ("calling", "is_reminded"),
    [("elf level=1", True), ("cleric level=2", True), ("cleric level=1", False)],
)
def test_a_wounded_caster_brings_a_reminder(calling, is_reminded):
    table = table_of("bx", f"add Bo pc hp=9 class={calling}")
    assert ("not yet cast is lost" in table.run("dmg Bo 2")) == is_reminded


@pytest.mark.parametrize(("face", "is_afraid"), [(5, True), (6, False)])
def test_remove_fear_adds_the_casters_level_to_the_save(face, is_afraid):
    table = table_of("bx", "cast Cora cause fear Ada rolled=1", "apply")
    table.run(f"cast Cora remove fear Ada rolled={face}")
    assert ("magical fear" in effects(table, "Ada")) == is_afraid


@pytest.mark.parametrize(
    ("wall", "way", "foe", "taken"),
    [
        ("fire", "cross", "frost giant", 6),
        ("ice", "break", "fire giant", 6),
        ("ice", "break", "ogre", 3),
    ],
)
def test_a_wall_does_double_to_its_opposite(wall, way, foe, taken):
    table = table_of("bx", f"add {foe}", f"cast Wyn wall of {wall}")
    land(table, f'attack Wyn "{foe}" {way} rolled=3')
    assert lost(table, foe) == taken


def test_an_anti_magic_shell_stops_a_spell_but_not_a_club():
    table = table_of("bx", "add ogre", "cast Wyn anti-magic shell")
    land(table, "cast Ada magic missile Wyn")
    land(table, "cast Cora hold person Wyn rolled=1")
    land(table, "attack ogre Wyn rolled=19,4")
    assert (effects(table, "Wyn"), lost(table, "Wyn")) == (["anti-magic shell"], 4)


def test_green_slime_cannot_be_missed_and_dies_of_a_cure():
    table = table_of("bx", "add green slime", 'action Ada Torch dmg="1 fire"')
    land(table, "attack Ada slime torch rolled=1")
    assert lost(table, "Green") == 1
    table.run("cast Cora cure disease slime")
    assert creature(table, "Green").dead
