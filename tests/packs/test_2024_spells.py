"""The 2024 spells that are hardest to write as data give the book's figures."""

import pytest

from tests.support.table import Table
from tracker.content.library import built_in


@pytest.fixture
def table():
    """Wiz is up, with DC 18 and +10 to hit. Oaf is next, and then Bo."""
    table = Table("5e-2024")
    table.run(
        "add Wiz pc class=wizard level=17 int=18 hp=100 ac=12",
        "add Oaf hp=200 ac=10",
        "add Bo pc hp=60 ac=10",
        "fight rolled=20,15,10",
    )
    return table


def faces(*runs):
    """From pairs of a count and a face."""
    return "rolled=" + ",".join(str(face) for count, face in runs for _ in range(count))


def effects(table, name):
    return sorted(effect["name"] for effect in table[name].conditions)


def a_round(table, at_oafs_end):
    table.run("next force", f"next force {at_oafs_end}", "next force")


def test_every_spell_has_a_school_classes_and_components():
    blocks = built_in.index("5e-2024", "spells").entries.values()
    assert len(blocks) == 339
    for key in (b'"school"', b'"classes"', b'"components"', b'"range"'):
        assert all(key in bytes(block) for block in blocks)


@pytest.mark.parametrize(
    ("spell", "slot", "damage"),
    [
        ("circle of death", 8, 12),
        ("disintegrate", 7, 13 + 40),
        ("flame strike", 6, 6 + 6),
        ("ice storm", 5, 3 + 4),
        ("wall of ice", 7, 12),
    ],
)
def test_damage_grows_with_the_slot(table, spell, slot, damage):
    ones = faces((damage % 40 + 1, 1))
    table.run(f'cast Wiz "{spell}" Oaf level={slot} {ones}', "apply")
    assert table["Oaf"].hp == 200 - damage


def test_cure_wounds_has_two_dice_a_slot(table):
    table.run("dmg Bo 50", f'cast Wiz "cure wounds" Bo level=2 {faces((4, 5))}')
    assert table["Bo"].hp == 10 + 20 + 4


def test_acid_arrow_burns_once_more_after_a_hit_only(table):
    table.run(f'cast Wiz "acid arrow" Oaf {faces((1, 1), (4, 3))}', "apply")
    assert (table["Oaf"].hp, effects(table, "Oaf")) == (194, [])
    table.run(f'cast Wiz "acid arrow" Oaf {faces((1, 15), (4, 3))}', "apply")
    a_round(table, "rolled=4,4")
    assert (table["Oaf"].hp, effects(table, "Oaf")) == (174, [])


def test_sleep_takes_two_failures_and_damage_ends_it(table):
    table.run("cast Wiz sleep Oaf rolled=1", "apply")
    assert effects(table, "Oaf") == ["drowsy"]
    a_round(table, "rolled=1")
    assert effects(table, "Oaf") == ["asleep", "drowsy"]
    table.run("dmg Oaf 1")
    assert effects(table, "Oaf") == effects(table, "Wiz") == []


@pytest.mark.parametrize(("saves", "left"), [((1, 20, 1, 1), ["petrified"]), ((20, 1, 20, 20), [])])
def test_flesh_to_stone_is_settled_by_three_of_a_kind(table, saves, left):
    table.run('cast Wiz "flesh to stone" Oaf rolled=1', "apply")
    for face in saves:
        assert "turning to stone" in effects(table, "Oaf")
        a_round(table, f"rolled={face}")
    assert effects(table, "Oaf") == left


@pytest.mark.parametrize("spell", ["hex", "hunter's mark"])
def test_a_mark_adds_a_die_against_its_target_alone(table, spell):
    table.run(f'cast Wiz "{spell}" Oaf')
    table.run(f'cast Wiz "fire bolt" Oaf {faces((1, 15), (5, 2))}', "apply")
    table.run(f'cast Wiz "fire bolt" Bo {faces((1, 15), (4, 2))}', "apply")
    assert (table["Oaf"].hp, table["Bo"].hp) == (190, 52)


def test_harm_lowers_the_maximum_but_not_below_one(table):
    table.run(f"cast Wiz harm Bo {faces((14, 6), (1, 1))}", "apply")
    assert (table["Bo"].hp, table["Bo"].max_hp) == (0, 1)


def test_power_word_kill_hurts_the_strong_and_kills_the_rest(table):
    table.run('cast Wiz "power word kill" Oaf', f"apply {faces((12, 10))}")
    assert table["Oaf"].hp == 80
    table.run('cast Wiz "power word kill" Oaf free', "apply")
    assert table["Oaf"].status == "dead"


def test_death_ward_stops_power_word_kill_once(table):
    table.run('cast Wiz "death ward" Bo', 'cast Wiz "power word kill" Bo', "apply")
    assert table["Bo"].status != "dead"
    assert effects(table, "Bo") == []


def test_divine_word_goes_by_hit_points(table):
    table.run("dmg Bo 25", 'cast Wiz "divine word" Oaf,Bo rolled=1,1', "apply")
    assert (effects(table, "Oaf"), effects(table, "Bo")) == ([], ["blinded", "deafened"])


def test_divine_smite_has_a_die_more_for_the_undead(table):
    table.run("add zombie hp=30")
    table.run('cast Wiz "divine smite" Zombie rolled=2,2', "apply rolled=5")
    table.run('cast Wiz "divine smite" Oaf rolled=2,2', "apply")
    assert (table["Zombie"].hp, table["Oaf"].hp) == (21, 196)


def test_the_dominated_save_again_when_hurt(table):
    table.run('cast Wiz "dominate person" Oaf rolled=1', "apply", "dmg Oaf 1 rolled=17")
    assert effects(table, "Oaf") == ["dominated"]
    table.run("dmg Oaf 1 rolled=18")
    assert effects(table, "Oaf") == []


def test_vampiric_touch_heals_half(table):
    table.run("dmg Wiz 50", f'cast Wiz "vampiric touch" Oaf {faces((1, 15), (3, 5))}', "apply")
    assert (table["Oaf"].hp, table["Wiz"].hp) == (185, 57)


def test_the_raised_recover_a_point_with_each_long_rest(table):
    table.run("dmg Bo 200", 'cast Wiz "raise dead" Bo')
    assert table["Bo"].hp == 1
    assert "= 6 against" in table.run("save Bo wis 10 rolled=10")
    table.run("end force", "place safe", "rest long")
    assert "= 7 against" in table.run("save Bo wis 10 rolled=10")


def test_holy_aura_blinds_the_undead_that_hit(table):
    table.run("add zombie", 'cast Wiz "holy aura" Bo')
    table.run("attack Zombie Bo rolled=19,19,1", "apply rolled=1")
    assert effects(table, "Zombie") == ["blinded"]


def test_see_invisibility_takes_away_the_disadvantage(table):
    table.run("cond Oaf invisible", 'cast Wiz "see invisibility"')
    table.run(f'cast Wiz "fire bolt" Oaf {faces((1, 15), (4, 1))}', "apply")
    assert table["Oaf"].hp == 196


def test_guiding_bolt_helps_one_attack(table):
    table.run('cast Wiz "guiding bolt" Oaf rolled=15,1,1,1,1', "apply")
    table.run(f'cast Wiz "fire bolt" Oaf {faces((1, 1), (1, 15), (4, 1))}', "apply")
    assert (table["Oaf"].hp, effects(table, "Oaf")) == (192, [])


@pytest.mark.parametrize("spell", ["invisibility", "sanctuary"])
def test_an_attack_ends_what_hides_or_wards_its_maker(table, spell):
    table.run(f"cast Wiz {spell} Bo", "action Bo club hit=2 dmg=d4")
    assert len(effects(table, "Bo")) == 1
    table.run("attack Bo Oaf club")
    assert effects(table, "Bo") == []


def test_the_cold_fire_shield_resists_fire_and_chills(table):
    table.run('cast Wiz "fire shield" type=cold', "dmg Wiz 10 fire", "set Oaf resist=cold")
    table.run("action Oaf club hit=2 dmg=1", "attack Oaf Wiz club rolled=15", "apply rolled=4,4")
    assert (table["Wiz"].hp, table["Oaf"].hp) == (94, 196)
