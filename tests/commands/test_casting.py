"""Casting, with a small book of spells and monsters of the tests' own."""

import pytest

from tests.support.keys import Gm
from tests.support.table import Table
from tests.support.terminal import shell

BOOK = """
[[spell]]
name = "Ember Storm"
level = 3
area = "20-ft. radius"
save = "dex half"
damage = "{slot-1}d6 fire"

[[spell]]
name = "Ember Dart"
attack = "ranged"
damage = "{tier}d10 fire"

[[spell]]
name = "Hail"
level = 1
save = "dex half"
damage = "1d6 cold plus 3d6 bludgeoning"

[[spell]]
name = "Needles"
level = 1
times = "{slot+1}"
damage = "1d4 force"

[[spell]]
name = "Bind"
level = 2
save = "wis"
on-failure = [{give = "paralyzed", save-ends = "wis"}, {give = "prone", outlasts = true}]
lasts = "1m"
concentration = true

[[spell]]
name = "Bark Coat"
level = 1
classes = ["cleric"]
lasts = "1h"
concentration = true
effect = {modifiers = [{to = ["ac"], value = "{slot+1}"}]}

[[spell]]
name = "Mend"
level = 1
heal = "{slot}d8+{casting}"

[[spell]]
name = "Thorn Ring"
level = 2
range = "self"
area = "10-ft. radius"
cue = "other-start"
save = "con"
damage = "{slot}d4 piercing"
lasts = "3r"
concentration = true
repeats = true

[[spell]]
name = "Call Pack"
level = 1
summons = "{slot} wolves"
lasts = "1h"
concentration = true

[[spell]]
name = "Drowse"
level = 1
weakest-first = "hp"
rolls = {pool = "2d8"}
harmful = true
on-hit = [{test = "hp <= pool", passed = [{let = {pool = "pool-hp"}, give = "asleep"}]}]
lasts = "1m"

[[monster]]
name = "Witch"
hp = 50
ac = 12
legendary-actions = 3
[[monster.actions]]
name = "Staff"
to-hit = 3
damage = "1d6"
[[monster.actions]]
name = "Flurry"
routine = ["Staff", "Staff | Hex Bite"]
[[monster.actions]]
name = "Hex Bite"
to-hit = 3
damage = "7 necrotic"
[[monster.actions]]
name = "Spark"
kind = "legendary"
casts = "ember storm (level 5)"
[[monster.actions]]
name = "Belch"
cooldown = "2r"
damage = "{hp/10} acid"
[[monster.actions]]
name = "Last Word"
kind = "trait"
cue = "falls"
save = "DC 10 con"
damage = "4 thunder"
[[monster.actions]]
name = "Warts"
kind = "trait"
effect = {modifiers = [{to = ["save.con"], value = "5"}]}
[[monster.casting]]
dc = 14
level = 5
slots = [1, 0, 1, 1]
spells = {"at will" = "ember dart", "level 3" = "ember storm", "1/day" = "bind (DC 19)"}
"""


def set_up(table, tmp_path):
    (tmp_path / "book.toml").write_text(BOOK)
    table.run(
        f'import "{tmp_path / "book.toml"}"',
        "place safe",
        "add Rook pc hp=38 ac=16 level=5 dex-save=7 wis-save=0 init=5",
        "add Cora pc hp=38 ac=16 class=cleric level=5 wis=18 init=4",
        "add Mira pc hp=20 ac=12 level=5 init=3",
        "add witch init=20",
    )
    return table


@pytest.fixture
def table(tmp_path):
    return set_up(Table("5e"), tmp_path)


@pytest.fixture
def gm(tmp_path):
    return set_up(Gm("5e"), tmp_path).run("fight")


def conditions(table, name):
    return [condition["name"] for condition in table[name].conditions]


def left(table, name, ability):
    (creature,) = (one for one in table.state.in_order if one.name == name)
    return creature.feature(ability).left


def test_an_area_is_rolled_once_and_waits(table):
    table.run("cast witch ember storm Rook,Cora rolled=6,5,7,13")
    assert (table["Rook"].hp, left(table, "Witch", "Slot 3")) == (38, 0)
    table.run("apply")
    assert (table["Rook"].hp, table["Cora"].hp) == (33, 27)


def test_a_higher_slot_is_never_spent_unasked(table):
    table.run("cast witch ember storm Rook")
    assert "level=4" in table.refused("cast witch ember storm Rook")
    table.run("cast witch ember storm Rook level=4 rolled=1,1,1,1", "apply")
    assert (table["Rook"].hp, left(table, "Witch", "Slot 4")) == (35, 0)
    assert "level 3" in table.refused("cast Cora ember storm witch level=2")


def test_a_pact_slot_raises_the_spell(table):
    table.run(
        "set Mira class=warlock level=5 cha=16", "dmg Rook 30", "cast Mira mend Rook rolled=1,1,1"
    )
    assert (table["Rook"].hp, left(table, "Mira", "Slot 3")) == (14, 1)


def test_a_cantrip_grows_with_the_caster_and_takes_no_slot(table):
    table.run("cast witch ember dart Rook rolled=10,3,4", "apply")
    assert table["Rook"].hp == 31
    table.run("cast witch ember dart Rook rolled=9")
    assert "No damage is waiting" in table.refused("apply")


def test_a_monster_casts_only_its_own_and_a_character_any(table):
    assert "not among" in table.refused("cast witch mend")
    assert "no spell DC" in table.refused("cast Mira hail witch")
    table.run("set Mira dc=13", "cast Mira hail witch rolled=1,1,1,1,1", "apply")
    assert table["Witch"].hp == 46


def test_a_daily_spell_has_its_own_dc_and_comes_back_at_dawn(table):
    table.run("cast witch bind Rook rolled=18", "apply")
    assert conditions(table, "Rook") == ["paralyzed", "prone"]
    assert "0 uses" in table.refused("cast witch bind Rook")
    table.run("pass 1d")
    assert (left(table, "Witch", "Bind"), conditions(table, "Rook")) == (1, ["prone"])


def test_concentration_names_its_spell_and_ends_what_it_held(table):
    assert "concentrating on Bark Coat" in table.run("cast Cora bark coat party level=2")
    assert (table["Rook"].ac, conditions(table, "Cora")) == (19, ["concentrating", "bark coat"])
    table.run("cast Cora call pack")
    assert (table["Rook"].ac, table["Wolf"].ally) == (16, True)
    table.run("clear Cora concentrating")
    assert len(table.state.creatures) == 4


@pytest.mark.parametrize("ending", ["apply", "dismiss"])
def test_a_spell_that_holds_nobody_leaves_no_concentration(table, ending):
    table.run("cast Cora bind witch rolled=20")
    assert conditions(table, "Cora") == ["concentrating"]
    table.run(ending)
    assert conditions(table, "Cora") == []


def test_what_does_no_harm_leaves_a_waiting_attack_alone(table):
    table.run("attack witch Cora staff rolled=14,6", "cast Cora bark coat", "apply")
    assert (table["Cora"].ac, table["Cora"].hp) == (18, 38)


def test_a_called_out_total_replaces_the_dice(table):
    table.run("dmg Rook 20", "cast Cora mend Rook total=9")
    assert table["Rook"].hp == 27
    table.run("cast Cora ember dart witch total=11", "apply")
    assert table["Witch"].hp == 39
    table.run("set witch immune=cold", "cast Cora hail witch total=3,10 rolled=1", "apply")
    assert table["Witch"].hp == 29
    assert "total=" in table.refused("cast Cora bark coat total=3")


def test_darts_go_round_their_targets(table):
    table.run("cast Cora needles Rook,Mira level=2 rolled=1,2,4", "apply")
    assert (table["Rook"].hp, table["Mira"].hp) == (33, 18)


def test_an_area_that_stays_is_cued_and_costs_nothing_again(table):
    table.run("fight", "next", "next", "cast Cora thorn ring", "next")
    assert "Thorn Ring (again) is due, if Witch" in table.run("next")
    table.run("attack Cora witch thorn rolled=4,4,1", "apply")
    assert (table["Witch"].hp, left(table, "Cora", "Slot 2")) == (42, 2)
    table.run(*["next"] * 10)
    assert "no action" in table.refused("attack Cora witch thorn")


def test_the_weakest_go_first_and_the_outcome_says_who(table):
    table.run("dmg Rook 33", "dmg Mira 12")
    assert "Mira" not in table.run("cast Cora drowse Mira,Rook rolled=6,6").splitlines()[-1]
    table.run("apply")
    assert (conditions(table, "Rook"), conditions(table, "Mira")) == (["asleep"], [])


def test_the_gm_can_choose_what_is_summoned(table):
    table.run('cast Cora call pack summon="2 boars"', "pass 59m")
    assert table["Boar 2"].ally
    table.run("pass 1m")
    assert (len(table.state.creatures), conditions(table, "Cora")) == (4, [])


def test_an_action_can_cast_a_spell_at_its_own_cost(table):
    table.run("attack witch Rook spark rolled=1,1,1,1,1", "apply")
    assert table["Rook"].hp == 34
    assert (left(table, "Witch", "Legendary actions"), left(table, "Witch", "Slot 3")) == (2, 1)


def test_a_routine_takes_the_choice_that_is_named(table):
    table.run('attack witch Rook flurry with="hex bite" rolled=15,2,15', "apply")
    assert table["Rook"].hp == 29


def test_an_action_can_use_its_takers_figures_and_have_a_wait(table):
    table.run("dmg witch 20", "attack witch Rook belch", "apply")
    assert table["Rook"].hp == 35
    assert "recharging" in table.refused("attack witch Rook belch")
    table.run("pass 2r", "attack witch Rook belch")


def test_a_stat_blocks_own_trait_counts(table):
    assert "= 15 against DC 15, saved" in table.run("save witch con 15 rolled=10")


def test_the_dead_can_still_burst(table):
    assert "Last Word is due" in table.run("dmg witch 50")
    table.run("attack witch Rook last rolled=1", "apply")
    assert table["Rook"].hp == 34


def test_a_condition_with_a_spells_name_does_what_the_spell_does(table):
    table.run("cond Rook bark coat")
    assert table["Rook"].ac == 18
    table.run("pass 1h")
    assert table["Rook"].ac == 16


def test_a_monster_casts_by_keys(gm):
    gm.type("ABCxem+⏎⏎")
    assert left(gm, "Witch", "Slot 4") == 0
    assert all(gm[name].hp < gm[name].max_hp for name in ("Rook", "Cora", "Mira"))


def test_a_character_casts_by_keys(gm):
    gm.type("Bbbark c⏎AC⏎")
    assert [gm[name].ac for name in ("Rook", "Cora", "Mira")] == [18, 16, 14]
    gm.run("dmg Rook 20").type("Bbmend⏎A12⏎")
    assert gm["Rook"].hp == 30


def test_off_its_turn_a_legendary_creature_starts_on_its_legendary_actions(gm):
    gm.type("nDx⏎")
    assert left(gm, "Witch", "Legendary actions") == 2


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("ember st", "2d6 fire"), ("restrained", "Applied for you"), ("witch", "50 HP")],
)
def test_the_palette_looks_things_up_and_changes_nothing(gm, typed, shown):
    before = gm.state
    assert shown in gm.type("{ctrl+p}" + typed)
    assert shown in gm.type("⏎")
    assert gm.state is before


def test_a_printed_spell_can_be_changed_and_imported(tmp_path):
    shell("new", "a", "--rules", "5e")
    (tmp_path / "a.toml").write_text(shell("spell", "fireball").replace("{slot+5}d6", "{slot}d4"))
    assert "1 spell for 5e: 0 new, 1 updated" in shell("import", tmp_path / "a.toml")
    assert "3d4 fire" in shell("do", "spell fireball")
    assert "8d6 fire" in shell("do", "spell fireball delete", "spell fireball")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('damage = "{slott}d6"', '"slott"'),
        ('save = "luck"', "save.ability"),
        ("repeats = true", "lasts"),
        ('on-failure = [{give = "prone"}]', "must have save"),
        ('effect = {modifiers = [{to = ["armour"]}]}', "armour"),
        ('lasts = "a while"', "length of time"),
    ],
)
def test_a_faulty_spell_is_refused_with_its_key(table, tmp_path, keys, cause):
    (tmp_path / "bad.toml").write_text(f'[[spell]]\nname = "Bad"\n{keys}\n')
    assert cause in table.refused(f'import "{tmp_path / "bad.toml"}"')


@pytest.mark.parametrize("typed", ["dragon, black, ancient", "black ancient dragon"])
def test_a_monster_is_found_by_its_words_in_any_order(table, typed):
    table.run(f'add "{typed}"')
    assert table["Ancient Black Dragon"].hp == 367


def test_a_revised_game_has_the_gms_own_monsters_of_the_first(table):
    revised = Table("5e-2024")
    revised.run("add witch")
    assert revised["Witch"].hp == 50
