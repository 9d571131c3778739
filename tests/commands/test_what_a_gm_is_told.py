from tests.support.table import Table


def test_a_failed_save_names_its_condition(table):
    table.run("add Ana pc hp=20 ac=10", "add wolf")
    assert "To apply: 4 to Ana (prone)" in table.run("attack wolf Ana rolled=15,1,1,2")


def test_a_low_bx_armour_class_is_descending():
    table = Table("bx")
    table.run("add Dagna pc hp=9 ac=4", "monster Brute hp=5 hit=0 dmg=1", "add Brute")
    assert "14+0 = 14 against AC 4 [15]: miss" in table.run("attack Brute Dagna rolled=14")
    assert ": hit" in table.run("attack Brute Dagna rolled=15")
    assert "12+0 = 12 against DC 12, saved" in table.run("save Dagna poison 12 rolled=12")


def test_every_day_without_food_is_told(table):
    table.run("add Ana pc hp=9", "place safe", "supply rations 1")
    assert table.run("pass 3d").count("No meal for Ana") == 2
    assert table.state.party[0].upkeep.missed_meals == 2
    table.run("supply rations 1", "pass 1d")
    assert table.state.party[0].upkeep.missed_meals == 0


def test_a_month_in_town_wearies_nobody():
    table = Table("bx")
    assert "weary" not in table.run("add Ana pc hp=9", "place safe", "pass 30d")


def test_a_time_to_come_is_what_the_clock_will_read_but_a_wait_is_rounded_up(table):
    table.run("add Ana pc hp=9", "place safe", "pass 20s", "rest short")
    assert "at 08:30" in table.run("timer bell 10m")
    assert "earliest it can begin is 09:21" in table.refused("rest short")


def test_a_troll_at_zero_is_cleared_away_when_the_fight_is_ended(table):
    table.run("add Ana pc hp=9", "add troll", "fight", "dmg troll 90", "end")
    assert [one["name"] for one in table.json["creatures"]] == ["Ana"]


def test_a_given_maximum_has_body_inside_it():
    table = Table("body-luck-additive")
    table.run("add Ana pc hp=5/10 body=3")
    assert (table["Ana"].hp, table["Ana"].max_hp) == (5, 10)


def test_hit_dice_can_be_spent_until_the_clock_moves_even_as_a_fight_begins(table):
    table.run("add Ana pc hp=20 hd=2d8", "place safe", "dmg Ana 9", "rest short", "fight")
    table.run("spend Ana rolled=4")
    assert table["Ana"].hp == 15


def test_a_maximum_comes_back_after_rules_that_ignore_it(table):
    table.run("add Ana pc hp=51", "dmg Ana 5", "rules flat-ten", "rules vf5e")
    assert (table["Ana"].hp, table["Ana"].max_hp) == (46, 51)


def test_a_face_given_with_next_is_the_dying_characters_roll():
    table = Table("pf1")
    table.run("add Orc hp=5 init=9", "add Ana pc hp=5 init=1", "fight", "dmg Ana 7")
    table.run("next rolled=1")
    assert (table["Ana"].hp, table.json["reminders"]) == (-3, [])


def test_low_scores_in_a_sheet_are_not_taken_for_modifiers(table, tmp_path):
    sheet = tmp_path / "party.csv"
    for name, text in (("A", "name,con score\nA,3"), ("B", "name,str,con\nB,15,3")):
        sheet.write_text(text)
        table.run(f"import {sheet}")
        assert table[name].scores["con"] == 3
    sheet.write_text("name,con\nC,3")
    assert "could be a score or a modifier" in table.refused(f"import {sheet}")
