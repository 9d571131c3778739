"""The hardest of the 5e spells, played for the figures that the book gives."""

import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    """Wiz has DC 18, +10 to hit and a modifier of 4. The others save at +0."""
    table = Table("5e")
    table.run(
        "place safe",
        "add Wiz pc hp=90 ac=12 class=wizard level=17 int=18 init=20",
        "add Foe hp=200 ac=10 init=10",
        "add Pal pc hp=30 ac=10 init=5",
        "fight",
    )
    return table


def effects(table, name):
    (creature,) = (one for one in table.state.creatures.values() if one.name == name)
    return {effect.name: effect for effect in creature.effects}


def land(table, spell, *faces):
    rolled = f" rolled={','.join(map(str, faces))}" if faces else ""
    table.run(f"cast Wiz {spell}{rolled}", "apply")


def foe_ends_turns(table, *saves):
    for face in saves:
        table.run("next", f"next rolled={face}", "next")


def test_acid_arrow_burns_once_more_and_both_parts_scale(table):
    land(table, "acid arrow Foe level=3", 15, *[2] * 5)
    assert table["Foe"].hp == 190
    foe_ends_turns(table, "4,4,4")
    assert (table["Foe"].hp, effects(table, "Foe")) == (178, {})


def test_acid_arrow_only_splashes_on_a_miss(table):
    land(table, "acid arrow Foe", 1, *[3] * 4)
    assert (table["Foe"].hp, effects(table, "Foe")) == (194, {})


@pytest.mark.parametrize(
    ("who", "save", "left"),
    [("Foe", 1, (159, 159)), ("Foe", 20, (180, 200)), ("Pal", 20, (10, 30))],
)
def test_harm_drains_only_on_a_failure(table, who, save, left):
    land(table, f"harm {who} total=41", save)
    assert (table[who].hp, table[who].max_hp) == left


def test_harm_never_takes_the_last_hit_point(table):
    land(table, "harm Pal total=84", 1)
    assert (table["Pal"].hp, table["Pal"].status) == (1, "up")
    table.run("dmg Pal 1")
    assert table["Pal"].hp == 0


@pytest.mark.parametrize(
    ("saves", "left"), [((1, 20, 1, 20, 1), {"petrified"}), ((20, 1, 20, 1, 20), set())]
)
def test_flesh_to_stone_waits_for_three_of_a_kind(table, saves, left):
    land(table, "flesh to stone Foe", 1)
    foe_ends_turns(table, *saves[:-1])
    assert "restrained" in effects(table, "Foe")
    foe_ends_turns(table, saves[-1])
    assert set(effects(table, "Foe")) == left


def test_disintegrate_kills_where_other_damage_leaves_dying(table):
    land(table, "disintegrate Pal total=31", 1)
    assert table["Pal"].status == "dead"


def test_power_word_kill_stops_at_100_hp_and_at_a_death_ward(table):
    table.run("dmg Foe 99", "cast Wiz power word kill Foe free", "cast Wiz death ward Pal")
    land(table, "power word kill Pal free")
    assert (table["Foe"].hp, table["Pal"].hp, effects(table, "Pal")) == (101, 30, {})
    table.run("dmg Foe 1")
    land(table, "power word kill Foe")
    assert table["Foe"].status == "dead"


@pytest.mark.parametrize(
    ("hp", "given"),
    [(50, {"deafened"}), (40, {"deafened", "blinded"}), (21, {"deafened", "blinded", "stunned"})],
)
def test_divine_word_goes_by_hit_points(table, hp, given):
    table.run(f"dmg Foe {200 - hp}")
    land(table, "divine word Foe", 1)
    assert set(effects(table, "Foe")) == given


def test_feeblemind_hurts_in_full_whatever_the_save(table):
    table.run("cast Wiz feeblemind Foe rolled=20", "apply rolled=3,3,3,3")
    assert (table["Foe"].hp, effects(table, "Foe")) == (188, {})


def test_damage_gives_the_dominated_a_new_save(table):
    land(table, "dominate person Foe", 1)
    table.run("dmg Foe 1 rolled=17")
    assert "dominated" in effects(table, "Foe")
    table.run("dmg Foe 1 rolled=18")
    assert effects(table, "Foe") == effects(table, "Wiz") == {}


def test_a_charm_by_another_name_respects_immunity(table):
    table.run('add "stone golem"')
    land(table, "hypnotic pattern Foe,Stone", 1, 1, 1)
    assert set(effects(table, "Foe")) == {"hypnotic pattern"}
    assert effects(table, "Stone Golem") == {}


@pytest.mark.parametrize(("slot", "hours"), [(2, 1), (3, 8), (4, 8), (5, 24), (9, 24)])
def test_hunters_mark_lasts_by_its_slot(table, slot, hours):
    table.run(f"cast Wiz hunter's mark Foe level={slot}")
    duration = effects(table, "Wiz")["hunter's mark"].duration
    assert duration.ends - duration.began == hours * 3600


def test_guiding_bolt_helps_one_attack(table):
    land(table, "guiding bolt Foe", 15, *[1] * 4)
    land(table, "fire bolt Foe", 1, 15, *[2] * 4)
    assert (table["Foe"].hp, effects(table, "Foe")) == (188, {})


def test_vampiric_touch_heals_half_of_what_got_through(table):
    table.run("dmg Wiz 30", "set Foe resist=necrotic")
    land(table, "vampiric touch Foe", 15, 6, 6, 6)
    assert (table["Foe"].hp, table["Wiz"].hp) == (191, 64)


def test_shield_stops_magic_missile_but_not_other_force(table):
    table.run("cast Wiz magic missile Pal", "cast Pal shield", "apply")
    assert table["Pal"].hp == 30
    land(table, "spiritual weapon Pal", 15, 2)
    assert table["Pal"].hp == 24


def test_aid_and_a_feast_both_raise_hit_points(table):
    table.run("cast Wiz aid Pal level=4", "cast Wiz heroes' feast Pal rolled=3,4")
    assert (table["Pal"].hp, table["Pal"].max_hp) == (52, 52)


def test_the_raised_recover_a_point_with_each_long_rest(table):
    table.run("dmg Pal 60")
    table.run("end", "cast Wiz raise dead Pal")
    assert (table["Pal"].hp, effects(table, "Pal")["back from the dead"].count) == (1, 4)
    table.run("rest long")
    assert effects(table, "Pal")["back from the dead"].count == 3


def test_a_web_catches_later_and_lets_go_with_the_spell(table):
    table.run("cast Wiz web", "next", "attack Wiz Foe web rolled=1", "apply")
    assert effects(table, "Foe")["restrained"].escape == 18
    table.run("clear Wiz concentrating")
    assert effects(table, "Foe") == {}


def test_one_who_slipped_in_sleet_stays_prone_after_it(table):
    land(table, "sleet storm Foe", 1)
    table.run("clear Wiz concentrating")
    assert set(effects(table, "Foe")) == {"prone"}


def test_a_wall_of_fire_allows_no_save_after_the_first(table):
    land(table, "wall of fire Foe level=5", *[2] * 6, 20)
    table.run("attack Wiz Foe wall rolled=2,2,2,2,2,2", "apply")
    assert table["Foe"].hp == 200 - 6 - 12


def test_phantasmal_killer_hurts_until_a_save_ends_it(table):
    land(table, "phantasmal killer Foe level=5", 1)
    foe_ends_turns(table, "1,2,2,2,2,2")
    assert (table["Foe"].hp, "frightened" in effects(table, "Foe")) == (190, True)
    foe_ends_turns(table, 20)
    assert (table["Foe"].hp, effects(table, "Foe")) == (190, {})


def test_an_eight_on_prismatic_spray_is_two_rays(table):
    dice = ",".join(["2"] * 10)
    table.run("cast Wiz prismatic spray Foe rolled=20", f"apply rolled=8,1,{dice},5,{dice}")
    assert table["Foe"].hp == 180


def test_mirror_images_are_counted_down_and_never_pile_up(table):
    table.run("cast Wiz mirror image", "cond Wiz mirror image 2")
    assert effects(table, "Wiz")["mirror image"].count == 2
    table.run("cast Wiz mirror image")
    assert effects(table, "Wiz")["mirror image"].count == 3


def test_casting_ends_the_invisibility_of_mislead_but_not_its_double(table):
    table.run("cast Wiz mislead", "cast Wiz light force")
    assert "mislead" in effects(table, "Wiz")
    assert "invisible" not in effects(table, "Wiz")


def test_sleep_passes_over_fey_ancestry(table):
    table.run("add drow")
    land(table, "sleep Drow,Pal", *[8] * 5)
    assert ("asleep" in effects(table, "Drow"), "asleep" in effects(table, "Pal")) == (False, True)


def test_remove_curse_lifts_mummy_rot(table):
    table.run("add mummy", f"attack mummy Pal rotting rolled=15{',1' * 6} force", "apply")
    assert "mummy rot" in effects(table, "Pal")
    table.run("cast Wiz remove curse Pal")
    assert "mummy rot" not in effects(table, "Pal")


def test_a_cold_fire_shield_resists_fire(table):
    table.run("cast Wiz fire shield type=cold", "dmg Wiz 10 fire", "dmg Wiz 10 cold")
    assert table["Wiz"].hp == 75
