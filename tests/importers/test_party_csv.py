import json

import pytest

from tracker.errors import TrackerError
from tracker.model.monster import Sheet
from tracker.notation.defences import Defence

CLEAN = "name,ac,max hp,initiative bonus\nAna,15,31,3\nBo,12,20,-1\n"
PARTY = [Sheet("Ana", 31, ac=15, initiative_bonus=3), Sheet("Bo", 20, ac=12, initiative_bonus=-1)]


@pytest.fixture
def sheet(bring):
    def sheet(text, game="5e"):
        (only,) = bring({"party.csv": text}, game).sheets
        return only

    return sheet


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN.replace("\n", "\r\n") + ",,,\r\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Our heroes, session 4\n\nName\n" + CLEAN,
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace(",3\n", ",+3\n").replace("-1", "−1").replace("31", "31.0"),
        CLEAN.replace("15", '"=""15"""').replace("12", "12 (15 with mage armor)"),
        CLEAN.replace("31", "３１"),
        CLEAN.replace("Bo,", "name,ac,max hp,initiative bonus\nBo,"),
        ",Party Member Name,ARMOR_CLASS,Health,Init\n0,Ana,15,31,3\n1,Bo,12,20,-1",
        "Race,Character,AC,HP (max),initiative,init mod\nElf,Ana,15,31,17,3\nOrc,Bo,12,20,4,-1",
        "|Name|AC|HP|Init|\n|---|---|---|---|\n|Ana|15|31|+3|\n|Bo|12|20|-1|",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(bring, text):
    result = bring({"party.csv": text})
    assert (result.sheets, result.left_out) == (PARTY, [])


@pytest.mark.parametrize(
    "text", ["name,hp\nAna,31/65", "name,hp,max hp\nAna,31,65", "name,current hp,hp\nAna,31,65"]
)
def test_current_and_maximum_hit_points(sheet, text):
    assert sheet(text) == Sheet("Ana", max_hp=65, hp=31)


@pytest.mark.parametrize(
    ("row", "level", "dice"),
    [
        ("Wizard,5,", 5, {6: 5}),
        ("Barbarian 4,,", 4, {12: 4}),
        ("Fighter 3 / Rogue 2,5,", 5, {10: 3, 8: 2}),
        ("Fighter/Rogue,5,", 5, {}),
        ("Witch,5th,d6", 5, {6: 5}),
        ("Wizard,5,3d10 + 2d8", 5, {10: 3, 8: 2}),
    ],
)
def test_hit_dice_come_from_their_column_or_the_class(sheet, row, level, dice):
    ana = sheet(f"name,class,level,hit dice\nAna,{row}")
    assert (ana.level, ana.hit_dice) == (level, dice)


def test_5e_figures_are_not_guessed_for_another_game(sheet):
    ana = sheet("name,class,level,dex\nAna,Fighter,3,16", "bx")
    assert (ana.hit_dice, ana.initiative_bonus) == ({}, None)


@pytest.mark.parametrize("cell", ["16", "+3"])
def test_a_dex_column_may_hold_the_score_or_the_modifier(sheet, cell):
    assert sheet(f"name,dex\nAna,{cell}") == Sheet("Ana", initiative_bonus=3, scores={"dex": 16})


def test_rolled_initiative_is_not_taken_for_a_bonus(bring):
    result = bring({"party.csv": "name,initiative\nAna,17\nBo,4"})
    assert [one.initiative_bonus for one in result.sheets] == [None, None]
    assert 'party.csv: not read: "initiative".' in result.notes


def test_defences_saves_and_notes(sheet):
    ana = sheet('name,resistances,Wis Save,notes,remarks\nAna,"fire, cold",+5,"Owes 1, or\n2",Elf')
    assert ana.defences.resist == (Defence("fire"), Defence("cold"))
    assert (ana.saves, ana.note) == ({"wis": 5}, "Owes 1, or 2; Elf")


def test_it_says_who_lacks_what_rests_need(bring):
    result = bring({"party.csv": "name,hp,con,hd\nAna,9,12,\nBo,9,,1d8"})
    assert result.notes == [
        "No Con score, which rests need, for Bo.",
        "No Hit Dice, which rests need, for Ana.",
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Cy,high,9,0", 'row 4 ("Cy"): AC is "high"'),
        ("Cy,12 or 15,9,0", "not a whole number"),
        ("Cy,12,3-Jan,0", "not a whole number"),
        ("Cy,12,9/5,0", "above its maximum"),
        ("Cy,99999,9,0", "ac is 99999"),
        (",12,9,0", "row 4: it has no name"),
        ("Cy, the Bold,12,9,0", "5 cells under 4 headings"),
        ('"Cy,12,9,0\nDi,12,9,0', "quotation mark is not closed"),
        ("Total,27,51,2", "a total"),
        ("Saved on Tuesday", "a remark"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_taken(bring, row, cause):
    result = bring({"party.csv": CLEAN + row})
    (line,) = result.left_out
    assert result.sheets == PARTY
    assert line.startswith("party.csv, row 4") and cause in line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ana, -3, 0\nbo, 2, 1", "Add a first row that says what each is, such as: name,"),
        ("name,ac,armour class\nAna,1,2", '"ac" and "armour class" both give the AC'),
        ("name,ac\n" + "Ana,12\n" * 10_000, "more than 10,000 rows"),
        ("name,ac\n", "no monster or character"),
    ],
    ids=["no header", "two of a column", "too long", "no rows"],
)
def test_refusals(bring, text, cause):
    with pytest.raises(TrackerError, match=cause):
        bring({"party.csv": text})


@pytest.mark.parametrize(
    ("row", "classes"),
    [
        ("Rogue,5", "Rogue"),
        ("Fighter 3 / Wizard 2,", "Fighter 3 / Wizard 2"),
        ("Fighter 3 Wizard 2,5", "Fighter 3/Wizard 2"),
        ("Fighter / Wizard,3/2", "Fighter 3/Wizard 2"),
        ("-,5", ""),
    ],
)
def test_classes_come_with_their_levels(sheet, row, classes):
    assert sheet(f"name,class,level\nAna,{row}").classes == classes


def test_levels_are_not_shared_out_by_guess(bring):
    result = bring({"party.csv": "name,class,level\nAna,Fighter/Rogue,5"})
    assert result.sheets[0].classes == ""
    assert "each class needs its level" in " ".join(result.notes)


@pytest.mark.parametrize(
    ("headings", "cells", "figures"),
    [
        ("Passive Perception,Spell Save DC", "14,15", {"perception": 14, "dc": 15}),
        ("Passive Wisdom (Perception),Save DC", "14,15", {"perception": 14, "dc": 15}),
        ("Pass. Perc.,DC", "14,n/a", {"perception": 14}),
        ("PP,Spell DC", "14,0", {"perception": 14}),
        ("PP,GP", "14,200", {}),
        ("Passive (Insight),Passive (Perception)", "11,14", {"perception": 14}),
        ("Perception", "+4", {"perception": 14}),
        ("Perception", "12", {}),
        ("Passive Perception,Perception", "19,+4", {"perception": 19}),
        ("Passive,Spell DC", "14,varies", {"perception": 14}),
    ],
)
def test_passive_perception_and_spell_dc(sheet, headings, cells, figures):
    assert sheet(f"name,{headings}\nAna,{cells}").figures == figures


def test_a_player_column_names_the_player_beside_a_name_and_else_the_character(sheet):
    assert sheet("Player,Character,HP\nJo,Ana,9") == Sheet("Ana", 9, player="Jo")
    assert sheet("Player,HP\nJo,9") == Sheet("Jo", 9)


@pytest.mark.parametrize(
    ("more", "read"),
    [
        ({}, ("Hill Dwarf Cleric", {"perception": 13}, "")),
        (
            {
                "Player": "Jo",
                "Type": "Medium humanoid",
                "Senses": ["darkvision 60 ft.", "passive Perception 18"],
                "Traits": [{"Name": "Spellcasting", "Content": "Wisdom, spell save DC 14."}],
            },
            ("", {"perception": 18, "dc": 14}, "Jo"),
        ),
    ],
)
def test_improved_initiative_gives_the_same_figures(bring, more, read):
    block = {
        "Name": "Ana",
        "Player": "player",
        "Type": "Hill Dwarf Cleric",
        "HP": {"Value": 9},
        "Abilities": {"Dex": 10},
        "Skills": [{"Name": "Perception", "Modifier": 3}],
    }
    (ana,) = bring({"ana.json": json.dumps(block | more)}).sheets
    assert (ana.classes, ana.figures, ana.player) == read
