"""The hardest of Pathfinder's spells, with the book's figures."""

import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    table = Table("pf1")
    table.run(
        "place safe",
        "add Wiz pc class=wizard level=15 hp=60 ac=12 int=20",
        "add Ada pc class=fighter level=6 hp=40 ac=15 str=14 con=12",
        "add Gor hp=90 ac=13 level=4",
        "add Pip hp=8 ac=12 level=1",
        "add Zed hp=50 ac=12 level=3 traits=undead",
    )
    return table


def effects(table, name):
    (creature,) = (one for one in table.state.creatures.values() if one.name == name)
    return {effect.name: effect for effect in creature.effects}


def land(table, spell):
    table.run(f"cast Wiz {spell} free", "apply")


def rounds(table, count):
    table.run(*["next force"] * 5 * count)


def test_fireball_stops_at_ten_dice(table):
    land(table, f"fireball Gor,Ada rolled={'3,' * 10}1,20")
    assert (table["Gor"].hp, table["Ada"].hp) == (60, 25)


def test_a_cure_heals_the_living_and_hurts_the_undead(table):
    table.run("dmg Ada 20", "cast Wiz cure light wounds Ada,Zed rolled=4,20")
    assert (table["Ada"].hp, table["Zed"].hp) == (29, 46)


def test_a_players_total_is_what_a_cure_heals(table):
    table.run("dmg Ada 30", "cast Wiz cure serious wounds Ada total=21")
    assert table["Ada"].hp == 31


def test_inflicting_heals_the_undead(table):
    table.run("dmg Zed 30")
    table.run("cast Wiz mass inflict light wounds Zed,Gor free rolled=5,1,1", "apply rolled=5")
    assert (table["Zed"].hp, table["Gor"].hp) == (40, 70)


def test_harm_leaves_one_hit_point(table):
    land(table, "harm Gor rolled=15,1")
    assert table["Gor"].hp == 1


def test_sleep_takes_the_weakest_and_passes_over_the_undead(table):
    land(table, "sleep Gor,Zed,Pip rolled=1,1,1")
    assert [name for name in ("Gor", "Zed", "Pip") if effects(table, name)] == ["Pip"]


def test_one_that_saves_still_uses_its_share_of_sleep(table):
    land(table, "sleep Gor,Pip rolled=20,1")
    assert effects(table, "Gor") == effects(table, "Pip") == {}


def test_the_undead_cannot_be_dominated(table):
    land(table, "dominate monster Gor,Zed rolled=1,1")
    assert (list(effects(table, "Gor")), list(effects(table, "Zed"))) == (["dominated"], [])


def test_color_spray_wears_off_in_stages(table):
    land(table, "color spray Pip,Ada rolled=1,1,1,1")
    assert list(effects(table, "Ada")) == ["stunned"]
    table.run("pass 2r")
    assert list(effects(table, "Pip")) == ["blinded by colors"]


def test_holy_word_goes_by_hit_dice(table):
    land(table, "holy word Gor,Ada rolled=1,1,1,1,1,1,1,1,1,1")
    assert table["Gor"].status == "dead"
    assert set(effects(table, "Ada")) == {"deafened", "blinded", "paralyzed"}


def test_cloudkill_kills_the_weak_without_a_save(table):
    land(table, "cloudkill Pip,Gor,Zed rolled=20,20,1")
    assert table["Pip"].status == "dead"
    assert 1 <= effects(table, "Gor")["ability damage"].losses["con"] <= 4
    assert (table["Zed"].hp, effects(table, "Zed")) == (50, {})


def test_enervation_gives_its_levels_back(table):
    land(table, "enervation Ada rolled=3,15")
    assert (effects(table, "Ada")["energy drained"].count, table["Ada"].hp) == (3, 25)
    table.run("pass 15h")
    assert "energy drained" not in effects(table, "Ada")


def test_vampiric_touch_gains_no_more_than_would_kill(table):
    land(table, f"vampiric touch Pip rolled=15,{'6,' * 6}6")
    assert table.state.creatures[1].health.temp == 8 + 10


def test_shield_stops_magic_missiles_only(table):
    table.run("cast Wiz shield")
    land(table, "magic missile Wiz,Gor rolled=1,1,1,1,1")
    table.run("dmg Wiz 3 force")
    assert (table["Wiz"].hp, table["Gor"].hp, table["Wiz"].ac) == (57, 86, 16)


@pytest.mark.parametrize(("caster", "taken"), [(6, 25), (7, 15), (10, 15), (11, 5), (20, 5)])
def test_resist_energy_grows_in_steps(table, caster, taken):
    table.run(f"cast Wiz resist energy Ada caster={caster}", "dmg Ada 35 fire")
    assert table["Ada"].hp == 40 - taken


def test_barkskin_and_shield_of_faith_go_by_caster_level(table):
    table.run("cast Wiz barkskin Ada caster=9", "cast Wiz shield of faith Ada caster=12")
    assert table["Ada"].ac == 15 + 4 + 4


def test_heat_metal_burns_for_five_of_its_seven_rounds(table):
    table.run("fight")
    land(table, "heat metal Gor rolled=1 force")
    seen = [table["Gor"].hp]
    for _ in range(8):
        rounds(table, 1)
        seen.append(table["Gor"].hp)
    assert len(set(seen)) == 1 + 5
    assert "heat metal" not in effects(table, "Gor")


def test_haste_and_slow_cancel(table):
    table.run("cast Wiz haste Ada")
    land(table, "slow Ada rolled=1")
    assert effects(table, "Ada") == {}


@pytest.mark.parametrize("death", ["dmg Ada 80", "cast Wiz power word kill Ada free"])
def test_the_raised_have_a_hit_point_for_each_level(table, death):
    table.run(death, *["apply"] * death.startswith("cast"), "cast Wiz raise dead Ada free")
    assert (table["Ada"].hp, effects(table, "Ada")["energy drained"].count) == (6, 2)


def test_a_symbol_of_death_is_spent_at_150_hit_points(table):
    table.run("cast Wiz symbol of death free")
    table.run('attack Wiz Gor,Ada,Wiz,Pip "symbol of death (again)" rolled=1,1,1,1', "apply")
    dead = [name for name in ("Gor", "Ada", "Wiz", "Pip") if table[name].status == "dead"]
    assert dead == ["Gor", "Ada", "Pip"]


def test_a_paladin_casts_three_levels_late(table):
    table.run("add Pal pc class=paladin level=8 hp=60 cha=16", "dmg Ada 30")
    table.run("cast Pal cure light wounds Ada rolled=1", "cast Pal bless Ada")
    bless = effects(table, "Ada")["bless"].duration
    assert (table["Ada"].hp, bless.ends - bless.began) == (16, 5 * 60)


@pytest.mark.parametrize(("save", "taken"), [(1, 10), (20, 5)])
def test_a_save_halves_an_inflicted_wound(table, save, taken):
    land(table, f"inflict light wounds Gor rolled=15,5,{save}")
    assert table["Gor"].hp == 90 - taken


@pytest.mark.parametrize(("save", "taken"), [(1, 30), (20, 5)])
def test_a_save_leaves_five_dice_of_a_disintegration(table, save, taken):
    table.run(f"cast Wiz disintegrate Gor free rolled=15,{'1,' * 30}{save}")
    table.run("apply" if save == 1 else "apply rolled=1,1,1,1,1")
    assert table["Gor"].hp == 90 - taken


@pytest.mark.parametrize("save", [1, 20])
def test_death_magic_spares_the_undead(table, save):
    land(table, f"finger of death Zed rolled={save}")
    assert table["Zed"].hp == 50


def test_an_attack_ends_invisibility_but_not_the_greater_kind(table):
    table.run("cast Wiz invisibility Ada", "cast Wiz greater invisibility Gor")
    table.run("attack Ada Pip trip rolled=1", "attack Gor Pip trip rolled=1")
    assert (list(effects(table, "Ada")), list(effects(table, "Gor"))) == ([], ["invisible"])


def test_barkskin_adds_to_a_shapes_hide_but_not_to_righteous_might(table):
    table.run("cast Wiz beast shape i", "cast Wiz barkskin Wiz caster=9")
    assert table["Wiz"].ac == 12 + 2 + 4
    table.run("cast Wiz righteous might free")
    assert table["Wiz"].ac == 12 + 2 + 4 - 1 - 1


def test_resist_energy_can_be_of_another_type(table):
    table.run("cast Wiz resist energy Ada caster=3 type=cold", "dmg Ada 12 cold", "dmg Ada 5 fire")
    assert table["Ada"].hp == 40 - 2 - 5


def test_a_symbol_of_stunning_is_spent_at_150_hit_points(table):
    table.run("cast Wiz symbol of stunning free")
    table.run('attack Wiz Gor,Ada,Wiz,Pip "symbol of stunning (again)" rolled=1,1,1,1,1,1,1')
    table.run("apply")
    stunned = [name for name in ("Gor", "Ada", "Wiz", "Pip") if "stunned" in effects(table, name)]
    assert stunned == ["Gor", "Ada", "Pip"]


def test_one_raised_at_first_level_loses_con(table):
    table.run("add Kid pc class=fighter level=1 hp=12 con=14", "dmg Kid 40")
    table.run("cast Wiz raise dead Kid free")
    assert (table["Kid"].hp, table["Kid"].scores["con"]) == (1, 12)


@pytest.mark.parametrize(
    ("beast", "fire", "blade"), [("Wolf", 7, 12), ("Dire Lion", 2, 7), ("Dire Tiger", 0, 2)]
)
def test_a_fiendish_beasts_defences_go_by_its_hit_dice(table, beast, fire, blade):
    table.run(f'add "{beast}"', f'cond "{beast}" fiendish')
    table.run(f'dmg "{beast}" 12 fire', f'dmg "{beast}" 12 slashing')
    assert table[beast].max_hp - table[beast].hp == fire + blade
