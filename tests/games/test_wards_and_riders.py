"""Spells and features that change what another roll does: a hit, a cure, a drain or a casting."""

import pytest

from tests.support.creatures import creature, effects, lost
from tests.support.table import Table
from tracker.rules.creatures import held

PARTY = (
    "place safe",
    "add Cora pc hp=99 ac=20 class=cleric level=12 con=16 wis=20",
    "add Wyn pc hp=74 ac=12 class=wizard level=12 int=20 dex=14",
    "add ogre",
)
MONK = "add Mo pc hp=94 ac=19 class=monk level=13 dex=20 wis=18"
BARBARIAN = "add Amiri pc hp=115 ac=21 class=barbarian level=11 str=22 con=16"
FIFTH = pytest.mark.parametrize("rules", ["5e", "5e-2024"])


def table_of(rules, *more):
    table = Table(rules)
    table.run(*(line.replace("wizard", "magic-user") if rules == "bx" else line for line in PARTY))
    table.run(*more)
    return table


def test_a_called_total_is_one_hit_with_nothing_added():
    table = table_of("pf1", BARBARIAN, 'action Amiri Sword hit=19/14/9 dmg="2d6+11 slashing"')
    table.run("use Amiri rage", "attack Amiri ogre total=20", "apply")
    assert lost(table, "Ogre") == 20


@pytest.mark.parametrize(("rules", "further"), [("pf1", (12, 7)), ("5e", (10, 10))])
def test_further_attacks_fall_by_five_only_in_pathfinder(rules, further):
    table = table_of(rules, BARBARIAN, "action Amiri Axe dmg=1d12 attacks=3")
    assert creature(table, "Amiri").actions[0].further == further


@pytest.mark.parametrize(("grip", "calm", "raging"), [("", 6, 9), ("two-handed", 9, 13)])
def test_two_hands_add_half_as_much_strength_again(grip, calm, raging):
    table = table_of("pf1", BARBARIAN, f"action Amiri Axe dmg=1d12 {grip}")
    table.run("attack Amiri ogre rolled=10,1", "apply")
    assert lost(table, "Ogre") == 1 + calm
    table.run("heal ogre 99", "use Amiri rage", "attack Amiri ogre rolled=10,1", "apply")
    assert lost(table, "Ogre") == 1 + raging


@pytest.mark.parametrize(("damage", "news"), [(135, "Dead."), (120, "Dying.")])
def test_the_end_of_a_rage_says_what_it_did(damage, news):
    table = table_of("pf1", BARBARIAN, "use Amiri rage", f"dmg Amiri {damage}")
    told = table.run("clear Amiri rage")
    assert "rage ends" in told
    assert news in told


def test_only_the_best_damage_reduction_is_listed():
    table = table_of("pf1", BARBARIAN)
    resists = held.defences(table.state.rules, creature(table, "Amiri")).resist
    assert [defence.amount for defence in resists] == [2]


def test_death_ward_stops_a_shadow():
    table = table_of("pf1", "add greater shadow", "cast Cora death ward")
    table.run("attack shadow Cora rolled=15")
    assert "ability damage" not in effects(table, "Cora")
    assert not table.state.pending


@pytest.mark.parametrize(("foe", "ac"), [("greater shadow", 20), ("will-o'-wisp", 12)])
def test_armour_of_force_counts_against_only_an_incorporeal_touch(foe, ac):
    table = table_of("pf1", f'add "{foe}"', "cast Wyn mage armor", "cast Wyn shield")
    assert f"touch AC {ac}" in table.run(f'attack "{foe}" Wyn rolled=2')


def test_no_grapple_succeeds_against_freedom_of_movement():
    table = table_of("pf1", "add shambling mound", "cast Cora freedom of movement")
    table.run("attack sham Cora grab rolled=19")
    assert not table.state.pending


def test_prayer_helps_only_allies():
    table = table_of("pf1", "cast Cora prayer all")
    assert ("prayer" in effects(table, "Wyn"), effects(table, "Ogre")) == (True, [])


@pytest.mark.parametrize(("rules", "spell"), [("5e", "wall of force"), ("bx", "phantasmal force")])
def test_force_in_a_spells_name_overrides_nothing(rules, spell):
    table = table_of(rules)
    assert spell in table.run(f"lookup {spell}").lower()
    table.run("cond Wyn paralyzed")
    assert "paralyzed" in table.refused(f"cast Wyn {spell}")
    assert spell in table.run(f"cast Wyn {spell} force").lower()


def test_prayer_of_healing_is_a_short_rest_for_each():
    table = table_of("5e-2024", MONK, "use Mo focus 5", "dmg Mo,Wyn 40")
    table.run("cast Cora prayer of healing Mo,Wyn total=5", "spend Mo 1 rolled=3")
    table.run("spend Wyn 1 rolled=2")
    assert (lost(table, "Mo"), lost(table, "Wyn")) == (32, 33)
    assert creature(table, "Mo").feature("Focus Points").left == 13


@pytest.mark.parametrize(("rules", "strikes"), [("5e", 2), ("5e-2024", 3)])
def test_a_flurry_rolls_its_strikes(rules, strikes):
    table = table_of(rules, MONK)
    told = table.run(f"attack Mo ogre flurry rolled={','.join(['10,2'] * strikes)}", "apply")
    assert "10+10 = 20" in told
    assert lost(table, "Ogre") == 7 * strikes


@pytest.mark.parametrize(("faces", "through"), [("4,4", 0), ("8,8", 1)])
def test_deflecting_takes_its_roll_off_the_hit(faces, through):
    table = table_of("5e-2024", MONK, f"attack ogre Mo greatclub rolled=19,{faces}")
    table.run("use Mo deflect rolled=1", "apply")
    assert lost(table, "Mo") == through


@pytest.mark.parametrize(("face", "dice"), [(20, 4), (15, 2)])
@pytest.mark.parametrize(
    ("rules", "smite"),
    [("5e", 'attack Pia ogre "Divine Smite"'), ("5e-2024", "cast Pia divine smite ogre")],
)
def test_a_critical_hit_doubles_a_smite(rules, smite, face, dice):
    table = table_of(rules, "add Pia pc hp=99 class=paladin level=9 cha=18")
    table.run("action Pia Sword hit=9 dmg=5", f"attack Pia ogre sword rolled={face}")
    table.run(f"{smite} rolled={','.join('3' * dice)}", "apply", "apply")
    assert lost(table, "Ogre") == 5 + 3 * dice
    table.run("heal ogre 99", f"{smite} with=critical rolled=3,3,3,3", "apply")
    assert lost(table, "Ogre") == 12


@pytest.mark.parametrize("cure", ["remove curse", "greater restoration"])
def test_mummy_rot_stops_healing_until_it_is_lifted(cure):
    table = table_of("5e-2024", "dmg Wyn 30", "cond Wyn mummy rot")
    assert "mummy rot stops it" in table.run("heal Wyn 10")
    table.run(f"cast Cora {cure} Wyn", "heal Wyn 10")
    assert lost(table, "Wyn") == 20


def test_aura_of_life_keeps_the_maximum():
    table = table_of("5e-2024", "add wraith", "cast Cora aura of life party")
    table.run("attack wraith Wyn rolled=19,4,4,4,4", "apply")
    assert (creature(table, "Wyn").max_hp, lost(table, "Wyn")) == (74, 9)


@pytest.mark.parametrize(("rules", "healed"), [("5e", 13), ("5e-2024", 21)])
def test_beacon_of_hope_makes_a_cure_heal_its_most(rules, healed):
    table = table_of(rules, "dmg Wyn 50", "cast Cora beacon of hope party")
    table.run("cast Cora cure wounds Wyn")
    assert lost(table, "Wyn") == 50 - healed


@FIFTH
def test_freedom_of_movement_stops_a_spell_but_not_a_ghoul(rules):
    table = table_of(rules, "add ghoul", "cast Cora freedom of movement Wyn")
    assert "cannot be paralyzed" in table.run("cast Cora hold person Wyn rolled=1")
    table.run("apply")
    assert "paralyzed" not in effects(table, "Wyn")
    table.run("attack ghoul Wyn claw rolled=19,1,1,1", "apply")
    assert "paralyzed" in effects(table, "Wyn")


@FIFTH
def test_a_banished_creature_takes_no_damage(rules):
    table = table_of(rules, "cast Cora banishment ogre rolled=1", "apply")
    table.run("cast Wyn fireball ogre", "apply")
    assert lost(table, "Ogre") == 0


@pytest.mark.parametrize(("rules", "ends_it"), [("5e", "unconscious"), ("5e-2024", "stunned")])
def test_a_wild_shape_casts_nothing_before_level_18(rules, ends_it):
    table = table_of(rules, "add Dru pc hp=80 class=druid level=11 wis=20", "form Dru wolf")
    assert "Wolf form" in table.refused("cast Dru cure wounds Wyn")
    table.run(f"cond Dru {ends_it}")
    assert creature(table, "Dru").true_form is None
    table.run("add Old pc hp=80 class=druid level=18 wis=20", "form Old wolf")
    assert "Cure Wounds" in table.run("cast Old cure wounds Wyn")


def test_self_restoration_ends_one_condition_a_turn():
    table = table_of("5e-2024", MONK, "cond Mo poisoned", "cond Mo frightened", "init Mo 99")
    table.run("fight", "next")
    assert effects(table, "Mo") == ["poisoned"]


@pytest.mark.parametrize("rules", ["5e", "5e-2024", "pf1", "bx"])
def test_silence_stops_a_spoken_spell(rules):
    table = table_of(rules, "cast Cora silence Wyn")
    assert "silence" in table.refused("cast Wyn magic missile ogre")


def test_silence_does_not_stop_a_spell_without_words():
    table = table_of("5e", "cast Cora silence Wyn")
    assert "Hypnotic Pattern" in table.run("cast Wyn hypnotic pattern ogre")


@pytest.mark.parametrize(("length", "left"), [("2d", 1), ("3h", 0)])
@pytest.mark.parametrize("rules", ["bx", "pf1"])
def test_days_in_bed_bring_spells_back(rules, length, left):
    table = table_of(rules, "cast Cora cure light wounds Wyn", f"rest {length}")
    slot = creature(table, "Cora").feature("Slot 1")
    assert slot.left == slot.max - 1 + left


@pytest.mark.parametrize(
    ("foe", "level", "xp", "hp"),
    [("spectre", 5, 17_000, 27), ("wraith", 6, 35_000, 33), ("wight", 6, 52_500, 34)],
)
def test_a_drain_keeps_wounds_and_leaves_the_xp_that_its_entry_gives(foe, level, xp, hp):
    table = table_of("bx", "add Bo pc hp=44 ac=1 class=dwarf level=7 xp=72000", f"add {foe}")
    table.run("dmg Bo 4", f"attack {foe} Bo rolled=19,1", "apply")
    bo = creature(table, "Bo")
    assert (bo.stats.level, bo.stats.xp, bo.hp) == (level, xp, hp)


def test_a_back_stab_shows_its_whole_damage_before_it_lands():
    table = table_of("bx", "add Tam pc hp=20 class=thief level=8", "action Tam Dagger dmg=1d4")
    assert "6 to Ogre" in table.run("attack Tam ogre with=back-stab rolled=15,3")
    table.run("apply")
    assert lost(table, "Ogre") == 6


def test_holding_a_person_warns_of_a_dragon():
    table = table_of("bx", "add red dragon")
    assert "not meant for Red Dragon" in table.run("cast Wyn hold person red rolled=2")


def test_averted_eyes_are_safe_from_a_gaze():
    table = table_of("bx", "add basilisk", "cond Wyn averting eyes")
    table.run("attack basilisk Wyn,Cora gaze rolled=2,2", "apply")
    assert ["petrified" in effects(table, name) for name in ("Wyn", "Cora")] == [False, True]


def test_a_stench_wears_off():
    table = table_of("bx", "add troglodyte", "attack troglodyte Wyn stench rolled=2", "apply")
    assert effects(table, "Wyn") == ["nauseated"]
    table.run("pass 1t")
    assert effects(table, "Wyn") == []


def test_morale_takes_a_modifier():
    table = table_of("bx")
    assert "hold" in table.run("morale ogre rolled=5,5")
    assert "hold" not in table.run("morale ogre -1 rolled=5,5")


def test_a_lairs_treasure_is_for_all_of_a_kind():
    table = table_of("bx", "add troglodyte x2")
    assert "type A" in table.run("treasure of troglodyte lair").replace("Type", "type")


@pytest.mark.parametrize("rules", ["5e", "5e-2024", "pf1", "bx"])
def test_a_statue_eats_nothing(rules):
    table = table_of(rules, "supply rations 10", "cond Wyn petrified", "pass 1d")
    assert table.state.supplies["rations"] == 9


def test_a_counter_ends_with_the_effect_that_it_is_part_of(tmp_path):
    path = tmp_path / "rot.toml"
    path.write_text(
        'base = "5e"\n[effects.spores]\ncounter = true\n[effects.mould]\n'
        'triggers = [{ on = "given", do = [{ give = "spores", part-of = "mould" }] }]\n'
    )
    table = table_of(str(path), "cond Wyn mould from=ogre")
    assert effects(table, "Wyn") == ["mould", "spores"]
    table.run("clear Wyn mould")
    assert effects(table, "Wyn") == []


@pytest.mark.parametrize("rules", ["bx", "pf1", "body-luck", "bruises-wounds"])
def test_only_each_whole_day_in_bed_brings_spells_back(rules):
    table = Table(rules)
    table.run("place safe", "add Ann pc hp=16 class=cleric level=4", "use Ann slot 1", "rest 1d")
    slot = creature(table, "Ann").feature("Slot 1")
    assert slot.left == slot.max
    table.run("use Ann slot 1", "rest 10m")
    assert creature(table, "Ann").feature("Slot 1").left == slot.max - 1


def test_a_drain_heals_no_body():
    table = Table("body-luck")
    table.run("add Ann pc class=fighter level=4 hp=24 body=6", "set Ann body-left=2", "add wight")
    table.run("attack wight Ann rolled=19", "apply")
    assert [(pool.hp, pool.max) for pool in creature(table, "Ann").pools] == [(14, 14), (2, 6)]


def test_a_shape_that_is_no_wild_shape_can_cast():
    table = table_of("5e", "form Wyn planetar", "cast Wyn shield")
    assert "shield" in effects(table, "Wyn")


def test_a_critical_hit_doubles_one_smite():
    table = table_of("5e", "add Pia pc hp=99 class=paladin level=5")
    table.run("action Pia Sword hit=9 dmg=5 attacks=2", "attack Pia ogre sword rolled=20,15")
    table.run("attack Pia ogre divine smite rolled=1,1,1,1", "apply")
    table.run("attack Pia ogre divine smite rolled=1,1,1,1", "apply")
    assert lost(table, "Ogre") == 4 + 2


def test_a_called_smite_still_doubles_its_die_against_the_undead():
    table = table_of("5e", "add Pia pc hp=99 class=paladin level=5", "add wight")
    table.run("attack Pia wight divine smite with=critical total=10", "apply rolled=3,4")
    assert lost(table, "Wight") == 17


def test_several_totals_are_one_hit_each_for_one_cost():
    table = table_of("5e", MONK, "attack Mo ogre flurry total=4,5", "apply")
    assert (lost(table, "Ogre"), creature(table, "Mo").feature("Ki").left) == (9, 12)
    table.run("cast Wyn magic missile ogre,Cora total=2,3,5", "apply")
    assert (lost(table, "Ogre"), lost(table, "Cora")) == (16, 3)


@pytest.mark.parametrize(("rules", "damage"), [("5e", 5), ("pf1", 1)])
def test_a_change_of_dex_moves_a_bows_damage_only_in_5e(rules, damage):
    table = table_of(rules, "action Wyn Bow dmg=1d8 ranged", "cond Wyn grace dex=+4")
    table.run("attack Wyn ogre bow rolled=18,1", "apply")
    assert lost(table, "Ogre") == damage


@pytest.mark.parametrize(
    ("rules", "spell", "move"),
    [("5e", "hunter's mark", "move the mark"), ("5e-2024", "hex", "move hex")],
)
def test_a_mark_that_is_moved_leaves_its_first_bearer(rules, spell, move):
    table = table_of(rules, "add troll", "action Wyn Bow hit=9 dmg=1 ranged")
    table.run(f"cast Wyn {spell} ogre", f"attack Wyn troll {move}")
    table.run("attack Wyn ogre bow rolled=15", "apply", "attack Wyn troll bow rolled=15,4", "apply")
    assert (lost(table, "Ogre"), lost(table, "Troll")) == (1, 5)
