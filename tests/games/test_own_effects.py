"""A GM's own effects: the manual's house rules in play, and files with mistakes in them."""

import re
from typing import get_args

import pytest

from tests.support.table import Table
from tests.test_manual_examples import ROOT, saved_from
from tracker.errors import TrackerError
from tracker.model.definition import (
    SELECTORS,
    Automatic,
    Definition,
    Mode,
    Moment,
    RollModifier,
    Step,
    Trigger,
)
from tracker.model.mechanics import CharacterClass, ClassFeature, Mechanics

PAGE = ROOT / "docs" / "rules" / "own-effects.md"


class Game(Table):
    """Ada, and a brute who has the turn if there is a fight."""

    def __init__(self, rules, fighting, figures):
        super().__init__(rules)
        self.fighting = fighting
        self.run("place safe", f"add Ada pc hp=10 ac=15 {figures}", "add Brute hp=30 ac=12")
        self.run("action Brute Club hit=5 dmg=1d20")
        if fighting:
            sides = self.state.rules.game.by_side
            self.run(*(["fight rolled=1,6"] if sides else ["init Ada 5", "init Brute 9", "fight"]))

    def hit(self, amount, rolled=""):
        dice = f"rolled={rolled}" if rolled else ""
        if self.fighting:
            self.run(f"attack Brute Ada club near rolled={self._d20s()},{amount}")
            return self.run(f"apply {dice}")
        return self.run(f"dmg Ada {amount} {dice}")

    def _d20s(self):
        """Two of them if the rules give advantage against someone who is down."""
        probe = self.run("attack Brute Ada club rolled=1,1")
        return "19,19" if "advantage" in probe else "19"

    def round(self, face=None):
        dice = f"rolled={face}" if face else ""
        if self.fighting:
            return self.run(f"next {dice}", "next")
        if self.ada.status != "dying":
            return self.run(f"pass 1r {dice}")
        said = self.run("pass 1r")
        assert self.json["pending"]["kind"] == "dying"
        return said + self.run(f"deathsave Ada {dice}")

    @property
    def ada(self):
        return self["Ada"]

    @property
    def counts(self):
        return {one["name"]: one["count"] for one in self.ada.conditions if "count" in one}

    def has(self, name):
        return name in [one["name"] for one in self.ada.conditions]


@pytest.fixture(params=[False, True], ids=["exploring", "fighting"])
def play(request, tmp_path):
    return lambda name, figures="": Game(saved_from(PAGE, name, tmp_path), request.param, figures)


def test_damage_past_hp_comes_off_strength_and_calls_for_a_save(play):
    game = play("strength.toml", "str=12")
    assert "critical damage" not in game.hit(10)
    assert (game.ada.hp, game.ada.status, game.ada.scores["str"]) == (0, "up", 12)
    game.hit(3, rolled=9)
    assert (game.ada.scores["str"], game.has("felled")) == (9, False)
    game.hit(2, rolled=8)
    assert (game.ada.scores["str"], game.has("felled")) == (7, True)
    game.run("action Ada Axe hit=1 dmg=d6")
    assert "felled" in game.refused("attack Ada Brute axe")
    game.run("heal Ada 1")
    assert not game.has("felled")
    game.run(*["end"] * game.fighting, "rest long")
    assert game.ada.scores["str"] == 8


def test_no_strength_left_is_death_and_monsters_keep_the_games_rule(play):
    game = play("strength.toml", "str=5")
    game.hit(15)
    game.run("dmg Brute 30")
    assert (game.ada.status, game["Brute"].status) == ("dead", "dead")


@pytest.mark.parametrize(("con", "face", "rounds"), [(14, 1, 3), (10, 4, 4), (4, 1, 1)])
def test_a_dying_character_has_d4_and_con_rounds(play, con, face, rounds):
    game = play("countdown.toml", f"con={con}")
    game.hit(10, rolled=face)
    for left in range(rounds, 0, -1):
        assert (game.ada.status, game.counts) == ("dying", {"fading": left})
        assert game.json["reminders"] == []
        game.round(19)
    assert game.ada.status == "dead"


def test_a_natural_20_gets_the_dying_up(play):
    game = play("countdown.toml")
    game.hit(10, rolled=1)
    game.round(20)
    assert (game.ada.status, game.ada.hp, game.counts) == ("up", 1, {})


def test_the_countdown_waits_while_a_character_is_stable(play):
    game = play("countdown.toml")
    game.hit(10, rolled=1)
    game.run("stabilize Ada")
    game.round()
    assert (game.ada.status, game.counts) == ("stable", {"fading": 1})


@pytest.mark.parametrize("face", [1, 3])
def test_the_first_three_faces_of_the_table_are_a_scar(play, face):
    assert "only a scar" in play("injuries.toml").hit(10, rolled=face)


def test_cracked_ribs_last_for_their_rolled_days(play):
    game = play("injuries.toml")
    game.hit(10, rolled="4,1,2")
    game.run("heal Ada 5", *["end"] * game.fighting, "pass 2d")
    assert game.ada.ac == 14
    assert "disadvantage: cracked ribs" in game.run("save Ada con 10 rolled=18,2")
    game.run("pass 1d")
    assert game.ada.ac == 15


def test_a_lost_eye_spoils_only_ranged_attacks(play):
    game = play("injuries.toml")
    game.hit(10, rolled=5)
    game.run("heal Ada 5", "action Ada Bow hit=1 dmg=d6 ranged", "action Ada Axe hit=1 dmg=d6")
    assert "lost eye" in game.run("attack Ada Brute bow")
    assert "lost eye" not in game.run("attack Ada Brute axe")


def test_an_injury_comes_only_with_the_fall_and_a_torn_muscle_mends(play):
    game = play("injuries.toml", "str=14")
    assert "no die" in game.refused("dmg Ada 9 rolled=6")
    game.hit(9)
    game.hit(1, rolled="6,3")
    assert "no die" in game.refused("dmg Ada 1 rolled=6")
    assert game.ada.scores["str"] == 11
    game.run("heal Ada 1", *["end"] * game.fighting, "rest long")
    assert game.ada.scores["str"] == 14


def test_the_check_to_recover_is_against_10_and_dying(play):
    game = play("counters.toml")
    game.hit(10)
    for face, dying in ((10, 2), (11, 3), (13, 2), (12, 1)):
        game.round(face)
        assert game.counts == {"dying": dying}
    game.round(11)
    assert (game.ada.status, game.counts) == ("stable", {"wounded": 1})


def test_wounds_add_to_the_next_fall_and_dying_4_is_death(play):
    game = play("counters.toml")
    game.hit(10)
    game.run("heal Ada 2")
    game.hit(2)
    assert game.counts == {"wounded": 1, "dying": 2}
    game.run("dmg Ada 1")
    assert (game.ada.status, game.counts["dying"]) == ("dying", 3)
    game.round(12)
    assert game.ada.status == "dead"


def test_the_page_names_every_key_and_choice():
    named = {
        word for span in re.findall("`(.+?)`", PAGE.read_text("utf-8")) for word in span.split()
    }
    kinds = (Definition, RollModifier, Trigger, Step, Mechanics, CharacterClass, ClassFeature)
    wanted = {key for kind in kinds for key in kind.__struct_encode_fields__}
    wanted |= {*SELECTORS, *get_args(Mode), *get_args(Moment), *get_args(Automatic)}
    assert wanted - named == {"dex", "con", "int", "wis", "features"}  # "`str` to `cha`"


def effect(text):
    return f"[effects.x]\n{text}"


def modifier(text):
    return effect(f"modifiers = [{{ {text} }}]")


def step(text, trigger='on = "damaged"'):
    return effect(f"triggers = [{{ {trigger}, do = [{{ {text} }}] }}]")


def mechanics(text):
    return f"[mechanics]\n{text}"


def character_class(text):
    return f"[classes.k]\nhit-die = 8\n{text}"


@pytest.fixture
def load(tmp_path):
    def table(text):
        (tmp_path / "house.toml").write_text(f'base = "5e"\n{text}', "utf-8")
        return Table(tmp_path / "house.toml")

    return table


MISTAKES = [
    (effect("modifer = []"), "effects.x.modifer", "modifiers"),
    (effect('automatic = ["pc"]'), "effects.x.automatic[1]", '"character"'),
    (effect('implies = ["prne"]'), "effects.x.implies", '"prone"'),
    (effect('again = "x"'), "effects.x.again", "x → x"),
    (effect('again = "y"\n[effects.y]\nagain = "x"'), "effects.x.again", "x → y → x"),
    (effect('lasts = "soon"'), "effects.x.lasts", "3r"),
    (effect('lasts = "1d4h"'), "effects.x.lasts", "(1d4)h"),
    (effect('lasts = "d100 years"'), "effects.x.lasts", "ten years"),
    (effect('immune-to = ["Prone"]'), "effects.x.immune-to", "small letters"),
    (effect('about = "a\\u001b[2J"'), "effects.x.about", "control character"),
    ("[effects.hp]\ncounter = true", "effects.hp", "no variable"),
    (modifier('to = "attack"'), "modifiers[1].to", "a list"),
    (modifier("to = []"), "modifiers[1].to", "attacks-against"),
    (modifier('to = ["atack"]'), "modifiers[1].to", 'Did you mean "attack"'),
    (modifier('to = ["save.fort"]'), "modifiers[1].to", "wis or cha"),
    (modifier('to = ["save."]'), "modifiers[1].to", "wis or cha"),
    (modifier('to = ["ac.touch"]'), "modifiers[1].to", "skill or passive"),
    (modifier('to = ["ac"], mode = "advantage"'), "modifiers[1].to", "initiative"),
    (modifier('to = ["attack"], mode = "set"'), "modifiers[1].to", "max-hp"),
    (modifier('to = ["attack"], value = 2'), "modifiers[1].value", "in quotes"),
    (modifier('to = ["attack"], value = ""'), "modifiers[1].value", "2d6+3"),
    (modifier('to = ["attack"], value = "lvl"'), "modifiers[1].value", '"level"'),
    (modifier('to = ["ac"], value = "is_undead"'), "modifiers[1].value", "known variable"),
    (modifier('to = ["ac"], value = "6/(str_score-12)"'), "modifiers[1].value", "by numbers"),
    (modifier('to = ["passive.insight"], value = "d4"'), "modifiers[1].value", "without dice"),
    (modifier('to = ["str"], value = "5000*5000"'), "modifiers[1].value", "1,000,000"),
    (modifier('to = ["attack"], when = ["foe:hurt"]'), "modifiers[1].when", "other:"),
    (modifier('to = ["attack"], when = ["Melee"]'), "modifiers[1].when", "small letters"),
    (modifier('to = ["ac"], from-count = 3, to-count = 1'), "modifiers[1].to-count", "at least"),
    (step('temp = "1"', 'on = "dmg"'), "triggers[1].on", '"damaged"'),
    (step('temp = "1"', 'on = "time"'), "triggers[1]", "every"),
    (step('temp = "1"', 'on = "time", every = "1r"'), "triggers[1].every", "turn-start"),
    (step('temp = "1"', 'on = "fell", resting = true'), "triggers[1].resting", '"time"'),
    (step('temp = "1"', 'on = "fell", when = ["a or not b"]'), "triggers[1].when", "not fire"),
    (step('stay-at = "1"'), "triggers[1]", '"falling"'),
    (step('damage = "6/overflow"'), "do[1].damage", "by numbers"),
    (step('test = "d20"'), "do[1].test", "d20 >= 10"),
    (step('test = "d20 > luck"'), "do[1].test", "known variable"),
    (step('test = "d20 > 3", save = "con", dc = "9"'), "do[1]", "both test and save"),
    (step('failed = [{ temp = "1" }]'), "do[1]", "test or save"),
    (step('save = "luck", dc = "9"'), "do[1].save", "wis or cha"),
    (step('save = "con"'), "do[1]", "must have dc"),
    (step('give = "y", save-ends = { ability = "luck" }'), "save-ends.ability", "wis or cha"),
    (step('give = "y", each-round = "level"'), "do[1].each-round", "2d6+3"),
    (step('give = " "'), "do[1].give", "name of an effect"),
    (step('give = "X"') + "\ncounter = true", "do[1].give", '"x"'),
    (step('lasts = "1m"'), "do[1]", "give, drain or lose"),
    (step('lose = { luck = "1" }'), "do[1].lose", '"str"'),
    (step('let = { a = "b", b = "1" }'), "do[1].let.a", "known variable"),
    (step('let = { d6 = "1" }'), "do[1].let", "a to z"),
    (step('test = "d2 = 1", passed = [{ let = { a = "1" } }] }, { temp = "a"'), "do[2]", '"a"'),
    (step('one-of = [{ let = { a = "1" } }, {}] }, { temp = "a"'), "do[2].temp", '"a"'),
    (step('one-of = [{}, { heal = "x" }]'), "do[1].one-of[2].heal", '"x"'),
    (step("one-of = [{ weight = 1000000 }, {}]"), "do[1].one-of", "limit is 1,000"),
    (mechanics("reroll = true"), "mechanics.reroll", "reroll-initiative"),
    (mechanics('escapes = ["jump"]'), "mechanics.escapes", "athletics"),
    (mechanics('noticed-by = { hide = "perception" }'), "mechanics.noticed-by", "stealth"),
    (mechanics('initiative-counts-as = ["chek"]'), "initiative-counts-as", '"check"'),
    (mechanics('same-saves = { dex = "luck" }'), "mechanics.same-saves", "wis or cha"),
    (character_class("") + mechanics('monster-class = "q"'), "monster-class", "must be"),
    (mechanics('spell-dc = "d20"'), "mechanics.spell-dc", "without dice"),
    (mechanics('skills.Sailing = "wis"'), "mechanics.skills", "small letters"),
    (mechanics('actions = [{ name = "" }]'), "actions[1].name", "Shove"),
    (mechanics('actions = [{ name = "K", damage = [{ dice = "x" }] }]'), "damage[1].dice", "2d6"),
    (mechanics('actions = [{ name = "K", save = { ability = "x" } }]'), "save.ability", "cha"),
    ("[classes.K]\nhit-die = 8", "classes", "small letters"),
    ('[classes.k]\nhit-die = "d8"', "classes.k.hit-die", "whole number"),
    (character_class('proficient-saves = ["luck"]'), "k.proficient-saves", "wis or cha"),
    (character_class("saves = { luck = [1] }"), "classes.k.saves", "wis or cha"),
    (character_class("saves = { dex = [] }"), "classes.k.saves.dex", "level 1"),
    (character_class('features.Z = { uses = "d4" }'), "features.Z.uses", "without dice"),
    (character_class("features.Z = { uses = [] }"), "features.Z.uses", "level 1"),
]


@pytest.mark.parametrize(("text", "key", "allowed"), MISTAKES)
def test_a_mistake_is_refused_with_its_key_and_what_is_allowed(load, text, key, allowed):
    with pytest.raises(TrackerError, match=r"^house\.toml: ") as caught:
        load(text)
    assert key in str(caught.value)
    assert allowed in str(caught.value)


def test_a_variable_that_both_branches_set_can_be_used_after_them(load):
    branches = 'passed = [{ let = { a = "4" } }], failed = [{ let = { a = "7" } }]'
    table = load(step(f'test = "d2 = 1", {branches} }}, {{ temp = "a"'))
    table.run("add Ada pc hp=10", "cond Ada x", "dmg Ada 1 rolled=2")
    assert table["Ada"].temp_hp == 7


def test_effects_that_imply_each_other_count_once(load):
    bonus = 'modifiers = [{ to = ["ac"], value = "1" }]'
    table = load(effect(f'implies = ["y"]\n{bonus}\n[effects.y]\nimplies = ["x"]\n{bonus}'))
    table.run("add Ada pc hp=10 ac=10", "cond Ada x")
    assert table["Ada"].ac == 12


def test_triggers_that_never_stop_are_refused_and_change_nothing(load):
    table = load(step('damage = "1"'))
    table.run("add Ada pc hp=50", "cond Ada x")
    assert "set each other off" in table.refused("dmg Ada 1")


def test_a_trait_can_raise_the_maximum(load):
    table = load(modifier('to = ["max-hp"], value = "5"') + '\nkind = "trait"')
    table.run("add Ada pc hp=10 traits=x")
    assert table["Ada"].max_hp == 15


def test_a_step_that_heals_less_than_nothing_does_no_harm(load):
    table = load(step('heal = "1+con"'))
    table.run("add Ada pc hp=10 con=3", "cond Ada x", "dmg Ada 1")
    assert table["Ada"].hp == 9


def test_a_signed_ac_on_apply_is_a_change():
    table = Table("5e")
    table.run("add Rook pc hp=38 ac=16", "add ogre", "attack ogre Rook greatclub rolled=11,2,2")
    table.run("apply ac=+5")
    assert table["Rook"].hp == 38
