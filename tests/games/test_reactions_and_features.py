"""Reactions that go ahead of an outcome, a player's own totals, and the features of classes."""

import pytest

from tests.support.table import Table


def names(table, who):
    return [one["name"] for one in table[who].conditions]


def left(table, who, ability):
    return table[who].abilities[ability]["left"]


def duel(rules):
    table = Table(rules)
    table.run("add Wiz pc hp=90 class=wizard level=5 int=18 con-save=0 dex-save=0", "add mage")
    return table


@pytest.mark.parametrize(("face", "hp", "slots"), [(1, 81, 2), (20, 81 - 30, 1)])
def test_a_2024_counterspell_keeps_the_slot_and_a_failed_one_lets_the_spell_land(face, hp, slots):
    table = duel("5e-2024")
    table.run("cast Wiz fireball mage total=30 rolled=1")
    table.run(f"cast mage counterspell Wiz rolled={face}", "apply")
    if table.state.pending:
        table.run("apply")
    assert (table["Mage"].hp, left(table, "Wiz", "Slot 3")) == (hp, slots)


@pytest.mark.parametrize(
    ("spell", "face", "lands"),
    [("fireball", 1, False), ("cone of cold", 10, True), ("cone of cold", 11, False)],
)
def test_a_2014_counterspell_needs_a_check_only_against_a_higher_spell(spell, face, lands):
    table = duel("5e")
    table.run(f"cast mage {spell} Wiz", f"cast Wiz counterspell rolled={face}")
    assert bool(table.state.pending) == lands
    assert left(table, "Mage", "Slot 3") + left(table, "Mage", "Slot 5") == 3


def test_a_harmful_reaction_leaves_the_hit_that_it_answers():
    table = Table("5e")
    table.run("add Hex pc hp=30 ac=10 class=warlock level=1 cha=16", "add ogre")
    table.run("attack ogre Hex greatclub rolled=10,1,1")
    table.run("cast Hex hellish rebuke ogre total=9 rolled=1", "apply", "apply")
    assert (table["Ogre"].hp, table["Hex"].hp) == (50, 24)


def test_a_total_is_for_the_first_round_of_a_spell_only():
    table = Table("5e")
    table.run("add Fern pc hp=9 class=druid level=3 wis=16", "add ogre")
    table.run("cast Fern moonbeam ogre total=12 rolled=1", "apply")
    table.run("attack Fern ogre moonbeam rolled=1,2,1", "apply")
    assert table["Ogre"].hp == 59 - 12 - 3


def test_a_players_own_roll_turns_the_undead():
    table = Table("bx")
    table.run("add Cora pc hp=9 class=cleric level=1", "add skeleton x3")
    table.run("attack Cora foes turn total=7,2", "apply")
    assert [names(table, f"Skeleton {n}") for n in (1, 2, 3)] == [["turned"], ["turned"], []]


FEATURES = """
base = "5e"
[classes.mystic]
hit-die = 8
casts-with = "wis"
slots = [[2]]
features.Touch = { uses = "5*count", action = { name = "Touch", pool = true } }
features.Boon = { uses = "1", action = { name = "Boon", casts = "cure wounds" } }
features.Spark.uses = "4"
features.Spark.action = { name = "Spark", cost = 2, damage = [{ dice = "1" }] }
features.Flare.level = 3
[classes.mystic.features.Flare.action]
name = "Spark"
cost = 3
damage = [{ dice = "{count}d1" }]
save = { ability = "dex" }
dc = "20+count"
"""


@pytest.fixture
def mystic(tmp_path):
    (rules := tmp_path / "mystic.toml").write_text(FEATURES)
    table = Table(rules)
    table.run('add Mys pc hp=9 wis=10 class="mystic 3/fighter 2"', "add Bo pc hp=20/30", "add ogre")
    return table


def test_a_pool_heals_what_is_named_or_else_what_is_lacking(mystic):
    mystic.run("attack Mys Bo touch total=3")
    assert (mystic["Bo"].hp, left(mystic, "Mys", "Touch")) == (23, 12)
    mystic.run("attack Mys Bo touch")
    assert (mystic["Bo"].hp, left(mystic, "Mys", "Touch")) == (30, 5)
    mystic.refused("attack Mys Bo touch total=6")


def test_a_feature_casts_without_a_slot(mystic):
    mystic.run("attack Mys Bo boon total=4")
    spent = left(mystic, "Mys", "Boon"), left(mystic, "Mys", "Slot 1")
    assert (mystic["Bo"].hp, spent) == (24, (0, 2))


def test_a_features_action_grows_with_its_class(mystic):
    assert "DC 23" in mystic.run("attack Mys ogre spark", "apply")
    assert (mystic["Ogre"].hp, left(mystic, "Mys", "Spark")) == (56, 1)


@pytest.mark.parametrize("before", [[], ["use Fern wild"]])
def test_wild_shape_takes_one_use_keeps_her_skills_and_runs_out(before):
    table = Table("5e-2024")
    table.run("place safe", "add Fern pc hp=30 class=druid level=5 wis=18 perception=17", *before)
    table.run("form Fern wolf", "pass 119m")
    assert (names(table, "Fern"), left(table, "Fern", "Wild Shape")) == (["Wolf form"], 1)
    assert table.state.party[0].stats.figures["perception"] == 17
    table.run("pass 1m")
    assert not names(table, "Fern")


def test_one_who_is_brought_round_lies_prone_until_its_turn():
    table = Table("5e")
    table.run("add Ada pc hp=9 init=1", "add ogre init=9", "fight", "dmg Ada 9", "heal Ada 2")
    assert names(table, "Ada") == ["prone"]
    table.run("next")
    assert not names(table, "Ada")


@pytest.mark.parametrize("rules", ["pf1", "bruises-wounds"])
def test_the_end_of_a_rage_costs_as_much_however_the_hit_points_are_split(rules):
    table = Table(rules)
    table.run("add Sva pc hp=51 con=14 class=barbarian level=5", "use Sva rage", "dmg Sva 62")
    assert table["Sva"].hp == -11


def test_ability_damage_counts_in_whole_twos_beside_a_bonus():
    table = Table("pf1")
    table.run("add Sva pc hp=51 class=barbarian level=5", "action Sva Axe hit=10 dmg=1", "add ogre")
    table.run("cond Sva poison str=-1", "use Sva rage")
    assert "= 22" in table.run("attack Sva ogre rolled=10")


def test_a_drain_is_rolled_with_its_hit_and_a_channel_passes_the_incorporeal():
    table = Table("pf1")
    table.run("add Kyra pc hp=30 ac=10 str=12", "add shadow", "attack shadow Kyra rolled=18,6")
    table.run("apply", "dmg shadow 10 positive channel")
    assert (table["Kyra"].scores["str"], table["Shadow"].hp) == (6, 9)


def test_a_weapon_with_no_type_is_still_stopped_by_reduction():
    table = Table("pf1")
    table.run("add Sva pc hp=9", "action Sva Axe hit=30 dmg=15", "add gargoyle")
    table.run("attack Sva gargoyle rolled=5", "apply")
    assert table["Gargoyle"].max_hp - table["Gargoyle"].hp == 5


@pytest.mark.parametrize(
    ("size", "word"), [(3, "hard"), (4, "challenging"), (5, "challenging"), (6, "average")]
)
def test_pathfinders_difficulty_goes_by_the_average_level(size, word):
    table = Table("pf1")
    table.run(f"add Hero x{size} pc hp=9 level=5")
    assert f"({word}, 2,400 XP)" in table.run("prepare den 2 owlbears")


def test_zombies_act_last_and_attack_on_sight():
    table = Table("bx")
    table.run("add Al pc hp=9", "add zombie", "add goblin", "fight rolled=1,6")
    assert [one.name for one in table.state.in_order] == ["Goblin", "Al", "Zombie"]
    table.run("end fled", 'table z "1: 2 zombies"')
    assert "attack" in table.run("encounter z rolled=1,3,3,6,6,6,6").lower()


def test_foes_can_be_counted_as_fled_after_the_end():
    table = Table("5e")
    table.run("add Al pc hp=9", "add goblin x2", "fight", "dmg g1 9", "end", "end fled")
    assert (table["Al"].xp, len(table.state.creatures)) == (100, 1)
    table.refused("end fled")


def test_a_capital_is_a_tag_before_it_begins_a_name():
    table = Table("5e")
    table.run("add Bo pc hp=9", "add Al pc hp=9", "dmg A 1", "dmg a 2")
    assert (table["Bo"].hp, table["Al"].hp) == (8, 7)


def test_a_smite_leaves_the_hit_that_it_follows():
    table = Table("5e")
    table.run("add Pia pc hp=30 class=paladin level=2", "action Pia Axe hit=9 dmg=5", "add ogre")
    table.run("attack Pia ogre rolled=9", "attack Pia ogre divine smite total=7", "apply", "apply")
    assert table["Ogre"].hp == 59 - 5 - 7
