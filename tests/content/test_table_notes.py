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
        ("3 orcs (hp 4, 5, 6)", "3 Orc", True),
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
