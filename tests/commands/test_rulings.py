"""What changes a roll, in the ways that hold for every game."""

import pytest

from tests.support.characters import safe
from tests.support.fights import elapsed, fight, held, turn
from tracker.views.players import players_view

ROOK = "add Rook pc hp=38 ac=16 level=5 dex-save=7"


@pytest.fixture
def table():
    return safe("5e", ROOK, "add ghoul", "add ogre")


def test_a_roll_shows_its_sum_and_its_reasons(table):
    table.run("cond Rook paralyzed", "cond Ghoul lucky hit=+d4", "cond Ghoul sore hit=-1")
    line = table.run("attack Ghoul Rook bite +2 rolled=3,16,4,1,1,1,1").splitlines()[0]
    assert "Bite at Rook: 16, 3 (advantage: paralyzed) +2 +4 lucky (d4) -1 sore +2 = 23" in line
    assert "against AC 16: critical hit, 6 piercing" in line


def test_advantage_and_disadvantage_cancel_and_take_one_die(table):
    table.run("cond Rook paralyzed")
    assert "9 (advantage: paralyzed cancels disadvantage) +2 = 11" in table.run(
        "attack Ghoul Rook bite dis rolled=9"
    )


def test_far_and_without_leave_out_what_does_not_apply(table):
    table.run("cond Rook paralyzed")
    assert ": hit, 4 piercing" in table.run("attack Ghoul Rook bite far rolled=3,16,1,1")
    assert "3+2 = 5" in table.run("attack Ghoul Rook bite without=paralyzed rolled=3")


def test_a_creature_that_cannot_act_is_refused_with_the_reason(table):
    table.run("cond Ogre paralyzed")
    assert "cannot do that: paralyzed" in table.refused("attack Ogre Rook")
    assert "Greatclub at Rook" in table.run("attack Ogre Rook force")


def test_a_subtracted_die_is_not_doubled_on_a_critical_hit(table):
    table.run('action Rook Odd hit=0 dmg="2d6+3-1d8"')
    assert "critical hit, 22" in table.run("attack Rook Ogre rolled=20,6,6,6,6,5")


@pytest.mark.parametrize(
    ("words", "hp"),
    [
        ("", 38 - 6 - 8),
        ("skip=1", 38 - 8),
        ("halve=2", 38 - 6 - 4),
        ("ac=19", 38 - 8),
        ("ac=30", 38),
    ],
)
def test_each_hit_can_be_skipped_halved_or_judged_again(table, words, hp):
    table.run("action Ogre Fists hit=6 dmg=d8 attacks=2", "attack Ogre Rook rolled=10,6,15,8")
    table.run(f"apply {words}")
    assert table["Rook"].hp == hp


def test_an_ac_that_rises_before_the_hit_lands_is_counted(table):
    table.run("attack Ogre Rook greatclub rolled=10,1,1", "cond Rook ward ac=+5")
    assert "misses AC 21" in table.run("apply")
    assert table["Rook"].hp == 38


def test_a_condition_waits_with_the_damage_where_the_players_own_roll_can_turn_it(table):
    table.run("add wolf", "attack wolf Rook rolled=15,1,1,2")
    assert held(table, "Rook") == []
    table.run("apply half=Rook")
    assert (table["Rook"].hp, held(table, "Rook")) == (34, [])
    table.run("attack wolf Rook rolled=15,1,1,2", "apply")
    assert held(table, "Rook") == ["prone"]


def test_one_save_ends_one_of_two_holds():
    table = fight(Ogre=20, Ana=10)
    table.run("cond Ogre held save=wis:25", "cond Ogre held save=wis:10", "next")
    table.run("save Ogre rolled=13", "save Ogre rolled=13")
    assert [effect["lasts"] for effect in table["Ogre"].conditions] == ["Wis save DC 25 ends it"]


@pytest.mark.parametrize(
    "fate", ["dmg Ogre 99", "remove Ogre", "cond Ogre paralyzed", "skill Rook athletics rolled=14"]
)
def test_a_hold_ends_when_its_source_cannot_keep_it_or_it_is_escaped(table, fate):
    table.run("cond Rook grappled from=Ogre escape=14", "skill Rook athletics rolled=13")
    assert held(table, "Rook") == ["grappled"]
    table.run(fate)
    assert held(table, "Rook") == []


def test_what_an_effect_gave_goes_with_it(table):
    table.run("cond Rook mighty ac=+2 max=+5 str=+4 resist=physical", "dmg Rook 8 slashing")
    assert (table["Rook"].ac, table["Rook"].hp, table["Rook"].max_hp) == (18, 39, 43)
    assert table["Rook"].scores == {"str": 14}
    table.run("clear Rook mighty", "dmg Rook 8 slashing")
    assert (table["Rook"].ac, table["Rook"].hp, table["Rook"].max_hp) == (16, 30, 38)


def test_a_changed_score_moves_every_figure_that_includes_it(table):
    table.run("cond Rook stiff dex=-4", "cond Ogre weak str=-4")
    assert "10+5 = 15" in table.run("save Rook dex 15 rolled=10")
    assert "10+6 -2 Str = 14 against AC 14: hit, 4 " in table.run(
        "attack Ogre Rook greatclub rolled=10,1,1"
    )


def test_summoned_creatures_leave_with_the_concentration(table):
    table.run("add wolf x2 ally by=Rook")
    assert held(table, "Rook") == ["concentrating"]
    table.run("dmg Rook 38")
    assert [creature.name for creature in table.state.in_order] == ["Rook", "Ghoul", "Ogre"]


def test_a_form_has_its_own_hp_and_the_rest_of_a_hit_carries_over(table):
    table.run("dmg Rook 3", "form Rook wolf")
    assert (table["Rook"].hp, table["Rook"].ac) == (11, 13)
    assert "Bite at Ogre" in table.run("attack Rook Ogre")
    table.run("dismiss" if table.state.pending else "note missed", "dmg Rook 15")
    assert (table["Rook"].hp, table["Rook"].max_hp, table["Rook"].ac) == (31, 38, 16)
    assert held(table, "Rook") == []


@pytest.mark.parametrize("end", ["form Ogre off", "clear Rook concentrating", "remove Rook"])
def test_a_polymorph_ends_with_its_spell(table, end):
    table.run("form Ogre frog by=Rook")
    assert (table["Ogre"].hp, table["Ogre"].scores["int"]) == (1, 1)
    table.run(end)
    assert (table["Ogre"].hp, table["Ogre"].scores["int"]) == (59, 5)


@pytest.mark.parametrize(
    ("words", "key", "value"),
    [
        ("ac=+2", "ac", 18),
        ("ac=-2", "ac", 14),
        ("ac=12", "ac", 12),
        ("max=+5", "max_hp", 43),
        ("hp=-5", "hp", 33),
        ("xp=+640", "xp", 640),
        ("str=-4", "scores", {"str": 6}),
        ("level=+1", "level", 6),
    ],
)
def test_a_signed_number_changes_a_figure_that_has_no_sign(table, words, key, value):
    table.run(f"set Rook {words}")
    assert getattr(table["Rook"], key) == value


def test_a_modifier_is_set_as_written(table):
    table.run("set Rook dex-save=+2")
    assert "10+2 = 12" in table.run("save Rook dex 15 rolled=10")


def test_a_save_from_a_guess_says_so(table):
    assert "guess" in table.run("save Rook wis 15")
    assert "guess" not in table.run("save Rook dex 15", "save Ogre wis 15")


def test_a_duration_may_be_dice_unless_it_can_be_read_two_ways(table):
    table.run("cond Rook dazed 2d4t rolled=1,2", "cond Ogre dazed (2d4)h rolled=1,2")
    assert [table[name].conditions[0]["lasts"] for name in ("Rook", "Ogre")] == ["30m", "3h"]
    assert "could be dice" in table.refused("cond Rook dazed 2d4h")
    table.run("place safe", "pass 2d4t rolled=3,4")
    assert table.json["clock"]["turn"] == 7
    assert "dice" in table.refused("rest 2d4t")


def test_a_signed_name_is_no_condition(table):
    assert "clear" in table.refused("cond Rook -poisoned")
    assert not table["Rook"].conditions


def test_the_preview_of_an_untyped_hit_warns_of_a_defence(table):
    assert "Ghoul: Immune poison" in table.session.preview("dmg Ghoul 5").lines[-1]
    assert len(table.session.preview("dmg Ghoul 5 fire").lines) == 1
    assert len(table.session.preview("dmg Ogre 5").lines) == 1


def test_a_rounds_counters_are_full_when_a_fight_begins_and_are_recalled(table):
    table.run('add "adult red dragon" init=-5', "attack adult Rook tail", "react Ogre", "fight")
    assert table["Adult Red Dragon"].abilities["Legendary actions"]["left"] == 3
    assert held(table, "Ogre") == []
    assert "Adult Red Dragon has 3 legendary actions left." in table.run("next")


def test_back_moves_only_the_marker_and_nothing_happens_twice():
    table = fight(Ana=15, Orc=5)
    table.run("cond Ana burning dmg=2", "next", "next", "dmg Orc 7", "back")
    assert (turn(table), table["Orc"].hp) == ((1, "Orc"), 13)
    table.run("next")
    assert (turn(table), table["Ana"].hp, elapsed(table)) == ((2, "Ana"), 18, 6)
    table.run("back", "back")
    assert "first turn" in table.refused("back")


def test_next_side_passes_all_who_share_the_roll(table):
    table.run("add goblin x3 init=30", "set Ogre init=25", "fight", "next side")
    assert turn(table) == (1, "Ogre")


def test_retract_reverses_one_thing_and_keeps_what_came_after(table):
    table.run("dmg Ghoul 30", "dmg Rook 9", "cond Rook prone", "heal Rook 2", "dmg Ogre 4")
    table.run("retract 5")
    assert (table["Ghoul"].hp, table["Ghoul"].status, table["Rook"].hp) == (22, "up", 31)
    table.run("retract 2", "retract 2")
    assert (table["Rook"].hp, held(table, "Rook"), table["Ogre"].hp) == (29, [], 55)


def test_an_ambush_is_settled_against_passive_scores(table):
    table.run("set Rook perception=15", "add Cora pc hp=9 wis=8")
    said = table.run("skill Ghoul stealth ambush rolled=10")
    assert "Noticed by Rook (15). Unaware: Cora (9)." in said
    assert (held(table, "Rook"), held(table, "Cora")) == ([], ["surprised"])


def test_initiative_can_have_advantage_and_be_rolled_each_round(table):
    table.run("rule reroll-initiative=true", "cond Ogre quick init=adv")
    table.run("fight rolled=10,5,2,19")
    assert [table[name].initiative for name in ("Rook", "Ghoul", "Ogre")] == [10, 7, 18]
    table.run("next", "next", "next rolled=1,1,20,1")
    assert turn(table) == (2, "Rook")


def test_a_secret_effect_leaves_a_players_figures_as_they_knew_them(table):
    before = players_view(table.state)
    table.run("cond Rook cursed ac=-2 dex=-4 secret")
    assert (table["Rook"].ac, players_view(table.state)) == (12, before)
    assert "cannot be a secret" in table.refused("cond Rook frail max=-5 secret")


@pytest.mark.parametrize("line", ["dmg Rook 1", 'use Rook "Slot 1"'])
@pytest.mark.parametrize(
    ("rules", "rest", "goes_on"), [("vf5e", "short", False), ("5e", "long", True)]
)
def test_damage_or_a_spell_interrupts_a_rest_where_its_rules_say(line, rules, rest, goes_on):
    table = safe(rules, ROOK, "slots Rook 2", f"rest {rest} for=10m", line)
    assert bool(table.json["rest"]) == goes_on
