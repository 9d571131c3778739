import textwrap

import pytest

from tracker.errors import TrackerError
from tracker.importers.stat_blocks import read_stat_blocks
from tracker.notation.damage import damage_text

NIP = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) fire damage."
GUST = (
    "Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, taking 7 (2d6) "
    "cold damage on a failed save, or half as much damage on a successful one."
)
PLAIN = f"""Ash Wren
Small monstrosity, unaligned
Armor Class 13 (feathers)
Hit Points 18 (4d6 + 4)
Speed 10 ft., fly 40 ft.
STR DEX CON INT WIS CHA
6 (−2) 16 (+3) 12 (+1) 3 (−4) 10 (+0) 7 (−2)
Saving Throws Dex +5
Damage Immunities fire
Condition Immunities charmed
Challenge 1/2 (100 XP)
Actions
Nip. {NIP}
Cold Gust (Recharge 5–6). {GUST}
"""
MARKED = f"""## Ash Wren
*Small monstrosity, unaligned*
___
- **Armor Class** 13 (feathers)
- **Hit Points** 18 (4d6 + 4)
___
|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|6 (-2)|16 (+3)|12 (+1)|3 (-4)|10 (+0)|7 (-2)|
___
- **Saving Throws** Dex +5
- **Damage Immunities** fire
- **Condition Immunities** [[Charmed]]
- **Challenge** 1/2 (100 XP)
### Actions
***Nip.*** {NIP}

***Cold Gust (Recharge 5-6).*** {GUST}
"""
REVISED = """ASH WREN
Small Monstrosity, Unaligned
AC 13 Initiative +3 (13)
HP 18 (4d6 + 4)
MOD SAVE MOD SAVE MOD SAVE
Str 6 −2 −2 Dex 16 +3 +5 Con 12 +1 +1
Int 3 −4 −4 Wis 10 +0 +0 Cha 7 −2 −2
Immunities Fire; Charmed
CR 1/2 (XP 100; PB +2)
Actions
Nip. Melee Attack Roll: +5, reach 5 ft. Hit: 6 (1d6
+ 3) Fire damage.
Cold Gust (Recharge
5–6). Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone.
Failure: 7 (2d6) Cold damage. Success: Half damage.
"""
LORE = "The roof deals 4d6 bludgeoning damage."
PF1 = """Kiln Ogre CR 5
XP 1,600
CE Large humanoid (giant)
Init +3; Senses low-light vision; Perception +5
DEFENSE
AC 18, touch 10, flat-footed 17 (+1 Dex, +8 natural, –1 size)
hp 57 (6d8+30); regeneration 3 (acid or cold iron)
Fort +10, Ref +3, Will +2
DR 5/cold iron; Immune fire, sleep, poison; Resist acid 10; SR 16
Weaknesses vulnerable to cold
OFFENSE
Melee +1 scythe +11/+6 (2d4+9/19–20/×4 plus 1d6 fire) or 2 slams +9 (1d8+6 plus grab)
Ranged ray +4 touch (1d6 Strength damage)
Special Attacks breath weapon (30-ft. cone, 4d6 fire, Reflex DC 18 half, every 1d4 rounds)
Spell-Like Abilities (CL 6th; concentration +4)
3/day—sleep (DC 11), darkness
STATISTICS
Str 22, Dex 12, Con —, Int 6, Wis 10, Cha 7
Base Atk +4; CMB +11; CMD 22 (26 vs. trip)
"""
SAVES = "SV D12 W13 P14 B15 S16 (1)"


def wrapped(text, width):
    return "\n".join(part for line in text.splitlines() for part in textwrap.wrap(line, width))


def attacks(monster):
    return {a.name: (a.to_hit, damage_text(a.damage)) for a in monster.actions if a.damage}


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n\r\n"),
        wrapped(PLAIN, 48),
        PLAIN.replace("Class 13", "Class\n13").replace("STR DEX CON ", "STR\nDEX\nCON\n"),
        MARKED + "## Ecology\n" + LORE,
        MARKED.replace("___", "---"),
        "___\n" + textwrap.indent(MARKED, "> ", lambda _: True) + "\n" + LORE,
        "{{monster,frame\n"
        + MARKED.replace("- **", "**").replace("s** ", "s** :: ")
        + "}}\n"
        + LORE,
        "```ad-statblock\n"
        + MARKED.replace("## Ash Wren", "title: Ash Wren\n![[a.png]]")
        + "```\n"
        + LORE,
        MARKED.replace("+5 to hit", "`dice: d20+5` (+5 to hit)"),
        "---\nstatblock: true\nname: Ash Wren\nhp: 18\n---\n" + MARKED,
        REVISED,
        REVISED.replace("Str 6", "S tr 6").replace("Fire;", "ﬁre;").replace(" ", "\xa0"),
        MARKED.replace("|STR", "### Ability Scores\n|STR").replace(
            "- **Sav", "- **Mood** sour\n- **Sav"
        ),
    ],
    ids=range(14),
)
def test_a_5e_block_however_it_is_dressed(bring, text):
    (wren,) = bring({"wren.txt": text}).monsters
    assert (wren.name, wren.ac, wren.hp, wren.hit_dice, wren.xp) == (
        "Ash Wren",
        13,
        18,
        "4d6+4",
        100,
    )
    assert (wren.scores["wis"], wren.initiative_bonus, wren.saves) == (10, 3, {"dex": 5})
    assert (wren.defences.immune[0].type, wren.defences.conditions) == ("fire", ("charmed",))
    assert attacks(wren) == {"Nip": (5, "1d6+3 fire"), "Cold Gust": (None, "2d6 cold")}
    gust = wren.actions[-1]
    assert (gust.recharge, gust.save.dc, gust.save.half, "roof" in gust.text) == (
        5,
        12,
        True,
        False,
    )


@pytest.mark.parametrize("text", [PF1, wrapped(PF1, 50), PF1.replace("\n", "\n\n")], ids=range(3))
def test_a_pathfinder_block(bring, text):
    result = bring({"ogre.md": text}, "pf1")
    (ogre,) = result.monsters
    named = {action.name: action for action in ogre.actions}
    assert (ogre.name, ogre.hp, ogre.level, ogre.cr, ogre.xp) == ("Kiln Ogre", 57, 6, "5", 1600)
    assert (ogre.ac, ogre.initiative_bonus, ogre.saves["will"]) == (18, 3, 2)
    assert ogre.figures == {
        "touch": 10,
        "flat-footed": 17,
        "sr": 16,
        "bab": 4,
        "cmb": 11,
        "cmd": 22,
    }
    assert "con" not in ogre.scores and ogre.regeneration.stopped_by == ("acid", "cold-iron")
    assert [*map(str, ogre.defences.resist)] == ["physical 5 unless cold-iron", "acid 10"]
    assert (ogre.defences.conditions, ogre.defences.vuln[0].type) == (("asleep",), "cold")
    assert attacks(ogre) == {
        "+1 scythe": (11, "2d4+9/19-20/x4 slashing plus 1d6 fire"),
        "Slam": (9, "1d8+6 bludgeoning"),
        "Breath weapon": (None, "4d6 fire"),
    }
    assert (named["+1 scythe"].further, named["Full attack"].routine) == ((6,), ("Slam", "Slam"))
    assert (named["Ray"].against, named["Breath weapon"].cooldown) == ("touch", "1d4r")
    assert (ogre.casting[0].level, ogre.casting[0].spells) == (
        6,
        {"3/day": "sleep (DC 11), darkness"},
    )
    assert any("1d6 strength" in note for note in result.notes)


@pytest.mark.parametrize(
    "text",
    [
        "Fen Cat: AC 7 [12], HD 1+1 (5hp), Att 2 × claw (1d3), 1 × bite (2d4), THAC0 18 [+1], "
        f"MV 90’ (30’), {SAVES}, ML 8, XP 15",
        "Here sleep 3 fen cats (AC 7, HD 1+1, hp 5, #AT 2 claws/1 bite, D 1-3/1-3/2-8,\n"
        "MV 90', Save F1, ML 8, XP 15). They wake.",
        "## Fen Cat\n- **Armour Class:** 7 [12]\n- **Hit Dice:** 1+1 (5hp)\n"
        "- **Attacks:** 2 claws, 1 bite\n- **Damage:** 2d4 bite, 1d3 claw\n- **THAC0:** 18\n"
        "- **Saves:** 12/13/14/15/16\n- **Morale:** 8\n- **XP:** 15",
    ],
    ids=range(3),
)
def test_an_old_school_block(bring, text):
    (cat,) = bring({"cat.txt": text}, "bx").monsters
    assert (cat.name.lower(), cat.hp, cat.ac, cat.morale, cat.xp) == ("fen cat", 5, 12, 8, 15)
    assert list(cat.saves.values()) == [12, 13, 14, 15, 16]
    assert attacks(cat) == {"Claw": (1, "1d3"), "Bite": (1, "2d4")}
    assert cat.actions[0].routine == ("Claw", "Claw", "Bite")


def test_a_breath_is_never_rolled_as_an_attack(bring):
    result = bring({"a.txt": "Imp: AC 7, HD 2, Att 1 × bite (1d4) or breath (3d6), ML 8"}, "bx")
    assert attacks(result.monsters[0]) == {"Bite": (1, "1d4")}
    assert any("3d6" in note for note in result.notes)


def test_an_unknown_figure_in_a_line_is_reported(bring):
    result = bring({"a.txt": "Imp: AC 7; HD 2; MR 30%; SV D12, W13, P14, B15, S16; ML 8"}, "bx")
    assert (result.monsters[0].hp, result.monsters[0].saves["spells"]) == (9, 16)
    assert any("MR 30%" in note for note in result.notes)


def test_all_the_blocks_of_a_note_are_found(bestiary):
    note = (
        f"# Level 1\nThe door has AC 15.\n\n{MARKED}\n# Level 2\n\n{PF1}\n# Level 3\n\n"
        "Rat: AC 9, HD 1, Att 1 × bite (1), ML 5\n\n```statblock\nname: Bat\nhp: 2\nac: 12\n```\n"
    )
    found = read_stat_blocks(note, "a.md", bestiary, "5e").monsters
    games = {"Ash Wren": "5e", "Kiln Ogre": "pf1", "Rat": "bx", "Bat": "5e"}
    assert {monster.name: monster.game for monster in found} == games


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Imp\nAC 16; Fort +5, Ref +7\nHP 20", "another game"),
        ("Imp\nAC 16\nHP 20", "does not show its game"),
        ("Ana\nClass Rogue\nAC 16\nHP 20\nPassive Perception 12", "as a character has"),
        (PLAIN.replace("18 (4d6 + 4)", "half its master's"), "not a whole number"),
        (PLAIN + "x" * 20_001, "over 20,000 characters"),
        (PLAIN + "x\n" * 1_000_000, "over 2,000,000 characters"),
    ],
    ids=range(6),
)
def test_what_is_unclear_or_too_long_is_refused(bring, text, cause):
    with pytest.raises(TrackerError, match=cause):
        bring({"a.md": text})
