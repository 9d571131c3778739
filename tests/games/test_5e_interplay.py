"""Fifth-edition spells, features and traits whose result hangs on the target, or on each other."""

import pytest

from tests.support.creatures import creature, effects, land, lost
from tests.support.table import Table

PARTY = (
    "place safe",
    "add Cora pc hp=99 ac=20 class=cleric level=17 wis=20",
    "add Wyn pc hp=99 ac=12 class=wizard level=17 int=20",
    "add Bo pc hp=99 ac=12 class=fighter level=5 str=10",
    'action Bo Spear hit=9 dmg="5 piercing"',
)
BOTH = pytest.mark.parametrize("rules", ["5e", "5e-2024"])


def table_of(rules, *more):
    table = Table(rules)
    table.run(*PARTY, *more)
    return table


@BOTH
@pytest.mark.parametrize(("foe", "scared"), [("pit fiend", False), ("adult red dragon", True)])
def test_protection_from_evil_stops_only_the_fear_of_its_kinds(rules, foe, scared):
    table = table_of(rules, f"add {foe}", "cast Cora protection from evil and good Bo")
    table.run(f'set "{foe}" dc=15')
    land(table, f'cast "{foe}" fear Bo rolled=1 free')
    assert ("frightened" in effects(table, "Bo")) == scared


@BOTH
@pytest.mark.parametrize("action", ["possession", "charm"])
def test_protection_from_evil_stops_a_ghost_and_a_vampire(rules, action):
    foe = "ghost" if action == "possession" else "vampire"
    table = table_of(rules, f"add {foe}", "cast Cora protection from evil and good Bo")
    land(table, f"attack {foe} Bo {action} rolled=1")
    assert effects(table, "Bo") == ["protection from evil and good"]


@BOTH
def test_calm_emotions_suspends_fear(rules):
    table = table_of(rules, "add ogre", "cond Bo frightened")
    assert "disadvantage" in land(table, "attack Bo ogre")
    land(table, "cast Cora calm emotions Bo rolled=1")
    assert "disadvantage" not in land(table, "attack Bo ogre")


@BOTH
def test_cover_is_no_help_against_sacred_flame(rules):
    table = table_of(rules)
    assert "cover" not in table.run("cast Cora sacred flame Bo with=cover")
    assert "cover" in table.run("cast Wyn fireball Bo with=cover")


@BOTH
@pytest.mark.parametrize("veil", ["invisible", "blur", "mirror image 3"])
def test_true_seeing_sees_through(rules, veil):
    table = table_of(rules, "add ogre", f"cond ogre {veil}", "cast Cora true seeing Bo")
    table.run("attack Bo ogre rolled=15", "apply")
    assert lost(table, "Ogre") == 5


def test_see_invisibility_takes_away_the_advantage():
    table = table_of("5e", "add ogre", "cond ogre invisible", "cast Wyn see invisibility")
    assert "advantage" not in table.run("attack ogre Wyn")
    assert "advantage" in table.run("attack ogre Bo")


def test_a_hunters_mark_adds_only_against_the_quarry():
    table = table_of("5e", "add ogre", "add troll", "cast Bo hunter's mark ogre")
    table.run("attack Bo ogre rolled=15,4", "apply", "attack Bo troll rolled=15", "apply")
    assert (lost(table, "Ogre"), lost(table, "Troll")) == (9, 5)
    table.run("attack Bo troll move the mark", "attack Bo troll rolled=15,4", "apply")
    assert lost(table, "Troll") == 14


@pytest.mark.parametrize(
    ("rules", "spell", "foe"),
    [
        ("5e", "sunbeam", "zombie"),
        ("5e", "sunburst", "gray ooze"),
        ("5e", "blight", "treant"),
        ("5e", "moonbeam", "mimic"),
        ("5e-2024", "shatter", "animated armor"),
    ],
)
def test_some_types_save_at_disadvantage(rules, spell, foe):
    table = table_of(rules, f"add {foe}", "add ogre")
    assert "disadvantage" in table.run(f'cast Wyn {spell} "{foe}" free')
    assert "disadvantage" not in table.run(f"cast Wyn {spell} ogre free")
    assert "disadvantage" not in table.run(f'cast Wyn fireball "{foe}"')


def test_in_2024_a_plant_fails_against_blight_and_the_undead_bear_the_sun():
    table = table_of("5e-2024", "add treant", "add zombie")
    table.run("cast Wyn blight treant rolled=" + ",".join("2" * 8), "apply")
    assert lost(table, "Treant") == 16
    assert "disadvantage" not in table.run("cast Wyn sunbeam zombie")


@pytest.mark.parametrize(
    ("rules", "spell", "spared", "taken"),
    [
        ("5e", "hold monster", "zombie", "ogre"),
        ("5e", "command", "skeleton", "ogre"),
        ("5e", "hideous laughter", "wolf", "ogre"),
        ("5e", "animal friendship", "ape", "wolf"),
        ("5e", "polymorph", "mimic", "ogre"),
        ("5e", "eyebite", "drow", "ogre"),
        ("5e", "web", "giant spider", "ogre"),
    ],
)
def test_a_spell_passes_over_those_that_it_cannot_take(rules, spell, spared, taken):
    table = table_of(rules, f"add {spared}", f"add {taken}")
    land(table, f"cast Wyn {spell} foes free rolled=1,1")
    assert (effects(table, spared.title()), bool(effects(table, taken.title()))) == ([], True)


def test_an_elf_does_not_sleep():
    table = table_of("5e-2024", 'add Lia pc hp=9 traits="fey ancestry"')
    land(table, "cast Wyn sleep Lia,Bo rolled=1,1")
    assert (effects(table, "Lia"), effects(table, "Bo")) == ([], ["drowsy"])


def test_holding_a_person_warns_of_an_ogre():
    assert "not meant for Ogre" in table_of("5e", "add ogre").run(
        "cast Wyn hold person ogre rolled=1"
    )


@BOTH
@pytest.mark.parametrize(("faces", "laughs"), [("1,20", False), ("1,1", True)])
def test_damage_gives_a_save_at_advantage_against_laughter(rules, faces, laughs):
    table = table_of(rules, "cast Wyn hideous laughter Bo rolled=1", "apply")
    table.run(f"dmg Bo 1 rolled={faces}")
    assert ("hideous laughter" in effects(table, "Bo")) == laughs
    assert "stung" not in effects(table, "Bo")


def test_a_holy_aura_blinds_the_undead_while_it_lasts():
    table = table_of("5e", "add skeleton", "cast Cora holy aura Bo")
    table.run("attack skeleton Bo shortsword rolled=19,19,1", "apply rolled=1")
    assert effects(table, "Skeleton") == ["blinded"]
    table.run("clear Cora concentrating")
    assert effects(table, "Skeleton") == []


def test_sleet_breaks_concentration():
    table = table_of("5e", "cast Cora bless Bo", "cast Wyn sleet storm Cora rolled=20")
    table.run("apply rolled=1")
    assert effects(table, "Bo") == []


def test_dispel_magic_fells_animated_armor():
    table = table_of("5e", "add animated armor", "cast Wyn dispel magic armor rolled=1")
    assert effects(table, "Animated") == ["unconscious"]


@pytest.mark.parametrize(
    ("rules", "foe", "command"),
    [
        ("5e", "ogre", "cast Wyn maze Bo"),
        ("5e-2024", "ogre", "cast Wyn maze Bo"),
        ("5e-2024", "adult gold dragon", "attack dragon Bo banish rolled=1,1,1,1"),
    ],
)
def test_one_who_is_off_the_field_takes_no_damage(rules, foe, command):
    table = table_of(rules, f"add {foe}", command, "apply")
    before = lost(table, "Bo")
    land(table, "cast Cora flame strike Bo")
    assert lost(table, "Bo") == before


@BOTH
def test_one_who_has_blinked_takes_no_damage(rules):
    table = table_of(rules, "add ogre", "cast Wyn blink", "init Wyn 99", "fight")
    table.run(f"next rolled={20 if rules == '5e' else 6}")
    land(table, "cast Cora flame strike Wyn")
    assert lost(table, "Wyn") == 0


@pytest.mark.parametrize(
    ("rules", "command"),
    [
        ("5e", "cast Wyn gaseous form Cora"),
        ("5e-2024", "cast Wyn gaseous form Cora"),
        ("5e-2024", "cast Wyn befuddlement Cora rolled=" + ",".join("1" * 11)),
        ("5e-2024", "attack stalker Cora vortex rolled=1,1,1"),
    ],
)
def test_what_stops_a_casting(rules, command):
    table = table_of(rules, "add invisible stalker")
    land(table, command)
    assert "Cora" in table.refused("cast Cora cure wounds Bo")


@pytest.mark.parametrize(
    ("rules", "harm", "cure"),
    [
        ("5e", "cond Bo feeblemind", "greater restoration"),
        ("5e", "cond Bo werewolf curse", "greater restoration"),
        ("5e", "cond Bo mummy rot", "greater restoration"),
        ("5e", "cast Wyn geas Bo rolled=1", "remove curse"),
        ("5e", "cast Wyn geas Bo rolled=1", "greater restoration"),
        ("5e", "cast Wyn dominate person Bo rolled=1", "greater restoration"),
        ("5e", "cast Cora contagion Bo rolled=15", "lesser restoration"),
        ("5e", "cast Cora contagion Bo rolled=15", "heal"),
        ("5e", "cast Cora harm Bo rolled=" + ",".join("1" * 15), "heal"),
        ("5e-2024", "cond Bo lycanthropy", "greater restoration"),
        ("5e-2024", "cast Wyn befuddlement Bo rolled=" + ",".join("1" * 11), "greater restoration"),
        ("5e-2024", "attack shadow Bo rolled=15,1,2", "greater restoration"),
        ("5e-2024", "cast Wyn geas Bo rolled=1", "remove curse"),
        ("5e-2024", "attack lamia Bo corrupting rolled=1,1,1,1", "remove curse"),
    ],
)
def test_a_cure_ends_what_it_should(rules, harm, cure):
    table = table_of(rules, "add shadow", "add lamia")
    land(table, harm)
    assert effects(table, "Bo")
    table.run(f"cast Cora {cure} Bo free")
    assert effects(table, "Bo") == []


def test_an_angels_touch_lifts_a_curse():
    table = table_of("5e", "add deva", "cond Bo mummy rot", "attack deva Bo healing touch")
    assert effects(table, "Bo") == []


def test_a_restoring_touch_ends_one_condition_for_five_points():
    table = table_of("5e-2024", "add Pia pc hp=99 class=paladin level=14")
    table.run("cond Bo stunned", "cond Bo deafened", "attack Pia Bo restoring touch")
    assert effects(table, "Bo") == ["deafened"]
    assert creature(table, "Pia").feature("Lay on Hands").left == 65


@pytest.mark.parametrize(("level", "dealt"), [(5, 0), (6, 8)])
def test_a_flurry_is_magic_from_level_six(level, dealt):
    table = table_of("5e", f"add Mo pc hp=40 class=monk level={level} dex=16", "add werewolf")
    land(table, "attack Mo werewolf flurry rolled=15,1,15,1")
    assert lost(table, "Werewolf") == dealt


@pytest.mark.parametrize(("level", "surprised"), [(6, True), (7, False)])
def test_a_feral_rage_ends_surprise(level, surprised):
    table = table_of("5e", f"add Grok pc hp=70 class=barbarian level={level}")
    table.run("cond Grok surprised", "use Grok rage force")
    assert ("surprised" in effects(table, "Grok")) == surprised


@pytest.mark.parametrize(
    ("level", "faces", "dealt"), [(1, "8", 11), (11, "12", 15), (17, "6,6", 15)]
)
def test_a_shillelagh_grows_with_its_caster(level, faces, dealt):
    table = table_of("5e-2024", f"add Dru pc hp=9 class=druid level={level} wis=16", "add ogre")
    table.run("cast Dru shillelagh", f"attack Dru ogre shillelagh rolled=15,{faces}", "apply")
    assert lost(table, "Ogre") == dealt


def test_a_hex_hinders_the_checks_that_are_named():
    table = table_of("5e-2024", "cast Wyn hex Bo")
    assert "disadvantage" in table.run("skill Bo athletics with=hexed")
    assert "disadvantage" not in table.run("skill Bo stealth")


@BOTH
def test_magic_missile_fails_on_the_tarrasque(rules):
    table = table_of(rules, "add tarrasque")
    land(table, "cast Wyn magic missile tarrasque")
    land(table, "cast Cora guiding bolt tarrasque rolled=20")
    assert lost(table, "Tarrasque") == 0


def test_a_blessed_spear_wounds_a_rakshasa_twice_over():
    table = table_of("5e-2024", "add rakshasa", "attack Bo rakshasa rolled=15", "apply")
    table.run("cast Cora bless Bo", "attack Bo rakshasa rolled=15,1", "apply")
    assert lost(table, "Rakshasa") == 5 + 10


@pytest.mark.parametrize(
    ("rules", "reaction", "through"),
    [
        ("5e", "rock catching rolled=20", 0),
        ("5e", "rock catching rolled=1", 20),
        ("5e-2024", "deflect missile rolled=4", 10),
    ],
)
def test_a_stone_giant_stops_a_missile(rules, reaction, through):
    table = table_of(rules, "add stone giant", "action Bo Rock hit=9 dmg=20 ranged")
    table.run("attack Bo giant rock rolled=15", f"use giant {reaction}", "apply")
    assert lost(table, "Stone Giant") == through


def test_a_cloakers_double_takes_a_hit():
    table = table_of("5e", "add cloaker", "use cloaker phantasms", "attack Bo cloaker rolled=15,75")
    assert (creature(table, "Cloaker").effect("phantasms").count, table.state.pending) == (2, ())


def test_a_shadow_kills_at_no_strength():
    table = table_of("5e", "add shadow", "add Pip pc hp=40 ac=10 str=3")
    table.run("attack shadow Pip rolled=15,1,1,3", "apply")
    assert creature(table, "Pip").dead


@BOTH
def test_lycanthropy_takes_only_humanoids(rules):
    table = table_of(rules, "add werewolf", "add ogre")
    for name in ("ogre", "Bo"):
        land(table, f"attack werewolf {name} bite rolled=15,1,1" + ",1" * (rules != "5e"))
    assert (effects(table, "Ogre"), len(effects(table, "Bo"))) == ([], 1)


def test_a_vrocks_screech_spares_demons():
    table = table_of("5e", "add vrock", "add dretch")
    land(table, "attack vrock dretch,Bo screech rolled=1,1")
    assert (effects(table, "Dretch"), effects(table, "Bo")) == ([], ["stunned"])


def test_sunlight_burns_a_vampire_each_turn():
    table = table_of("5e-2024", "add vampire spawn", "use spawn in sunlight", "init spawn 99")
    table.run("fight")
    assert lost(table, "Vampire") == 20


@BOTH
def test_protection_from_evil_stops_a_fiends_domination(rules):
    table = table_of(rules, "add imp", "set imp dc=15")
    table.run("cast Cora protection from evil and good Bo")
    table.run("cast imp dominate person Bo free rolled=1", "apply")
    assert effects(table, "Bo") == ["protection from evil and good"]
