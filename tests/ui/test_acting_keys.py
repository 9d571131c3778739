"""Who acts, with what, and with whose dice: the keys `x`, `b` and ^X."""

import pytest

from tests.support.keys import Gm
from tracker.model.pending import Outcome
from tracker.ui.gm.screen import GmScreen
from tracker.ui.toolkit.settings import Settings

MYSTIC = """
base = "5e"
[classes.mystic]
hit-die = 8
casts-with = "wis"
slots = [[2]]
features.Touch = { uses = "15", action = { name = "Touch", pool = true } }
features.Boon = { uses = "1", action = { name = "Boon", casts = "guiding bolt" } }
features.Focus.uses = "4"
features.Omen.uses = "2"
features.Mend = { uses = "1", action = { name = "Mend", range = "self", heal = "d10" } }
features.Spark.action = { name = "Spark", spends = "Focus", cost = 2, damage = [{ dice = "d6" }] }
features.Soothe.action = { name = "Soothe", spends = "Focus", heal = "d6" }
"""


def left(gm, who, ability):
    return gm[who].abilities[ability]["left"]


def conditions(gm, who):
    return [one["name"] for one in gm[who].conditions]


def waiting(gm):
    return [item.action for item in gm.state.pending if isinstance(item, Outcome)]


@pytest.fixture
def mystic(tmp_path):
    (rules := tmp_path / "mystic.toml").write_text(MYSTIC)
    gm = Gm(rules).run("add Mys pc hp=9/30 wis=14 class=mystic init=9")
    return gm.run("add Bo pc hp=10/30 init=5", "add ogre init=1", "fight")


@pytest.fixture
def cleric():
    gm = Gm("bx").run("add Cora pc hp=9 ac=4 class=cleric level=2", "add skeleton x3")
    return gm.run("fight rolled=6,1")


@pytest.fixture
def ghoul():
    """Its rows are Claws and Bite."""
    return Gm("5e").run("add Rook pc hp=38 ac=1 init=3", "add ghoul init=20", "fight")


@pytest.fixture
def duel():
    gm = Gm("5e-2024").run("add Ilse pc hp=90 class=wizard level=5 int=18 init=20")
    return gm.run("add Odo pc hp=90 class=cleric level=5 init=15", "add mage init=1", "fight")


@pytest.mark.parametrize("opening", ["Ax", "b2", "bturn⏎", "{ctrl+p}turn undead⏎"])
def test_a_players_turning_roll_is_typed_wherever_the_action_is_found(cleric, opening):
    assert "0-9 real roll,hit dice" in cleric.type(opening)
    cleric.type("BCD10,2⏎⏎")
    assert [conditions(cleric, f"Skeleton {n}") for n in (1, 2, 3)] == [["turned"], ["turned"], []]
    assert cleric["Cora"].hp == 9


@pytest.mark.parametrize(
    ("typed", "action", "face"),
    [
        ("18", "Claws", 18),
        ("20", "Claws", 20),
        ("7", "Claws", 7),
        ("=2", "Claws", 2),
        ("2=12", "Bite", 12),
        ("2A2", "Bite", 2),
        ("b2", "Bite", 2),
        ("18b", "Bite", 18),
        ("19{backspace}4", "Claws", 14),
        ("a3,17", "Claws", 17),
    ],
)
def test_a_monsters_real_d20_fires_nothing_until_enter(ghoul, typed, action, face):
    before = ghoul.state
    ghoul.type(f"Ax{typed}")
    assert ghoul.state is before
    ghoul.type("⏎")
    outcome = ghoul.state.first_pending(Outcome)
    assert (outcome.action, outcome.hits[0].roll.face) == (action, face)


def test_a_rows_digit_chooses_it_and_a_refused_roll_can_be_mended(ghoul):
    assert "1-2 choose  = real d20" in ghoul.type("Ax")
    assert "A d20 cannot show 155." in ghoul.type("2=155⏎")
    ghoul.type("{backspace}⏎")
    assert waiting(ghoul) == ["Bite"]


@pytest.mark.parametrize(("typed", "hp"), [("2", 57), ("12", 47), ("=1", 59), ("=19,3", 56)])
def test_a_characters_digits_are_damage_and_after_the_sign_a_d20(typed, hp):
    gm = Gm("5e").run("add Rook pc hp=9 init=20", "add ogre init=1", "fight")
    gm.run("action Rook Axe hit=0 dmg=1d12sl", "action Rook Bow hit=0 dmg=1d6+1pi")
    gm.type(f"Bx{typed}⏎⏎")
    assert gm["Ogre"].hp == hp


@pytest.mark.parametrize(
    ("typed", "figures", "ability", "uses"),
    [
        ("b1B4⏎", (9, 14, 59), "Touch", 11),
        ("b1⏎", (24, 10, 59), "Touch", 0),
        ("b2C11⏎⏎", (9, 10, 48), "Boon", 0),
        ("b3C5⏎⏎", (9, 10, 54), "Focus", 2),
        ("b3soB5⏎", (9, 15, 59), "Focus", 3),
        ("b3{up}⏎", (9, 10, 59), "Focus", 3),
        ("bsoo⏎B5⏎", (9, 15, 59), "Focus", 3),
        ("b4", (9, 10, 59), "Omen", 1),
        ("b57⏎", (16, 10, 59), "Mend", 0),
    ],
)
def test_an_ability_leads_to_the_actions_that_spend_it(mystic, typed, figures, ability, uses):
    mystic.type(typed)
    assert tuple(mystic[name].hp for name in ("Mys", "Bo", "Ogre")) == figures
    assert (left(mystic, "Mys", ability), left(mystic, "Mys", "Slot 1")) == (uses, 2)


def test_wild_shape_asks_for_the_form():
    gm = Gm("5e-2024").run("add Fern pc hp=30 class=druid level=5")
    gm.type("Ab1wolf⏎")
    assert (conditions(gm, "Fern"), left(gm, "Fern", "Wild Shape")) == (["Wolf form"], 1)


@pytest.mark.parametrize(("lead", "caster"), [("", "Odo"), ("A", "Ilse"), ("Bk", "Ilse")])
def test_whoever_is_up_casts_unless_another_was_just_picked_out(duel, lead, caster):
    duel.type("A1⏎n")
    screen = duel.type(f"{lead}bbless⏎")
    assert f"{caster} casts Bless on" in screen
    assert ("is no cleric or paladin" in screen) == (caster == "Ilse")
    duel.type("⏎")
    assert left(duel, caster, "Slot 1") == 3


def test_the_prompt_warns_of_a_spell_that_would_end(duel):
    assert "ends Ilse's concentration on Fly" in duel.type("bfly⏎⏎bhaste⏎")


def test_a_harmful_spell_without_an_area_needs_a_target(duel):
    before = duel.state
    assert "Press the tag of each target" in duel.type("bhold person⏎⏎")
    assert duel.state is before
    duel.type("{escape}bweb⏎⏎")
    assert conditions(duel, "Ilse") == ["concentrating"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("counter", "Mage casts Counterspell on Ilse"),
        ("arcane", "Mage attacks Ilse\n"),
        ("detect", "Mage casts Detect Magic on Ilse\n"),
        ("cold", "Mage casts Cone of Cold on Ilse"),
        ("countess⏎", 'Mage has nothing called "countess"'),
        ("quarterstaff⏎", 'nothing called "quarterstaff"'),
    ],
)
def test_a_typed_name_chooses_what_it_names_or_nothing(duel, typed, shown):
    before = duel.run("next", "next").state
    screen = duel.type(f"xA{typed}")
    assert duel.state is before
    assert shown in screen


def test_a_monster_counters_off_its_turn_and_each_outcome_is_answered_alone(duel):
    assert (
        "To counter it first: Mage, Cx."
        in duel.run("cast Ilse fireball mage total=30 rolled=1").screen
    )
    screen = duel.type("Cx⏎")
    assert waiting(duel) == ["Counterspell", "Fireball"]
    assert "Still waiting after that: Ilse's Fireball: 30 to Mage." in screen
    assert "saved against Counterspell" in duel.type("s")
    assert "To counter" not in duel.type("A⏎")
    duel.type("⏎")
    assert duel["Mage"].hp == 81 - 30


def test_a_character_counters_and_backspace_drops_only_the_reaction(duel):
    duel.run("cast mage cone of cold Odo")
    assert "To counter it first: Ilse, Ab counterspell." in duel.screen
    duel.type("Abcounterspell⏎⏎{backspace}")
    assert waiting(duel) == ["Cone of Cold"]
    duel.type("uuAbcounterspell⏎⏎s⏎")
    assert (waiting(duel), duel["Odo"].hp) == ([], 90)


def test_a_reaction_with_nothing_waiting_is_among_a_monsters_abilities():
    gm = Gm("5e").run("add Rook pc hp=9 init=20", "add knight init=1", "fight")
    gm.type("Bbparry⏎")
    gm.type("⏎")
    assert "reacted" in conditions(gm, "Knight")


def test_one_key_takes_what_is_due_whoever_is_up_and_on_any_screen():
    gm = Gm("5e").run("add Fern pc hp=9 class=druid level=3 wis=16 init=20")
    gm.run("add ogre init=9", "add troll init=5", "fight", "cast Fern moonbeam", "next")
    gm.controller = GmScreen(gm.session, Settings())
    assert "^X takes it" in gm.screen
    assert "^X" not in gm.type("{ctrl+x}12⏎s⏎")
    assert gm["Ogre"].hp == 59 - 12
    assert "Ogre is in reach" in gm.type("uu")
    assert "Ogre is in reach" not in gm.type("n")
    gm.type("{ctrl+x}5⏎s⏎")
    assert (gm["Ogre"].hp, gm["Troll"].hp) == (59, 84 - 5)


def test_of_several_things_that_are_due_the_gm_picks_one():
    gm = Gm("5e").run("add Rook pc hp=99 init=1", "add ghast init=9", "add medusa init=5", "fight")
    gm.run("next", "next").type("{ctrl+x}2⏎")
    assert waiting(gm) == ["Petrifying Gaze"]
    assert "Stench is due" in gm.screen


def test_a_lasting_spell_moves_no_other_rows_number():
    gm = Gm("5e").run("add Rook pc hp=99 init=1", "add priest init=9", "fight")
    before = gm.type("Ax3").splitlines()[-2]
    gm.type("{escape}")
    gm.run("cast priest spiritual weapon Rook")
    assert gm.type("Ax3").splitlines()[-2] == before


def test_a_hit_without_a_type_warns_of_the_targets_defences():
    gm = Gm("pf1").run("add Sva pc hp=9", "add human skeleton", "action Sva Axe hit=30 dmg=9")
    assert "No type given. Human Skeleton: Resists" in gm.run("attack Sva human rolled=5").screen
    gm.run("action Sva Axe hit=30 dmg=8+1bl", "attack Sva human rolled=5")
    assert "9 bludgeoning" in gm.screen and "No type" not in gm.screen
