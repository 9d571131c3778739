import pytest

from tests.support.table import Table

NOTE = """\
# The Fen

Roll 1d6 every hour. It is a wet place.

| Item | Price |
|--|--|
| Rope | 1 |

## Marsh encounters

| `dice: 1d4` | Encounter | CR |
|:-:|--|--|
| 1-2 | 2d4 [[Goblin]] | 3 |
| 3 | **1d6 bandits** - want a toll | |
| 4+ | Roll on the Deep table | |
^marsh

> [!note] Deep (d6)
> - 1-5 an ogre (80 hp)
> - 6 2d4 snarks

## Weather

Roll 2d6:
2-6 Rain for 1d4 hours, and 1d4 x 1,000 frogs
7-12 Sun

## Rumours

1. An ogre lives under the bridge
1. The well is dry

## Broken

| d6 | Encounter |
|--|--|
| 1-5 | an orc |
"""


@pytest.fixture
def table():
    return Table("5e")


@pytest.fixture
def load(table, tmp_path):
    def load(text, name="fen.md"):
        (tmp_path / name).write_bytes(text.encode())
        return table.run(f'load "{tmp_path / name}"')

    return load


def met(table, name="fen"):
    monsters = table.state.monsters
    return [
        ", ".join(f"{band.count} {monsters[band.monster].name}" for band in row.bands) or row.table
        for row in table.state.tables[name].rows
    ]


@pytest.mark.parametrize(
    "saved", [str, str.upper, str.lower, lambda text: "\ufeff" + text.replace("\n", "\r\n")]
)
def test_the_tables_of_a_note_load_and_the_rest_is_reported(table, load, saved):
    before = set(table.state.tables)
    report = load(saved(NOTE)).lower()
    assert set(table.state.tables) - before == {"marsh encounters", "deep", "weather", "rumours"}
    assert met(table, "marsh encounters") == ["2d4 Goblin", "1d6 Bandit", "deep"]
    assert (met(table, "deep"), met(table, "rumours")) == (["1 Ogre", ""], ["", ""])
    assert all(words in report for words in ("2d4 snarks", "no row covers 6", "line 5"))
    table.run("encounter deep rolled=1", "engage")
    assert table["Ogre"].hp == 80


@pytest.mark.parametrize(
    ("row", "creatures", "is_reported"),
    [
        ("1 [brute](bestiary/ogre.md)", "1 Ogre", False),
        ("`dice: 1d4`+1 wolves", "1d4+1 Wolf", False),
        ("`encounter: 3: Orc, 1d4: Goblin`", "3 Orc, 1d4 Goblin", False),
        ("A pack of wolves (2d4), hunting", "2d4 Wolf", False),
        ("**Ambush!** Four goblins + 2 giant rats attack", "4 Goblin, 2 Giant Rat", False),
        ("Goblin — 2d6 goblins", "2d6 Goblin", False),
        ("Ogre -- 1d4", "1d4 Ogre", False),
        ("Rat, Giant (3d6)", "3d6 Giant Rat", False),
        ("1-6 orcs", "1d6 Orc", False),
        ("A cart has lost a wheel", "", False),
        ("Fog for 1d4 hours", "", False),
        ("2–8 orcs", "2d4 Orc", True),
        ("2-4 orcs", "1d3+1 Orc", True),
        ("2 hungry wolves", "2 Wolf", True),
        ("Ogre -- 1d4 of them", "1 Ogre", True),
        ("6 goblins riding worgs", "6 Goblin", True),
        ("2 orcs and 3 snarks", "2 Orc", True),
        ("2 [[Goblin Chief|goblins]]", "2 Goblin", True),
        ("3 orcs (hp 4, 5, 6)", "3 Orc", False),
        ("3 orcs (hp 4, 5)", "3 Orc", True),
        ("2 dire boars", "", True),
        ("3 goblin archers", "", True),
        ("A dead ogre", "", True),
        ("Tracks of 2 wolves", "", True),
        ("2 orcs or an ogre", "", True),
        ("1d4-1 orcs", "", True),
        ("Wolves", "", True),
        ("Gobblin", "", True),
        ("A bog horror", "", True),
        ("[[Snark]]", "", True),
        ("Snarks (1d4)", "", True),
        ("1 Skeleton Jelly", "", True),
        ("A Goblin King", "", True),
        ("2d4 [[Moss Goblins]]. 1 goblin has a drum", "", True),
        ("2 [fat goblins](goblin.md)", "2 Goblin", False),
        ("2 [[Goblin (MM)]]", "2 Goblin", False),
        ("From the [[Goblin Cave]] come 4 goblins", "4 Goblin", False),
        ("A bound [[Snark]] waits in a ring", "", True),
        ("The silhouette of a wyvern", "", True),
        ("Tracks of 9 wolves, and then 2 wolves", "2 Wolf", True),
        ("A 1 in 8 chance of fog", "", False),
        ("Stairs to [12: Crypt](#crypt)", "", False),
    ],
)
def test_a_row_is_read_right_or_reported(table, load, row, creatures, is_reported):
    report = load(f"| d2 | Encounter |\n|--|--|\n| 1 | {row} |\n| 2 | a bat |")
    assert (met(table)[0], "fen, 1" in report) == (creatures, is_reported)


def test_columns_can_be_tables_of_their_own_or_halves_of_one(table, load):
    load("d2,Day,Night\n1,an orc,2 bats\n2,a boar,a ghoul", "fen.csv")
    assert (met(table, "fen day"), met(table, "fen night")[0]) == (["1 Orc", "1 Boar"], "2 Bat")
    load("|d4|Monster|d4|Monster|\n|-|-|-|-|\n|1|orc|3|bat|\n|2|boar|4|rat|")
    assert met(table) == ["1 Orc", "1 Boar", "1 Bat", "1 Rat"]


def test_a_link_stays_in_its_own_column(table, load):
    load("|d2|Day|Night|\n|-|-|-|\n|1-2|2 [[Dire Wolf|wolves]]|3 wolves|")
    assert (met(table, "fen day"), met(table, "fen night")) == (["2 Dire Wolf"], ["3 Wolf"])


def test_d66_is_tens_and_units(table, load):
    rows = "".join(f"{tens}{ones},no. {tens}{ones}\n" for tens in "123456" for ones in "123456")
    load(f"d66,Omen\n{rows}", "fen.csv")
    assert table.run("draw fen rolled=3,6").endswith("no. 36")


def test_draw_rolls_the_dice_of_a_row_and_asks_nothing(table, load):
    load(NOTE)
    told = table.run("draw weather rolled=1,2,3,2")
    assert told == "Weather, 3: Rain for 3 (1d4) hours, and 2,000 (1d4 x 1000) frogs"
    assert table.run("draw marsh rolled=4,6,1,2") == "Deep, 6: 3 (2d4) snarks"
    assert (table.json["pending"], table.json["creatures"]) == (None, [])


def test_an_encounter_comes_with_its_remark(table, load):
    load(NOTE)
    assert "want a toll" in table.run("encounter marsh rolled=3")


def test_a_table_of_words_can_be_typed(table):
    table.run('table pockets "a rusty key; lint; 2d6 cp"')
    assert table.run("draw pockets rolled=3,4,5") == "pockets, 3: 9 (2d6) cp"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("fen.txt", "d2\n1 2d4 [[Goblin]]\n2 `dice: 1d4` wolves"),
        ("fen.md", "- 2d4 goblins\n- 1d4 wolves, hunting"),
        ("fen.md", "---\na: b\n---\n2d4 goblins\n1d4 wolves"),
        ("fen.md", "# Encounters\n1. 2d4 goblins\n2. 1d4 wolves\n\nThen so.\n\n1. Stop\n2. Go"),
    ],
)
def test_rows_need_no_columns(table, load, name, text):
    load(text, name)
    assert met(table) == ["2d4 Goblin", "1d4 Wolf"]


def test_a_note_without_a_table_is_refused(table, tmp_path):
    (tmp_path / "diary.md").write_text("# Tuesday\n\nWe met an ogre.\n\nIt rained.")
    assert "no random table" in table.refused(f'load "{tmp_path / "diary.md"}"')


def test_hit_points_may_stand_between_slashes(table, load):
    load("| d2 | Encounter |\n|--|--|\n| 1-2 | An ogre (9HP / Morale 7) |")
    table.run("encounter fen", "engage")
    assert table["Ogre"].hp == 9


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("## Bog\nThen `1d2`:", "bog"),
        ("## Bog\n2d6 + WIS:", "bog"),
        ("## 🌧️ Bog 🐸", "bog"),
        ('## Lands\n=== "Bog, Fen"', "bog, fen"),
        ("## Sky", "sky 2"),
    ],
)
def test_a_tables_name_can_be_typed(table, load, above, name):
    before, rows = set(table.state.tables), "|d2|What|\n|-|-|\n|1-2|Fog|"
    load(f"# A Land\n## Sky\n{rows}\n\n{above}\n\n{rows}")
    assert set(table.state.tables) - before == {"sky", name}


@pytest.mark.parametrize(
    ("heading", "rolls", "wanted", "left_out"),
    [
        ("d4 (modified)", ["≤0", "1-2", "3-4", "5+"], [(1, 2), (3, 4)], 2),
        ("2d6 + CHA", ["5 or less", "6-8", "≥ 9"], [(2, 5), (6, 8), (9, 12)], 0),
        ("Roll", ["2 or lower", "3"], [(1, 2), (3, 3)], 0),
    ],
)
def test_rolls_may_be_open_at_either_end(table, load, heading, rolls, wanted, left_out):
    report = load(f"|{heading}|Mood|\n|-|-|\n" + "".join(f"|{roll}|Calm|\n" for roll in rolls))
    assert [(row.low, row.high) for row in table.state.tables["fen"].rows] == wanted
    assert report.count("left out") == left_out


def test_a_table_that_its_dice_never_reach_is_refused(table, tmp_path):
    (path := tmp_path / "fen.md").write_text("|d4|Mood|\n|-|-|\n|≤0|Calm|\n|5+|Wild|")
    assert "d4" in table.refused(f'load "{path}"')


def test_a_d88_with_rows_still_blank(table, load):
    load("# Road d88\n11-18 - Mud\n21\n22 -\n23-87 - Dust\n88 - Home")
    drawn = [table.run(f"draw fen rolled={dice}") for dice in ("1,8", "2,1", "2,2", "8,8")]
    assert [line.split(": ")[1] for line in drawn] == ["Mud", "Nothing", "Nothing", "Home"]


def test_the_die_of_a_daily_check_is_not_the_tables(table, load):
    load("# Encounters\nRoll 1d6 per day. On a 6, roll 1d2:\n\n1. 2 orcs\n2. 3 bats")
    assert met(table) == ["2 Orc", "3 Bat"]


def test_numbered_lines_that_are_not_loaded_are_reported(load):
    assert "line 5" in load("# Sky d2\n1 - Sun\n2 - Fog\n# Forage\n1 - Nuts\n2 - Roots")


def test_draw_rolls_a_range_of_things(table, load):
    load("|d2|Loot|\n|-|-|\n|1-2|2-8 coins and 2–5 gp, 5-7 AM, on levels 1-3 always|")
    told = table.run("draw fen rolled=1,3,4,2")
    assert told == "fen, 1: 7 (2d4) coins and 3 (1d4+1) gp, 5-7 AM, on levels 1-3 always"
