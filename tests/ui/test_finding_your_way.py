import pytest

from tests.support.keys import Gm, keys_of, press, text_of
from tests.ui.test_pasting import WREN
from tracker.session.session import Session
from tracker.storage import campaigns
from tracker.ui.gm.first_start import FirstStart
from tracker.ui.player.screen import PlayerScreen
from tracker.ui.toolkit.settings import Settings
from tracker.views import lookups


def play(controller, typed):
    for key in keys_of(typed):
        press(controller, key)
        controller = controller.successor or controller
    return controller


def test_an_empty_table_says_what_to_press():
    assert "a   add monsters" in Gm().screen


def test_the_party_prompt_takes_the_sides_that_add_does():
    gm = Gm("bx")
    gm.type("pHob 4 7 ally⏎Nob 4 7 Retainer⏎Big Ally 9 5⏎Ally 8 hidden⏎⏎")
    assert [(one.name, one.side, one.retainer, one.hp) for one in gm.state.in_order] == [
        ("Hob", "ally", False, 4),
        ("Nob", "ally", True, 4),
        ("Big Ally", "pc", False, 9),
        ("Ally", "pc", False, 8),
    ]


def test_the_first_start_leads_to_a_party(tmp_path):
    controller = play(FirstStart("gm", Settings()), "Vale⏎")
    assert "Pathfinder 1e by the book" in text_of(controller)
    controller = play(controller, "bruis⏎Svara the Red 51 15 con=14⏎Bo hp=9⏎⏎")
    assert [(one.name, one.hp, one.stats.ac) for one in controller.state.party] == [
        ("Svara the Red", 51, 15),
        ("Bo", 9, None),
    ]
    (tmp_path / "my party.csv").write_text("name,hp\nAna,20\n")
    controller = play(controller, f"p{tmp_path}/my party.csv⏎")
    assert (controller.state.rules.name, len(controller.state.party)) == ("bruises-wounds", 3)
    controller = play(controller, "{ctrl+o}Other⏎⏎⏎{ctrl+o}vale⏎")
    assert campaigns.names() == ["Other", "Vale"]
    assert "Svara the Red" in text_of(controller)
    controller.close()


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("deat", "deathsave "),
        ("dmg og", "dmg Ogre "),
        ("dmg Ogre,go", 'dmg Ogre,"Goblin 1"'),
        ("dmg Ogre 5 ne", "dmg Ogre 5 necrotic "),
        ("dmg foes 5 half=og", "dmg foes 5 half=Ogre "),
        ("cond Ogre fri", "cond Ogre frightened "),
        ("cond Ogre prone until=end:Sv", "cond Ogre prone until=end:Svara "),
        ("set Ogre vu", "set Ogre vuln="),
        ("attack Ogre Rollo jav", "attack Ogre Rollo Javelin "),
        ("add owlb", "add Owlbear "),
        ("place bar", "place barricaded "),
        ("rest sh", "rest short "),
    ],
)
def test_tab_completes(gm, typed, completed):
    gm.type(f":{typed}{{tab}}")
    assert gm.controller.mode.editor.text == completed


def test_the_arrows_recall_commands_that_begin_the_same(gm):
    gm.type(":dmg Ogre 1⏎:roll d6⏎:dm{up}⏎")
    assert gm["Ogre"].hp == 57


def test_a_refused_command_does_not_swallow_the_next_one_typed_ahead(gm):
    gm.type(":dgm Ogre 1⏎:dmg Ogre 2⏎")
    assert gm["Ogre"].hp == 57


def test_a_paste_is_text_and_never_keys(gm):
    gm.controller.paste("q\x1b[2J\nn")
    assert not gm.controller.is_closing
    assert ":q[2J; n" in gm.screen


def test_a_table_can_be_pasted_as_lines(gm):
    gm.type(":table den ")
    gm.controller.paste("1-2 2d4 goblins\r\n3-4 an ogre\r\n")
    gm.type("⏎")
    assert len(gm.state.tables["den"].rows) == 2


def test_the_palette_runs_keys_and_begins_commands(gm):
    gm.type("{ctrl+p}next turn⏎")
    assert gm.json["combat"]["active"] == "Svara"
    assert ":deathsave" in gm.type("{ctrl+p}dthsv⏎")


def test_the_palette_lists_the_topics_once_and_again_when_they_change(gm, monkeypatch):
    listings = []
    topics = lookups.topics
    monkeypatch.setattr(lookups, "topics", lambda *given: listings.append(1) or topics(*given))
    gm.type("{ctrl+p}")
    gm.controller.poll()
    assert len(listings) == 1
    assert "Ash Wren" not in gm.type("{escape}{ctrl+p}ash wr")
    assert len(listings) == 1
    gm.type("{escape}")
    gm.controller.paste(WREN)
    assert "AC 13, 18 HP" in gm.type("l{ctrl+p}ash wr")


@pytest.mark.parametrize("key", ["{right}", "{left}", "{end}", "{delete}"])
def test_a_key_that_changes_no_letter_leaves_a_pickers_choice_alone(gm, key):
    gm.type(f"/goblin{{down}}{{down}}{key}⏎5⏎")
    assert [gm[f"Goblin {n}"].hp for n in (1, 2, 3)] == [30, 30, 25]


def test_the_spell_picker_keeps_the_table_in_view_until_asked_for_the_page():
    gm = Gm("5e").run('add Cora pc hp=44 class="wizard 6" int=18', "add ogre")
    screen = gm.type("Abfireb")
    assert "8d6 fire, DC 15 Dex for half" in screen
    assert "59/59" in screen
    assert "Slot 4: 9d6" in gm.type("{right}")
    gm.type("⏎B20⏎")
    assert gm["Cora"].abilities["Slot 3"]["left"] == 2


def test_a_seat_whose_character_has_changed_sides_still_has_a_narrow_screen():
    gm = Gm("5e").run("add Ana pc hp=9")
    seat = PlayerScreen(Session(gm.store, "player", 1), Settings())
    gm.run("set Ana ally")
    seat.changed(seat.state, None)
    screen = text_of(seat, 60, 12)
    assert "Ana unhurt" in screen
    assert "9/9" not in screen


def test_help_has_keys_and_commands_with_examples(gm):
    assert "Ccpo3⏎" in gm.type("?")
    assert ":help dmg" in gm.type("{end}")


def test_the_journal_is_searched_as_you_type(gm):
    screen = gm.run("note the Idol is a fake", *["dmg Ogre 0"] * 300).type("gidol")
    assert "the Idol is a fake" in screen
    assert "Ogre" not in screen
    assert "Rollo joins" in gm.type("{ctrl+u}" + "{pageup}" * 40)


@pytest.mark.parametrize("typed", [":", "7", "r", "a", "g", "{ctrl+p}"])
def test_help_is_a_key_away_in_any_mode_and_leads_back(gm, typed):
    screen = gm.type(typed)
    assert screen.endswith("? help")
    assert "Next turn" in gm.type("?")
    assert gm.type("{escape}") == screen


def test_the_selection_stays_on_a_target_that_was_typed(gm):
    gm.type(":dmg Ogre 5⏎3⏎")
    assert (gm["Ogre"].hp, gm["Rollo"].hp) == (51, 65)
