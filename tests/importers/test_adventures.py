"""What `load` makes of a GM's notes."""

import pytest

from tests.support.adventures import load
from tests.support.table import Table


@pytest.fixture
def table():
    return Table("5e")


def rooms(table):
    return [room for room in table.state.rooms.values() if room.key]


def only_room(table, folder, text):
    load(table, folder, f"## 1. Room\n\n{text}\n")
    (room,) = rooms(table)
    return room


def test_a_heading_with_a_key_is_a_room_and_any_other_a_note(table, tmp_path):
    headings = {
        "## 4. Nest": ("4", "Nest"),
        "### G8 - Main hall": ("G8", "Main hall"),
        "#### R4: The Hall": ("R4", "The Hall"),
        "## Area 12": ("12", "Area 12"),
        "## **7) Well**": ("7", "Well"),
        "## Room 2a — Closet": ("2a", "Closet"),
        "## 1.3 Stairs": ("1.3", "Stairs"),
        "## D4. Kitchen": ("D4", "Kitchen"),
        "## 🔥 9 Forge": ("9", "Forge"),
        "## d6 Rumours": ("", "d6 Rumours"),
        "## Level 2": ("", "Level 2"),
        "## A Dark Past": ("", "A Dark Past"),
        "## 10 minutes later": ("", "10 minutes later"),
    }
    load(table, tmp_path, "".join(f"{heading}\nText.\n" for heading in headings))
    assert [(r.key, r.name) for r in table.state.rooms.values()] == list(headings.values())


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("2 guards and **four goblins**.", {"Guard": "2", "Goblin": "4"}),
        ("1d4 [[Wolf]] hunt here.", {"Wolf": "1d4"}),
        ("The **ogre** sleeps.", {"Ogre": "1"}),
        ("Three orcs. One orc is asleep.", {"Orc": "3"}),
        ("> Two wolves howl.\n\nTreasure: a painting with 3 orcs worth 5 gp", {}),
        ("The 2 orcs from room 4 come at a noise.", {}),
        (
            "**Enemies**:\n- **1 Wolf** kept as a guard\n- 2 Skeletons",
            {"Wolf": "1", "Skeleton": "2"},
        ),
        ("> [!secret]\n> 3 zombies lie in wait.", {"Zombie": "3"}),
        ("```encounter\ncreatures:\n - 3: Goblin\n - Orc\n```", {"Goblin": "3", "Orc": "1"}),
        ("```statblock\nname: Mudling\nhp: 9\nac: 11\n```", {"Mudling": "1"}),
        ("5 mudlings.\n# End\n```statblock\nname: Mudling\nhp: 9\nac: 11\n```", {"Mudling": "5"}),
        ("### Wandering monsters\n|d2|Who|\n|-|-|\n|1|2 orcs|\n|2|3 wolves|", {}),
    ],
)
def test_a_rooms_creatures(table, tmp_path, text, wanted):
    room = only_room(table, tmp_path, text)
    assert {table.state.monsters[band.monster].name: band.count for band in room.bands} == wanted


def test_a_list_of_creatures_is_no_encounter_table(table, tmp_path):
    tables = table.state.tables
    only_room(table, tmp_path, "**Enemies**:\n- **1 Orc**\n- **2 Skeletons**\n- **1 Zombie**")
    assert (table.state.tables, table.json["place"]) == (tables, "dungeon")


@pytest.mark.parametrize(
    ("text", "coins", "items"),
    [
        ("**Treasure.** 84 gp", {"gp": 84}, []),
        ("Loot: 84 gold pieces, 1,200 cp and ten silver", {"gp": 84, "cp": 1200, "sp": 10}, []),
        (
            "***Treasure.*** The box holds 5gp and a key. It is locked.",
            {"gp": 5},
            [("a key", None)],
        ),
        (
            "Treasure: 3 gems (50 gp each), 2 gold rings",
            {},
            [("3 gems", 150), ("2 gold rings", None)],
        ),
        ("Treasure: a cup, worth 25 gp, and 4 sp", {"sp": 4}, [("a cup", 25)]),
        ("### Treasure\n- 9 pp\n- *Rope*\n### Exits\nA toll of 3 gp.", {"pp": 9}, [("Rope", None)]),
        ("A toll of 3 gp.\n**Treasure:** 2 ep\n**Exit:** 5 gp to pass", {"ep": 2}, []),
    ],
)
def test_a_rooms_treasure(table, tmp_path, text, coins, items):
    only_room(table, tmp_path, text)
    table.run("room 1", "loot")
    assert table.json["supplies"] == coins
    assert [(item["name"], item["value"]) for item in table.json["items"]] == items


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "A pit: DC 13 Dexterity saving throw or 7 (2d6) fire damage.",
            [("dex", 13, False, "2d6")],
        ),
        ("Gas deals 3d6 poison (Con save DC 12 for half).", [("con", 12, True, "3d6")]),
        ("DC 11 Wisdom save or sleep for 1d4 hours.", [("wis", 11, False, "")]),
        ("A DC 15 Dexterity (Acrobatics) check, or 1d6. DC 9 Strength check.", []),
        (
            "DC 10 Dex or 1d6. Darts do 1d4 (DC 12 Con).",
            [("dex", 10, False, "1d6"), ("con", 12, False, "1d4")],
        ),
        ("Darts: DC 12 Dex save or 2d6+1d4 poison.", [("dex", 12, False, "2d6+1d4")]),
    ],
)
def test_a_rooms_traps(table, tmp_path, text, wanted):
    traps = only_room(table, tmp_path, text).traps
    found = [
        (t.save.ability, t.save.dc, t.save.half, "".join(d.dice for d in t.damage)) for t in traps
    ]
    assert found == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("> One\n> line.\n>\n> Two.\n\n> Three.\n\nSecret.", ["One line.\nTwo.\nThree."]),
        ("> [!read-aloud] Title\n> One.\n\n> [!quote]\n> Two.", ["One.", "Two."]),
        ("> **Read aloud:** One.\n>\n> **GM note:** Secret.\n>\n> Secret.", ["One."]),
        ("> [!dm]\n> Secret.\n\n> One. %%Secret%%\n>> [!secret]\n>> Secret.", ["One."]),
        ("> One.\n>\n> A DC 15 search finds a secret.", ["One."]),
        ("{{descriptive\nOne.\n}}\n\\page\n{{note\nSecret.\n}}", ["One."]),
    ],
)
def test_players_get_only_what_is_read_aloud(table, tmp_path, text, wanted):
    only_room(table, tmp_path, text)
    table.run("room 1", *["aloud"] * len(wanted))
    assert [entry.public for entry in table.store.entries() if entry.public] == wanted
    assert list(table.session.heard()) == wanted
    assert table.refused(f"aloud {len(wanted) + 1}")


def test_each_levels_encounter_table_becomes_its_places(table, tmp_path):
    level = "# Level {0}\n## Level {0} wandering monsters\n"
    level += "|d2|Who|\n|-|-|\n|1-2|2 {1}|\n## 1. Hall {0}\n"
    load(table, tmp_path, level.format(1, "orcs") + level.format(2, "wolves"), "deep")
    met = []
    for room in ("1/1", "2/1"):
        table.run(f"room {room}", "encounter")
        met += table.json["pending"]["creatures"]
        table.run("ignore")
    assert met == [{"name": "Orc", "count": 2}, {"name": "Wolf", "count": 2}]


def test_notes_without_keys_can_be_numbered(table, tmp_path):
    prose = "The wind has been at this place for a long time. " * 4
    text = "".join(f"## {name}\n{prose}\n\n2 orcs.\n" for name in ("Gate", "Yard", "Keep"))
    load(table, tmp_path, text)
    assert (len(table.state.rooms), rooms(table)) == (3, [])
    load(table, tmp_path, text, words="numbered")
    assert [room.title for room in table.state.rooms.values()] == ["1. Gate", "2. Yard", "3. Keep"]


@pytest.mark.parametrize("bad", ["Treasure: 99999999999 gp", "DC 12 Dex save or 99999d6 damage"])
def test_bad_input_names_its_line_and_changes_nothing(table, tmp_path, bad):
    (path := tmp_path / "bad.md").write_text(f"## 1. Hall\n\nFine.\n\n{bad}\n")
    assert "bad.md: line 5:" in table.refused(f'load "{path}"')


def test_a_file_saved_on_windows_reads_the_same(table, tmp_path):
    text = "---\ntags: x\n---\n## 1. Hall\n> Cold.\n\n2 orcs.\n"
    load(table, tmp_path, text)
    other = Table("5e")
    (path := tmp_path / "dungeon.md").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    other.run(f'load "{path}"')
    assert other.state.rooms == table.state.rooms


def test_creatures_that_the_library_lacks_are_reported_with_their_lines(table, tmp_path):
    text = "## 1. Hall\n2d4 grimbles.\n\n3 snorks (AC 6).\n\n**5 murks**.\n\n2 doors. 1d4 hours."
    doubts = [line for line in load(table, tmp_path, text).splitlines() if "?" in line]
    assert [doubt.split('"')[:2] for doubt in doubts] == [
        ["  ? line 2: ", "2d4 grimbles"],
        ["  ? line 4: ", "3 snorks"],
        ["  ? line 6: ", "5 murks"],
    ]


def test_a_creatures_line_of_figures_holds_no_trap(table, tmp_path):
    text = "- Ghoul: AC 12, HP 22, bite 2d6, or claw and CON save DC 10\n- A pit: DC 9 Dex or 1d6"
    assert [trap.save.dc for trap in only_room(table, tmp_path, text).traps] == [9]


@pytest.mark.parametrize(
    "text",
    [
        "The ferry is 31 GP to cross.",
        "Save to dodge or take 1d6.",
        "2 orcs in [[#2 Kennel]] keep watch.",
    ],
)
def test_what_is_not_taken_is_reported(table, tmp_path, text):
    assert "? line 2" in load(table, tmp_path, f"## 1. Hall\n{text}")
    (room,) = rooms(table)
    assert not (room.bands or room.hoard or room.traps)


def test_the_first_coins_in_a_bracket_are_no_price(table, tmp_path):
    room = only_room(table, tmp_path, "Treasure: a chest (15 gp, 200 sp)")
    assert room.hoard.coins == (("gp", "15"), ("sp", "200"))


def test_a_table_with_one_row_of_creatures_is_no_encounter_table(table, tmp_path):
    load(table, tmp_path, "## 1. Inn\n## Guests\n|d6|Who|\n|-|-|\n|1-2|Mud|\n|3-5|Fog|\n|6|2 orcs|")
    assert table.json["place"] == "dungeon"


def test_one_stray_key_does_not_hide_the_offer_to_number(table, tmp_path):
    text = "## (5) Hall\nText.\n" + "".join(f"## {name}\nText.\n" for name in "abcdefghijkl")
    assert "numbered" in load(table, tmp_path, text)
