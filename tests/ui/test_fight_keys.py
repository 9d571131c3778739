import pytest

from tests.support.keys import Gm
from tracker.model.pending import Outcome


def test_a_number_and_enter_damages_the_first_row(gm):
    assert "Rollo: 7 damage. 65 → 58." in gm.type("7")
    assert gm["Rollo"].hp == 65
    assert "58/65" in gm.type("⏎")


def test_the_selection_stays_on_the_last_target_and_ignores_the_turn(gm):
    gm.type("C7⏎nn3⏎")
    assert gm["Ogre"].hp == 49
    gm.type("n2⏎")
    assert gm["Ogre"].hp == 47


def test_j_k_and_the_arrows_move_and_stop_at_the_ends(gm):
    gm.type("kkj{down}{down}{up}1⏎jjjjjj2⏎")
    assert (gm["Ogre"].hp, gm["Goblin 3"].hp) == (58, 28)


def test_tags_in_a_row_mark_and_marks_clear_after_the_action(gm):
    gm.type("DEF5⏎1⏎")
    assert [gm[f"Goblin {n}"].hp for n in (1, 2, 3)] == [25, 25, 24]


def test_a_tag_pressed_again_is_unmarked_and_escape_clears_all(gm):
    gm.type("DEFE5⏎DE{escape}1⏎")
    assert [gm[f"Goblin {n}"].hp for n in (1, 2, 3)] == [25, 29, 25]


@pytest.mark.parametrize(
    ("typed", "lost"),
    [
        ("10fi", 5),
        ("10 fire", 5),
        ("10fi/", 2),
        ("10fo", 10),
        ("10fi4co", 9),
        ("20/2", 10),
        ("2d6+1sl rolled=3,4", 8),
        ("4d6kh3fi rolled=1,2,3,5", 5),
        ("10fi/ogre", 2),
    ],
)
def test_damage_shorthand(gm, typed, lost):
    gm.type(f"C{typed}⏎")
    assert gm["Ogre"].hp == 59 - lost


def test_a_preview_gives_no_roll_away(gm):
    assert "Rolls 2d6 damage to " in gm.type("C2d6")
    assert "→" not in gm.screen


def test_a_mistake_changes_nothing_and_the_text_stays(gm):
    screen = gm.type("C7fyre⏎")
    assert 'Did you mean "fire"?' in screen
    assert "7fyre" in screen
    gm.type("{backspace}{backspace}{backspace}i⏎")
    assert gm["Ogre"].hp == 56


@pytest.mark.parametrize("cancel", ["{escape}", "{ctrl+c}", "{ctrl+g}", "{backspace}{backspace}⏎"])
def test_cancelling_a_prompt(gm, cancel):
    gm.type(f"7{cancel}n")
    assert gm["Rollo"].hp == 65
    assert gm.json["combat"]["active"] == "Svara"


@pytest.mark.parametrize(
    ("typed", "name", "lasts"),
    [
        ("po3", "poisoned", "3r"),
        ("po 3", "poisoned", "3r"),
        ("pr", "prone", ""),
        ("hexed1h", "hexed", "1h"),
        ("faerie fire 2", "faerie fire", "2r"),
        ("st save=con:13", "stunned", "Con save DC 13 ends it"),
    ],
)
def test_condition_shorthand(gm, typed, name, lasts):
    gm.type(f"Cc{typed}⏎")
    assert gm["Ogre"].conditions == [{"name": name, "lasts": lasts}]


def test_a_condition_is_explained_and_can_be_ended_from_a_menu(gm):
    assert "Attacks and checks at disadvantage." in gm.type("Ccpo")
    gm.type("⏎z1")
    assert gm["Ogre"].conditions == []


def test_heal_temp_undo_and_redo(gm):
    gm.type("A20⏎h5⏎=8⏎")
    assert (gm["Rollo"].hp, gm["Rollo"].temp_hp) == (50, 8)
    assert "Undid heal Rollo 5" in gm.type("uu")
    assert gm["Rollo"].hp == 45
    gm.type("{ctrl+r}")
    assert gm["Rollo"].hp == 50


def test_an_attack_is_rolled_and_one_more_key_applies_it(gm):
    gm.run("set Svara ac=0").type("nnB")
    assert "Ogre attacks Svara (AC 0), with advantage" in gm.type("xa")
    assert "Ogre's Greatclub: " in gm.type("⏎")
    ((amount, _),) = gm.state.first_pending(Outcome).hits[0].parts
    assert gm["Svara"].hp == 51
    gm.type("⏎")
    assert gm["Svara"].hp == 51 - amount


def test_a_death_save_waits_in_view_and_takes_a_real_die(gm):
    assert "Svara: death save" in gm.type("B51⏎n")
    gm.type("⏎4⏎")
    assert gm["Svara"].death_saves == {"successes": 0, "failures": 1}


def test_a_concentration_save_takes_a_verdict(gm):
    gm.run("cond Ogre held by=Svara")
    assert "DC 11" in gm.type("B22⏎")
    gm.type("⏎f⏎")
    assert gm["Ogre"].conditions == []


def test_saves_for_many(gm):
    gm.type("DEsdex15 10fi rolled=20,1⏎")
    assert (gm["Goblin 1"].hp, gm["Goblin 2"].hp) == (25, 20)


def test_abilities_are_two_keys_away(gm):
    gm.run("ability Rollo Rage 3").type("b1")
    assert gm["Rollo"].abilities["Rage"]["left"] == 2


def test_moving_hiding_and_removing(gm):
    gm.type("C<*F{delete}1⏎")
    assert [one["name"] for one in gm.json["creatures"]][:3] == ["Rollo", "Ogre", "Svara"]
    assert gm["Ogre"].hidden
    assert gm["Goblin 2"].hp == 29


def test_past_z_a_creature_is_found_by_name(gm):
    gm.run("add kobold x60 init=1").type("/kobold 57⏎2⏎")
    assert gm["Kobold 57"].hp == 3
    assert "Kobold 57" in gm.screen


def test_the_walk_takes_each_score_or_keeps_the_roll():
    gm = Gm().run("add Ana pc hp=9", "add Bo pc hp=9", "add orc")
    assert "initiative for Ana" in gm.type("i")
    rolled = gm["Ana"].initiative
    gm.type("⏎30⏎")
    assert (gm["Ana"].initiative, gm["Bo"].initiative) == (rolled, 30)
    assert gm.json["combat"]["active"] == "Bo"


def test_a_setting_begins_every_fight_with_the_walk():
    gm = Gm(ask_initiative=True).run("add Ana pc hp=9", "add orc")
    gm.type("f31⏎")
    assert gm["Ana"].initiative == 31


def test_adding_shows_the_stat_block_and_takes_extra_words(gm):
    assert "Bite: +4" in gm.type("a2wolf")
    gm.type(" hidden⏎aMud Man hp=9 ac=11⏎")
    assert (gm["Wolf 2"].hidden, gm["Mud Man"].ac) == (True, 11)


def test_adding_offers_prepared_encounters_and_a_games_made_up_creatures():
    gm = Gm("bx").run("prepare den 2 orcs hp=4")
    gm.type("aden⏎a{down}⏎")
    assert len(gm.json["creatures"]) == 3


def test_a_target_that_someone_else_removed_is_not_swapped_for_another(gm):
    gm.run("add Goblin x9").type("D7")
    gm.session.run('remove "Goblin 1"')
    assert "Goblin 1 has left the table." in gm.type("⏎")
    assert all(one["hp"] == one["max_hp"] for one in gm.json["creatures"])


@pytest.mark.parametrize("typed", ["Z7⏎", "CZ7⏎", "CDZE7⏎", "Zcpo3⏎", "Zh1⏎", "Z{delete}"])
def test_a_slip_of_the_tag_hits_nobody_else(gm, typed):
    before = gm.state
    assert "Tag Z is not on the table." in gm.type(typed)
    assert gm.state == before


def test_conditions_that_do_not_fit_get_a_line_of_their_own(gm):
    gm.run(*(f"cond Ogre {name}" for name in ("poisoned", "frightened", "restrained")))
    assert "11 poisoned " in gm.screen
    assert "\n        frightened, restrained" in gm.screen


def test_players_own_saves_overrule_the_trackers(gm):
    gm.run("add adult red dragon", f"attack adult party fire breath rolled={'1,' * 18}20,1")
    assert "s who saved" in gm.screen
    gm.type("sB⏎")
    assert (gm["Rollo"].hp, gm["Svara"].hp) == (65 - 18, 51 - 9)


def test_a_legendary_resistance_from_the_menu_halves_what_is_waiting(gm):
    gm.run("add adult red dragon")
    assert "has Legendary Resistance" in gm.type("Gsdex30 40co⏎")
    gm.type("b3⏎")
    assert gm["Adult Red Dragon"].hp == 256 - 20


def test_marked_monsters_attack_as_a_volley_that_goes_round_the_targets(gm):
    assert "3 × Goblin attack Rollo (AC 17) and Svara (AC 15)" in gm.type("nnDEFxAB")
    gm.type("⏎")
    blows = [one.text.rpartition(": ")[0].rpartition(": ")[0] for one in gm.store.recent(3)]
    assert blows == [
        f"Goblin {n}: Scimitar at {who}" for n, who in enumerate(["Rollo", "Svara", "Rollo"], 1)
    ]


def test_a_tag_and_x_is_a_legendary_action_in_another_monsters_turn(gm):
    assert "legendary 3" in gm.run("add adult red dragon init=1").type("nn")
    assert "Wing Attack (legendary)" in gm.type("Gx")
    gm.type("A8")
    assert gm["Adult Red Dragon"].abilities["Legendary actions"]["left"] == 1


def test_a_monster_goes_before_a_prepared_encounter_that_begins_the_same(gm):
    gm.run("prepare orc-den 4 kobolds").type("aorc hidden⏎aorc⏎")
    assert (gm["Orc"].hidden, gm["Orc 2"].hidden, len(gm.json["creatures"])) == (True, False, 8)


def test_spare_backspaces_skip_no_save(gm):
    gm.run("cond Svara concentrating", "dmg Svara 1").type("7" + "{backspace}" * 4 + "⏎")
    assert gm.json["reminders"]


def test_secret_is_secret_in_any_letter_case(gm):
    gm.type("Accha1h30m SECRET⏎")
    (held,) = gm.state.party[0].effects
    assert (held.name, held.duration.ends, held.secret) == ("charmed", 5400, True)


def test_a_conditions_name_hides_no_other_mark_in_the_pane(gm):
    gm.run("dmg Rollo 40", "cond Rollo Blood")
    assert "│ Bloodied" in gm.screen


def test_a_target_that_was_typed_is_scrolled_into_view(gm):
    assert "› 1 Kobold 57" in gm.run("add kobold x60 init=1").type(":dmg k57 1⏎")


def test_five_keys_bring_a_ghouls_paralysis_with_its_duration_and_its_save():
    gm = Gm("5e").run("add Rook pc hp=38 ac=1 con-save=-20 init=3", "add ghoul init=20", "fight")
    gm.type("Axc⏎⏎")
    assert gm["Rook"].conditions == [
        {"name": "paralyzed", "lasts": "10r, Con save DC 10 ends it, from Ghoul"}
    ]


def test_three_keys_begin_a_rage():
    gm = Gm("5e").run("add Grok pc hp=38 class=barbarian level=3")
    gm.type("Ab1A11sl⏎")
    assert (gm["Grok"].abilities["Rage"]["left"], gm["Grok"].hp) == (2, 33)


def test_every_hit_of_a_volley_is_in_view_and_the_prompt_remembers_pack_tactics():
    gm = Gm("5e").run("add Rook pc hp=380 ac=1 init=3", "add wolf x4 init=15", "fight")
    assert "! pack tactics" in gm.type("BCDExA")
    screen = gm.type("!⏎")
    assert all(f" {n}. Wolf {n} at Rook: " in screen for n in (1, 2, 3, 4))
    assert "advantage: pack tactics" in gm.store.recent(9)[1].text
    assert "pack tactics on" in gm.type("⏎nAx")


def test_a_key_that_the_settings_use_is_given_up_by_an_action_that_yields():
    gm = Gm(keys={"mark": ","}).run("add ogre")
    gm.type(",")
    assert gm.controller.selection.marks == (1,)


def test_a_bare_tag_is_taken_in_a_prompt_and_in_a_command():
    gm = Gm().run("add Cora pc hp=9", "add Rook pc hp=9", "add orc")
    gm.type("Bchexed by=C⏎")
    assert gm["Orc"].conditions[0]["name"] == "concentrating"
    gm.run("dmg B 2", "dmg c 3")
    assert (gm["Rook"].hp, gm["Cora"].hp) == (7, 6)


def test_a_prompt_moves_and_deletes_by_word():
    gm = Gm().run("add Rook pc hp=9")
    gm.type(":dmg nobody 5 fire{ctrl+left}{ctrl+left}{ctrl+w}Rook {ctrl+right}{ctrl+delete}⏎")
    assert "Rook: 5 damage" in gm.screen
