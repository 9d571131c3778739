"""GMs' own wording: every figure is understood or reported, and none is rolled wrongly."""

import random
import re

import pytest

from tracker.content.library.entry_toml import faults
from tracker.importers.reading.figures import defences_from
from tracker.importers.reading.finishing import finished, unread_remarks
from tracker.importers.reading.record import Record
from tracker.model.action import Action
from tracker.model.definition import Step
from tracker.model.monster import Casting, Monster, Regeneration
from tracker.notation.damage import damage_text, read_damage
from tracker.notation.saves import save_text
from tracker.views.phrases.actions import action_figures

HIT = "Melee Weapon Attack: +6 to hit, reach 10 ft., one foe. Hit:"


def read(*actions, **fields):
    remarks = []
    monster = finished(Monster("Tern", 9, ac=10, actions=actions, **fields), remarks)
    return monster, remarks + unread_remarks(monster)


def one(text, kind="action", name="Peck"):
    return read(Action(name, kind, text=text))[0].actions[0]


@pytest.mark.parametrize(
    ("text", "to_hit", "damage", "save"),
    [
        (
            f"{HIT} 7 (1d8 + 3) piercing plus 3 (1d6) cold damage.",
            6,
            "1d8+3 piercing plus 1d6 cold",
            "",
        ),
        (f"{HIT} 7 (1d8 + 3) plus 3 (1d6) acid damage.", 6, "1d8+3 plus 1d6 acid", ""),
        (f"{HIT} 3 (1 + 2) piercing damage.", 6, "3 piercing", ""),
        (f"{HIT} 9 (1d6 + 2 plus 1d8) cold damage.", 6, "1d6+2+1d8 cold", ""),
        (f"{HIT} 1d6+3 (cold) + 1d4 (fire)", 6, "1d6+3 cold plus 1d4 fire", ""),
        (f"{HIT} 7 (`dice: 1d8+3`) cold damage.", 6, "1d8+3 cold", ""),
        (f"{HIT} 1d8 cold damage. It also takes 1d6 fire damage.", 6, "1d8 cold plus 1d6 fire", ""),
        (
            f"{HIT} 1d8 cold plus 2d6 acid (DC 12 Con for half).",
            6,
            "1d8 cold plus 2d6 acid (DC 12 con half)",
            "",
        ),
        ("+2 to hit, 1d4 + 1 bludg", 2, "1d4+1 bludgeoning", ""),
        ("Melee weapon, +3, d6+1 slashing damage", 3, "1d6+1 slashing", ""),
        ("To hit: +7, Damage: 2d6+4", 7, "2d6+4", ""),
        (
            "All take 5d6 fire damage; a DC 14 Dex save halves it.",
            None,
            "5d6 fire",
            "DC 14 dex half",
        ),
        (
            "Dex save DC 9, 3d6 cold on a fail or half on a success",
            None,
            "3d6 cold",
            "DC 9 dex half",
        ),
        ("It takes 2d6 acid unless it makes a DC 11 Con save.", None, "2d6 acid", "DC 11 con"),
        (
            "DC 14 Con save or 4d6 cold damage, and its speed is halved.",
            None,
            "4d6 cold",
            "DC 14 con",
        ),
    ],
)
def test_understood(text, to_hit, damage, save):
    action = one(text)
    assert (action.to_hit, damage_text(action.damage), action.unread) == (to_hit, damage, ())
    assert (save_text(action.save) if action.save else "") == save


@pytest.mark.parametrize(
    ("text", "damage", "unread"),
    [
        (f"{HIT} 9 (1d8 + Str) slashing plus 1d6 fire.", "", ("1d8", "1d6")),
        (f"{HIT} 1d8 + 3 + PB slashing damage.", "", ("1d8+3",)),
        (f"{HIT} 7 (ld8 + 3) piercing damage.", "", ("its damage",)),
        (f"{HIT} 1d8 cold damage, or 2d8 if it is large.", "1d8 cold", ("2d8",)),
        (f"{HIT} 1d8 cold damage. A DC 12 Medicine check helps.", "1d8 cold", ("DC 12",)),
        ("Golpe: +4 a impactar. Impacto: 6 (1d8 + 2) de daño.", "", ("+4", "1d8+2")),
        ("The swallowed take 3d6 acid damage at the start of its turn.", "", ("3d6",)),
    ],
)
def test_what_is_unread_is_reported_and_never_rolled_in_part(text, damage, unread):
    monster, remarks = read(Action("Peck", text=text))
    assert (monster.actions[0].damage, monster.actions[0].unread) == (read_damage(damage), unread)
    assert remarks == [f'"Peck" was not fully read: {", ".join(unread)}.']


@pytest.mark.parametrize(
    ("after", "immunity"),
    [
        ("", None),
        ("On a success it is immune to the tern's Cry for 24 hours.", "saved"),
        ("If it saves or the effect ends, it is immune to this Cry for the next 24 hours.", "all"),
    ],
)
def test_a_day_of_immunity(after, immunity):
    cry = one(f"Each must succeed on a DC 12 Wisdom saving throw or be frightened. {after}")
    assert (cry.immunity, cry.unread) == (immunity, ())


def test_reach_cues_and_loose_riders():
    reek = one(
        "Any creature that starts its turn within 10 feet: DC 12 Con or poisoned for 1 round.",
        "trait",
    )
    assert (reek.cue, reek.area) == ("other-start", "within 10 ft.")
    assert reek.on_failure == (Step(give="poisoned", lasts="1r"),)
    howl = one(
        "Wisdom Saving Throw: DC 11, one creature Grappled by the tern. Failure: It has "
        "the Stunned condition."
    )
    assert (howl.only_if, howl.inflicts) == (("other:grappled",), "stunned")
    dart = one("(2/day) +5 to hit, 1d4 piercing, range 20/60 ft")
    assert (dart.range, dart.ranged, dart.uses, dart.unread) == ("20/60 ft.", True, 2, ())


def test_two_hands_are_an_attack_of_their_own():
    text = (
        f"{HIT} 1d8 slashing damage, or 1d10 slashing damage if used with two hands, "
        f"plus 1d4 fire damage."
    )
    usual, both = read(Action("Axe", text=text))[0].actions
    assert (usual.damage, usual.unread) == (read_damage("1d8 slashing plus 1d4 fire"), ())
    assert (both.name, both.to_hit) == ("Two-Handed Axe", 6)
    assert both.damage == read_damage("1d10 slashing plus 1d4 fire")


def test_a_hold_that_the_gm_asks_for_waits_to_be_applied():
    hold = "it can give it the Grappled condition (escape DC 9) instead of dealing damage."
    monster, _ = read(
        Action("Peck", text=f"{HIT} 1d4 cold damage. If it is Tiny or smaller, {hold}")
    )
    assert monster.actions[1].harms


def test_spell_lists_can_be_cast():
    text = (
        "A 3rd-level spellcaster, by Wisdom (spell save DC 12, +4 to hit with spell attacks).\n"
        "**Cantrips (at will):** *light*\n1st level (4 slots): bless*, shield<br>"
        "1/day each: Sleep (level 2 version)\n2 charges: fly"
    )
    ward = Action("Ward (2/Day)", "reaction", text="The tern casts Shield or Counterspell.")
    monster, remarks = read(Action("Spellcasting", "trait", text=text), ward)
    lists = {"at will": "light", "level 1": "bless, shield", "1/day": "sleep (level 2)"}
    assert monster.casting == (Casting(lists, (4,), 3, "wis", 12, 4),)
    assert remarks == ['"Spellcasting" was not fully read: 2 charges.']
    casts = [(action.casts, action.uses, action.spends) for action in monster.actions[1:]]
    assert casts == [("shield", 2, ""), ("counterspell", 0, "Ward")]


def test_loose_regeneration_and_legendary_count():
    monster, remarks = read(
        Action("Regeneration", "trait", text="Heals 7 HP a turn unless acid hurt it."),
        Action("Undead Fortitude", "trait", text="It saves against a DC of 5 + the damage."),
        Action("2 per round", "legendary"),
        Action("Hop", "legendary"),
    )
    assert (monster.regeneration, monster.legendary_actions) == (Regeneration(7, ("acid",)), 2)
    assert (len(monster.actions), remarks) == (3, [])


@pytest.mark.parametrize(
    ("written", "kept", "is_reported"),
    [
        ("slashing from weapons that aren't made of cold iron", "slashing unless cold iron", False),
        ("slashing from weapons not made of bone", "slashing unless bone", False),
        ("nonmagical/nonsilver", "physical unless magic/silver", False),
        ("Fuego", "fuego", True),
        ("cold while in moonlight", "cold if in moonlight", True),
    ],
)
def test_defences(written, kept, is_reported):
    monster, remarks = read(defences=defences_from(Record({}, ""), [written, "", "", "exhausted"]))
    assert (list(map(str, monster.defences.resist)), bool(remarks)) == ([kept], is_reported)
    assert monster.defences.conditions == ("exhaustion",)


WORDINGS = (
    "Melee Weapon Attack: {hit} to hit, reach 5 ft., one foe. Hit: 9 ({a}) piercing damage "
    "plus 7 ({b}) fire damage.",
    "Ranged Attack Roll: {hit}, range 30 ft. Hit: 9 ({a}) Cold damage, and it has the "
    "Grappled condition (escape {dc}).",
    "{hit} to hit, {a} slashing, and a {dc} Constitution save or take {b} poison damage.",
    "All in a 15-foot cone make a {dc} Dexterity saving throw, taking 9 ({a}) acid damage "
    "on a failure, or half as much.",
    "Wisdom Saving Throw: {dc}, one foe. Failure: 9 ({a}) Psychic damage plus 7 ({b}) Cold "
    "damage. Success: Half damage.",
)
STRAYS = (
    "or",
    "plus",
    "and",
    "extra",
    "daño",
    "if",
    "then",
    "(",
    ")",
    ",",
    ".",
    "each",
    "Hit:",
    "save",
)


def mutated(text, chance):
    words = text.split(" ")
    for _ in range(chance.randint(1, 4)):
        at, how = chance.randrange(len(words)), chance.randrange(5)
        if "{" in words[at] or how == 0:
            words.insert(at, chance.choice(STRAYS))
        elif how == 1:
            del words[at]
        elif how == 2:
            words[at] = words[at].upper().strip(".,:")
        elif how == 3:
            words[at] = words[at][:-2] or "a"
        else:
            words.insert(chance.randrange(len(words)), words.pop(at))
    return " ".join(words)


def test_no_mutation_drops_a_figure_unreported_or_rolls_one_that_is_not_there():
    chance, wholly_read = random.Random(15), 0
    for _ in range(1500):
        figures = {
            "hit": f"+{chance.randint(11, 19)}",
            "dc": f"DC {chance.randint(20, 29)}",
            "a": f"{chance.randint(1, 4)}d8+{chance.randint(1, 9)}",
            "b": f"{chance.randint(1, 4)}d6",
        }
        wording = chance.choice(WORDINGS)
        text = mutated(wording, chance).format(**figures)
        monster, remarks = read(Action("Peck", text=text))
        rolled = " ".join(map(action_figures, monster.actions))
        for key, figure in figures.items():
            assert f"{{{key}}}" not in wording or figure in f"{rolled} {remarks}", text
        assert set(re.findall(r"\d+d\d+(?:\+\d+)?", rolled)) <= set(figures.values()), text
        assert not list(faults(monster)), text
        wholly_read += not remarks
    assert wholly_read > 750
