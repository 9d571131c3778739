import pytest
from msgspec.structs import replace

from tracker.content.worlds.tables import MAX_ROWS, read_table
from tracker.errors import TrackerError


@pytest.fixture
def read(catalog):
    """A table with stat blocks in place of their ids."""

    def filled(row):
        bands = (replace(band, monster=catalog.monsters[band.monster]) for band in row.bands)
        return replace(row, bands=tuple(bands))

    def read(text):
        table = read_table("Woods", text, catalog)
        return replace(table, rows=tuple(map(filled, table.rows)))

    return read


def outline(table):
    return [
        (row.low, row.high, *(f"{band.count} {band.monster.name}" for band in row.bands))
        for row in table.rows
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1-2 2d4 goblins; 3 ogre; 4-6 omen: drums",
        "d6\r\n01–02: 2d4 goblins\r\n\r\n3. an ogre\r\n4 to 6) event: rain; then hail\r\n",
        "The Woods (d6)\n4-6 - omen: drums\n1-2 - 2d4 goblins\n# a big one\n3 - ogre",
        "2d4 goblins weight=2; ogre; omen: drums weight=3",
        "| d6 | Encounter |\n|:--|--|\n| 1-2 | 2d4 goblins |\n| 3 | ogre |\n| 4-6 | omen: drums |",
        "```\n1-2 **2d4 goblins** -- 2 of them, at least, asleep\n3 ogre\n4-6 omen: drums\n```",
        "1-2;2d4 goblins\n3;ogre\n4-6;omen: drums",
        "1-2\t2d4\tgoblins\n3\t1\togre\n4-6\t\tomen: drums",
        'Woods,,\n,,\nNo. Appearing,Roll,Monster\n2d4,="1-2",goblins\n1,3.0,ogre\n,4-6,omen: a, b',
        "Weight;Encounter;Notes\n2;2d4 goblins;loud\n;ogre;\n;;\n3;omen: drums;",
    ],
)
def test_one_table_in_the_ways_that_gms_write_it(read, text):
    table = read(text)
    assert (table.name, table.dice) == ("Woods", "d6")
    assert outline(table) == [(1, 2, "2d4 Goblin"), (3, 3, "1 Ogre"), (4, 6)]


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("01-95 orc; 96-00 ogre", "d100"),
        ("d%; 01-99 orc; 00 ogre", "d100"),
        ("2-7 orc; 8-12 ogre", "2d6"),
        ("3-10 orc; 11-18 ogre", "3d6"),
        ("d8+d12; 2-10 orc; 11-20 ogre", "d8+d12"),
        ("2d2; orc; ogre; wolf", "2d2"),
    ],
)
def test_the_dice_are_named_or_follow_from_the_rows(read, text, dice):
    assert read(text).dice == dice


def test_a_bare_number_is_a_count_unless_the_table_has_rolls(read):
    assert outline(read("4 goblins; 1 ogre")) == [(1, 1, "4 Goblin"), (2, 2, "1 Ogre")]
    assert outline(read("d2; 1 goblin; 2 ogre")) == [(1, 1, "1 Goblin"), (2, 2, "1 Ogre")]
    assert outline(read("1 ogre; 2x wolves")) == [(1, 1, "1 Ogre"), (2, 2, "2 Wolf")]


def test_a_row_keeps_its_words_without_the_roll_and_figures(read):
    rows = read("1: 1d6 mud men hp=9 ac=12 -- dripping; 2: table: Undead; 3: omen: x=1").rows
    assert [row.text for row in rows] == ["1d6 mud men -- dripping", "table: Undead", "omen: x=1"]
    assert [row.table for row in rows] == ["", "undead", ""]


def test_later_rows_can_name_a_made_up_creature_but_the_bestiary_is_unchanged(read):
    rows = read("a mud man hp=9; 1d4 mud men; ogre hp=80; ogre").rows
    assert [row.bands[0].monster.hp for row in rows] == [9, 9, 80, 59]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("1-2 ogre; 4 orc", r'gap before row 2 \("4 orc"\): no row covers 3'),
        ("d8; 1-2 ogre; 3-6 orc", "gap after row 3 .* no row covers 7-8"),
        ("1-3 ogre; 3-4 orc", "row 2 .* overlaps row 1 .* both cover 3"),
        ("d4; 1-3 ogre; 4-6 orc", "row 3 .* outside d4"),
        ("2-5 ogre; 6-8 orc", "does not say what to roll"),
        ("1 ogre; 4-2 orc", "backwards"),
        ("1-2 ogre\n\n3 2d4 gobblins", "row 3 .*Goblin"),
        ("1-2 ogre; 3 2d0 orcs", "row 2 .* dice"),
        ("1-2 ogre; orc", "row 2 .* no roll"),
        ("ogre\n2-12 orc", "row 1 .* no roll"),
        ("1 ogre; 2 goblins; 3 wolves", "a roll or a count"),
        ("1-4 goblins", "how many"),
        ("dragon; ogre", "not a whole name"),
        ("d6; ogre; orc", "does not fit d6"),
        ("1-2 ogre weight=2", "both a roll and a weight"),
        ("ogre weight=0", "a weight is"),
        ("1-99999 ogre", "stop at 10,000"),
        ("1: omen:", "nothing follows"),
        ("Roll,Encounter\n2-Jan,ogre\n3,orc", "row 2 .* date"),
        ("01/02/2026,ogre\n3,orc", "row 1 .* date"),
        ("46024,ogre\n3,orc", "row 1 .* date"),
        ('Encounter,Weight\nogre,"1,000"', "a weight is"),
        ("Roll,Encounter\n", "no rows"),
        ("1-2 2d4 snarks", "no 5e monster"),
        ("an ogre; a snark", "no 5e monster"),
        ("d4,Day,Night\n1-4,ogre,orc", "unclear which"),
        ("Encounter,Odds\nogre,3\norc,1", '"Odds" holds numbers'),
        pytest.param("ogre\n" * (MAX_ROWS + 1), "limit is 1,000", id="too many rows"),
    ],
)
def test_a_faulty_table_is_refused_with_the_row_and_the_cause(read, text, cause):
    with pytest.raises(TrackerError, match=f'^Table "Woods": .*{cause}'):
        read(text)
