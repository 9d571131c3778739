"""Where the 2024 rules differ from those of 2014."""

import pytest

from tests.support.table import Table
from tracker.rules.combat import difficulty
from tracker.views.phrases.creatures import difficulty_text

ROOK = "add Rook pc hp=38 ac=16 level=5 hd=5d10 dex-save=7 con=10 dex=10"
HOUR = 3600


def table_for(rules):
    table = Table(rules)
    table.run("place safe", ROOK, "add Brute hp=40 ac=10", "add Thug hp=40 ac=10")
    table.run("action Rook,Brute,Thug club hit=5 dmg=d6")
    return table


@pytest.fixture
def table():
    return table_for("5e-2024")


def hours_left(table):
    return (table.state.rest.ends - table.state.now) / HOUR


def hit_dice(table):
    return sum(size.left for size in table.state.party[0].hit_dice)


def test_surprise_is_disadvantage_on_initiative_and_costs_no_turn(table):
    table.run("init Brute 2", "init Thug 1", "surprise Rook", "fight rolled=18,4")
    assert table.state.active.name == "Rook"
    assert table["Rook"].initiative == 4
    table.run("attack Rook Brute club rolled=15,3", "apply")
    assert table["Brute"].hp == 37


@pytest.mark.parametrize(("condition", "score"), [("invisible", 18), ("stunned", 4)])
def test_conditions_change_initiative(table, condition, score):
    table.run(f"cond Rook {condition}", "init Rook rolled=4,18")
    assert table["Rook"].initiative == score


@pytest.mark.parametrize(
    ("command", "total"),
    [
        ("attack Rook Brute club rolled=10", 7),
        ("save Rook dex 15 rolled=10", 9),
        ("skill Rook athletics 15 rolled=10", 2),
    ],
)
def test_exhaustion_takes_two_a_level_off_d20_tests(table, command, total):
    table.run("cond Rook exhaustion 4")
    assert f"= {total}" in table.run(command)


def test_exhaustion_counts_once_on_initiative_and_leaves_the_maximum(table):
    table.run("cond Rook exhaustion 4", "init Rook rolled=15")
    assert (table["Rook"].initiative, table["Rook"].max_hp) == (7, 38)


def test_exhaustion_can_fail_a_death_save(table):
    table.run("cond Rook exhaustion 1", "dmg Rook 38", "deathsave Rook rolled=11")
    assert table.state.party[0].health.failures == 1


def test_exhaustion_leaves_passive_scores(table):
    table.run("set Rook perception=12", "cond Rook exhaustion 2")
    assert "Rook (12)" in table.run("skill Brute stealth rolled=10")


def test_the_grappled_attack_only_their_grappler_without_disadvantage(table):
    table.run("cond Rook grappled from=Brute")
    assert "disadvantage" in table.run("attack Rook Thug club rolled=18,2")
    assert "disadvantage" not in table.run("attack Rook Brute club rolled=2")


def test_the_petrified_halve_poison_damage_and_cannot_be_poisoned(table):
    table.run("cond Rook petrified", "dmg Rook 10 poison")
    assert table["Rook"].hp == 33
    assert "immune" in table.refused("cond Rook poisoned")


@pytest.mark.parametrize(("damage", "dc"), [(58, 29), (90, 30)])
def test_a_concentration_dc_is_at_most_30(table, damage, dc):
    table.run("add Mage pc hp=100", "cond Mage concentrating")
    assert f"DC {dc}" in table.run(f"dmg Mage {damage}")


@pytest.mark.parametrize(("damage", "bloodied"), [(18, False), (19, True)])
def test_bloodied_is_half_or_less(table, damage, bloodied):
    table.run(f"dmg Rook {damage}")
    assert table["Rook"].bloodied is bloodied


def test_a_borrowed_shape_gives_temporary_hp(table):
    table.run("form Rook wolf")
    assert (table["Rook"].hp, table["Rook"].temp_hp) == (38, 5)


@pytest.mark.parametrize("trait", ["bloodied frenzy", "bloodied fury"])
def test_traits_that_wake_when_bloodied(table, trait):
    table.run(f'set Brute traits="{trait}"', "dmg Brute 19")
    assert "advantage" not in table.run("attack Brute Rook club rolled=2")
    table.run("dmg Brute 1")
    assert f"(advantage: {trait})" in table.run("attack Brute Rook club rolled=2,3")


@pytest.mark.parametrize(("face", "alert", "helpless"), [(18, 0, 14), (2, 14, 28)])
def test_evasion_is_lost_while_incapacitated(table, face, alert, helpless):
    table.run("set Brute,Thug traits=evasion", "cond Thug incapacitated")
    table.run(f"save Brute,Thug dex 15 28 fire rolled={face},{face}")
    assert (table["Brute"].hp, table["Thug"].hp) == (40 - alert, 40 - helpless)


def test_blurred_form_is_lost_while_incapacitated(table):
    table.run('set Brute traits="blurred form"')
    assert "disadvantage" in table.run("attack Rook Brute club rolled=18,2")
    table.run("cond Brute incapacitated")
    assert "disadvantage" not in table.run("attack Rook Brute club rolled=2")


def test_an_aura_of_authority_reaches_allies_when_the_gm_says(table):
    table.run('set Brute traits="aura of authority"')
    assert "advantage" in table.run("attack Brute Rook club rolled=2,3")
    assert "advantage" not in table.run("attack Thug Rook club rolled=2")
    assert "advantage" in table.run('attack Thug Rook club with="aura of authority" rolled=2,3')


def test_barkskin_and_stoneskin_are_stronger(table):
    table.run("cond Rook barkskin", "cond Rook stoneskin", "dmg Rook 10 slashing magic")
    assert (table["Rook"].ac, table["Rook"].hp) == (17, 33)


def test_resistance_adds_nothing_to_a_save(table):
    table.run("cond Rook resistance")
    assert "= 17" in table.run("save Rook dex 15 rolled=10")


def test_hunters_mark_deals_force(table):
    table.run("set Brute immune=force", 'cond Rook "hunter\'s mark"')
    for target in ("Brute", "Thug"):
        table.run(f'attack Rook {target} club with="hunter\'s mark" rolled=15,3,4', "apply")
    assert (table["Brute"].hp, table["Thug"].hp) == (37, 33)


@pytest.mark.parametrize(
    ("traits", "hp"),
    [("fire aura,fire form,corrosive form", 38), ("corrosive form,spider climb", 33)],
)
def test_only_a_pudding_harms_those_who_hit_it(table, traits, hp):
    table.run(f'set Brute traits="{traits}"', "attack Rook Brute club rolled=15,3")
    table.run("apply rolled=5" if hp < 38 else "apply")
    assert table["Rook"].hp == hp


@pytest.mark.parametrize("ending", ["dmg Rook 30", "form Rook off"])
def test_polymorph_and_its_temporary_hp_end_together(table, ending):
    table.run("form Rook wolf by=Brute", ending)
    assert (table["Rook"].conditions, table["Rook"].temp_hp) == ([], 0)


def rating(foes):
    table = Table("5e-2024")
    table.run(ROOK, foes)
    return difficulty_text(table.state, difficulty.of_table(table.state))


def test_difficulty_has_no_multiplier():
    assert rating("add wolf x15") == "moderate, 750 XP"


def test_a_fight_just_within_a_budget_has_that_difficulty():
    assert rating("add wolf x14") == "moderate, 700 XP"


def test_a_hit_die_heals_at_least_one(table):
    table.run("set Rook con=4", "dmg Rook 10", "rest short")
    before = table["Rook"].hp
    table.run("spend Rook 1 rolled=1")
    assert table["Rook"].hp == before + 1


@pytest.mark.parametrize("kind", ["short", "long"])
def test_a_rest_needs_a_hit_point(table, kind):
    table.run("dmg Rook 38", "stabilize Rook")
    assert "HP" in table.refused(f"rest {kind}")


INTERRUPTIONS = ["fight", "dmg Rook 1", 'use Rook "Slot 1"']


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_an_interruption_breaks_a_short_rest(table, interruption):
    table.run("slots Rook 2", "rest short for=30m")
    assert "broken: 30m lost" in table.run(interruption)
    assert table.state.rest is None


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_an_interruption_adds_an_hour_to_a_long_rest(table, interruption):
    table.run("slots Rook 2", "rest long for=3h", interruption)
    assert hours_left(table) == 6


def test_a_long_rest_gives_back_all_hp_and_hit_dice(table):
    table.run(
        "dmg Rook 30", "rest short", "spend Rook 5 rolled=1,1,1,1,1", "cond Rook exhaustion 2"
    )
    table.run("rest long")
    assert (table["Rook"].hp, hit_dice(table), table["Rook"].exhaustion) == (38, 5, 1)


def test_a_long_rest_ends_drain(tmp_path):
    rules = tmp_path / "house.toml"
    rules.write_text(
        'base = "5e-2024"\n[[effects.chill.triggers]]\non = "given"\n'
        'do = [{ drain = "5", lose = { str = "3" } }]\n'
    )
    table = table_for(rules)
    table.run("set Rook str=14", "cond Rook chill", "rest short")
    assert (table["Rook"].max_hp, table["Rook"].scores["str"]) == (33, 11)
    table.run("rest long")
    assert (table["Rook"].hp, table["Rook"].scores["str"]) == (38, 14)


def test_long_rests_are_16_hours_apart(table):
    table.run("rest long", "pass 15h")
    assert "16h" in table.refused("rest long")
    assert "Long Rest ends" in table.run("pass 1h", "rest long")


def test_each_interruption_adds_its_own_hour(table):
    table.run("rest long for=2h", "dmg Rook 5", "resume 2h", "dmg Rook 5", "resume")
    assert (table.state.now, table["Rook"].hp) == (10 * HOUR, 38)


def test_a_hit_and_the_fight_that_follows_are_one_interruption(table):
    table.run("rest long for=3h", "dmg Rook 1", "fight", "dmg Rook 1", "end", "dmg Rook 1")
    assert hours_left(table) == 6


def test_an_hour_before_an_interruption_is_a_short_rest(table):
    table.run("rest long for=1h", "dmg Rook 10", "spend Rook 1 rolled=4")
    assert table["Rook"].hp == 32
    table.run("resume 30m", "dmg Rook 1")
    assert "just ended" in table.refused("spend Rook 1")


def test_an_early_interruption_costs_only_the_time_rested(table):
    table.run("rest long for=20m", "interrupt")
    assert hours_left(table) == 8


def test_a_long_rest_that_is_not_taken_up_again_is_broken(table):
    table.run("rest long for=3h", "dmg Rook 1", "pass 1h strenuous force")
    assert table.state.rest is None


@pytest.mark.parametrize(("walk", "left"), [("30m", 5), ("1h", 6)])
def test_only_a_whole_hour_of_exertion_interrupts_a_long_rest(table, walk, left):
    table.run("rest long for=3h", f"pass {walk} strenuous force")
    assert hours_left(table) == left


def test_vf5e_rests_mix_with_this_game(tmp_path):
    rules = tmp_path / "house.toml"
    rules.write_text('game = "5e-2024"\nrests = "vf5e"\nhealth = "5e"\n')
    table = table_for(rules)
    table.run("cond Rook exhaustion 5", "dmg Rook 30", "rest long")
    assert (table["Rook"].hp, table["Rook"].max_hp, table["Rook"].bloodied) == (19, 38, True)
    assert "= 9" in table.run("save Rook dex 15 rolled=10")
    assert "broken: 10m lost" in table.run("pass 1h", "rest short for=10m", "dmg Rook 1")


@pytest.mark.parametrize("rules", ["vf5e", "5e-2024"])
def test_a_long_rest_that_is_given_up_counts_as_a_short_one(rules):
    assert "after 3h, and counts as a Short Rest" in table_for(rules).run(
        "rest long for=3h", "stop"
    )


def test_an_interruption_adds_nothing_in_2014():
    table = table_for("5e")
    table.run("rest long for=3h", "dmg Rook 1")
    assert hours_left(table) == 5
    assert "broken: 3h lost" in table.run("pass 1h strenuous force")
    assert table.state.rest is None
