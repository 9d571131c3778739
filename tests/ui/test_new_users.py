"""What first evenings turned up: notes that hide a creature, refusals under keys, and prompts."""

import pytest

from tests.support.keys import Gm, text_of
from tests.support.table import Table
from tracker.model.pending import Outcome
from tracker.views import outlooks


def in_room(tmp_path, rules, text):
    path = tmp_path / "notes.md"
    path.write_text(f"# Notes\n\n## 1. Hall\n\n{text}\n")
    gm = Gm(rules).run("add Ann pc hp=30 ac=5", f"load {path}", "room 1")
    gm.controller.mode = None
    return gm


def left(gm, who, name):
    return gm.state.creatures[who].feature(name).left


def with_wizard(rules="5e-2024"):
    return Gm(rules).run(
        "add Wyn pc hp=44 class=wizard level=7 int=18", "add Tam pc hp=60 wis=30", "add ogre"
    )


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("A mage and 2 wolves. An invisible imp watches from the rafters.", {"Imp"}),
        ("A **mage** (Vask, posing as a prisoner) and 2 wolves.", {"Mage"}),
        ("Two goblins and an ogre wait in ambush; 2 wolves sleep.", {"Goblin", "Ogre"}),
        ("Hiding behind the crates are 3 goblins. An ogre sleeps.", {"Goblin"}),
        ("3 goblins live here. They hide in the loft.", {"Goblin"}),
        ("An ogre sleeps, while 2 wolves lurk outside.", {"Wolf"}),
        ("**Verdigris**, a young green dragon, lurks under the water.", {"Young Green Dragon"}),
        ("An imp sits here. The imp is invisible.", {"Imp"}),
        ("2 goblins guard a hidden door.", set()),
        ("2 orcs in hide armor. They are not hiding.", set()),
    ],
)
def test_those_that_the_notes_conceal_join_hidden(tmp_path, text, hidden):
    foes = [c for c in in_room(tmp_path, "5e", text).run("fight").state.in_order if c.foe]
    assert foes
    assert {foe.kind for foe in foes if foe.hidden} == hidden


def test_the_creature_with_figures_is_read_and_one_without_is_queried(tmp_path):
    gm = in_room(tmp_path, "pf1", "The vrock (CR 9) and 2 dretches.").run("fight")
    assert sorted(c.kind for c in gm.state.in_order if c.foe) == ["Dretch", "Dretch", "Vrock"]
    assert in_room(tmp_path, "pf1", "The vrock waits here.").state.here.in_doubt == ("1 Vrock",)


def test_a_doubtful_creature_is_offered_before_a_fight_with_nobody(tmp_path):
    gm = in_room(tmp_path, "bx", "A young white dragon, asleep.")
    assert "Perhaps 1 White Dragon" in gm.screen
    assert "stock 1 White Dragon" in gm.type("f")
    assert not gm.state.combat
    gm.type("#p⏎f")
    assert gm.state.combat
    assert gm["White Dragon"]


@pytest.mark.parametrize(
    ("words", "odds"),
    [
        ("Pit trap: 2-in-6 to trigger, 1d6 damage.", "2-in-6"),
        ("Pit trap, triggered on a 1-2 on a d6: 1d6 damage.", "2-in-6"),
        ("Pit trap (3 in 6), 1d6 damage.", "3-in-6"),
        (
            "Trap: 30% chance to trigger, 1d6 damage.",
            "30-in-100",
        ),
        ("Pit trap: 1-in-6 to spot, 1d6 damage.", "None"),
    ],
)
def test_a_traps_chance_is_read(tmp_path, words, odds):
    assert [str(trap.trigger) for trap in in_room(tmp_path, "bx", words).state.here.traps] == [odds]


def test_a_traps_chance_is_rolled(tmp_path):
    gm = in_room(tmp_path, "bx", "Pit trap: 2-in-6 to trigger, 1d6 damage.")
    assert not gm.run("trap Ann rolled=3").state.first_pending(Outcome)
    assert gm.run("trap Ann rolled=2,5", "apply")["Ann"].hp == 25
    assert gm.run("trap Ann force rolled=6", "apply")["Ann"].hp == 19


def test_a_key_casts_without_a_slot():
    gm = with_wizard().run("use Wyn slot 4")
    screen = gm.type("Abblight⏎C⏎")
    assert "^F casts it without a slot" in screen
    assert "Add f" not in screen
    gm.type("{ctrl+f}")
    assert gm.state.first_pending(Outcome)
    assert not gm.controller.mode


def test_a_key_overrides_only_the_refusal_that_is_in_view():
    gm = with_wizard().run("cond Wyn stunned")
    assert "^F does it anyway" in gm.type("Abfireball⏎C⏎")
    gm.type("{escape}{ctrl+f}")
    assert left(gm, 1, "Slot 3") == 3
    gm.type("Abfireball⏎C⏎{ctrl+f}")
    assert left(gm, 1, "Slot 3") == 2
    assert "Add force" in gm.type(":cast Wyn light⏎")


def test_a_willing_ally_fails_the_save():
    gm = with_wizard()
    assert "willing fails the save: press !" in gm.type("Abpolymorph⏎B")
    assert "without a roll (willing)" in gm.type("!⏎")
    assert "willing" not in Table.run(gm, "cast Wyn slow Ogre with=willing")


def test_slots_are_chosen_for_a_recovery():
    gm = with_wizard()
    gm.type("Ab1⏎")
    assert left(gm, 1, "Arcane Recovery") == 1
    gm.run("use Wyn slot 4", "use Wyn slot 3", "use Wyn slot 1", "fight").type("Ab12")
    assert left(gm, 1, "Arcane Recovery") == 1
    gm.run("end").type("{escape}Ab12")
    names = ("Arcane Recovery", "Slot 1", "Slot 3", "Slot 4")
    assert [left(gm, 1, name) for name in names] == [0, 4, 3, 0]


@pytest.mark.parametrize("width", [40, 80, 100])
def test_a_typed_total_stays_in_view(width):
    gm = with_wizard().run("add cultist x7")
    gm.type("Abfireball⏎BCDEFGHIJ28")
    assert text_of(gm.controller, width).splitlines()[-2].endswith("damage 28")


def test_a_casting_time_is_shown():
    gm = Gm("5e-2024").run("add Odo pc hp=52 class=cleric level=7 wis=18")
    assert "Takes 10 minutes to cast" in gm.type("Abprayer of healing⏎")


def test_the_recap_knows_who_was_brought_back():
    table = Table("5e")
    table.run("add Ann pc hp=9", "add Bo pc hp=9", "dmg Ann,Bo 200", "heal Ann 1 force")
    assert {"Fallen: Bo", "Brought back: Ann"} <= set(table.run("recap").splitlines())


def test_hit_dice_get_no_verdict():
    gm = Gm("bx").run("add Ann pc hp=30 level=14", "add white dragon")
    assert "6 HD" in gm.screen
    assert "trivial" not in gm.screen


def test_a_slow_poison_is_on_the_clock_and_in_a_rests_preview():
    gm = Gm("bx").run("add Pip pc hp=7", "cond Pip deadly poison count=2", "pass 3m")
    assert "deadly poison 2 turns" in gm.screen
    assert (1200, "Pip dies of deadly poison") in outlooks.agenda(gm.state, 6)
    assert "Pip dies of deadly poison" in gm.type("r")


@pytest.mark.parametrize(("keys", "is_potent"), [("B", True), ("B!", False), ("BC", False)])
def test_a_hold_on_one_target_is_potent(keys, is_potent):
    gm = Gm("bx").run("add Ivy pc hp=17 class=cleric level=4", "add bandit x2")
    gm.type(f"Abhold p⏎{keys}⏎")
    assert any("-2" in entry.text for entry in gm.store.recent(9)) == is_potent


@pytest.mark.parametrize(
    ("tags", "action"), [("B", "Channel Energy"), ("C", "Harm Undead"), ("CCB", "Channel Energy")]
)
def test_the_action_offered_fits_the_targets(tags, action):
    gm = Gm("pf1").run("add Kyra pc hp=52 class=cleric level=7", "add Lem pc hp=45", "add mummy")
    gm.type(f"Ab1{tags}")
    assert gm.controller.mode.move.action.name == action


@pytest.mark.parametrize(("rules", "xp"), [("pf1", 35_000), ("5e", 23_000), ("bx", 50_000)])
def test_xp_that_was_never_given_shows_what_the_level_begins_at(rules, xp):
    gm = Gm(rules).run("add Ann pc hp=40 class=cleric level=7")
    gm.type("A")
    assert f"0 XP counted; level 7 begins at {xp:,}" in text_of(gm.controller, 140, 50)
    gm.run(f"set Ann xp={xp}")
    assert f"{xp:,} XP, level 8 at" in text_of(gm.controller, 140, 50)


def test_defences_and_a_smite_read_as_words():
    gm = Gm("pf1").run("add Se pc hp=50 class=paladin level=7 cha=16", "add mummy")
    gm.run("attack Se Mummy smite").type("{escape}A")
    screen = text_of(gm.controller, 140, 50)
    assert "Attacks: +3 if the target is Mummy" in screen
    assert "counts as" not in screen
    assert "Immune nonlethal damage, death damage" in screen


def test_an_effect_that_only_keeps_count_ends_unsaid():
    table = Table("pf1")
    table.run("add Ann pc hp=50", "cond Ann wyvern poison saves count=1")
    assert table.state.party[0].effects
    assert "saves ends" not in table.run("clear Ann wyvern poison saves")
    assert not table.state.party[0].effects
