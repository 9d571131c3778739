import json
import re
from pathlib import Path

import pytest

from tests.support.table import Table
from tracker.packs.treasure import treasure_tables

BOOK = Path(__file__).parents[3] / "shared" / "books" / "bx"
TABLES = treasure_tables("bx")


@pytest.mark.parametrize(
    ("command", "found"),
    [
        ("p rolled=1,2,3", "6 cp."),
        ("S, S rolled=1,2,3,4", "10 gp."),
        ("J rolled=25,3,11", "3,000 cp."),
        ("L rolled=51", "nothing."),
        ("L rolled=50,3,4,20,1", "gem x3 worth 1,020 gp in all (1 at 1,000, 2 at 10)."),
        ("I rolled=99,99,1,1,1,1,2,3,1,2,3,99", "jewellery x2 worth 1,200 gp in all (2 at 600)."),
        # A potion is no sword, armour or weapon, so the kind is rolled again.
        ("B rolled=99,99,99,99,99,99,10,20,1,2", "Armour +1 and Shield +1."),
    ],
)
def test_typed_dice_give_the_books_result(command, found):
    assert Table("bx").run(f"treasure {command}").partition(": ")[2] == found


def test_a_party_of_level_4_finds_expert_items():
    table = Table("bx")
    table.run("add Ulf pc hp=20 level=4")
    assert "Arrows +1 (6 arrows)" in table.run("treasure I rolled=99,99,99,1,100,1,1,2,3")


def test_every_type_can_be_rolled_and_undo_takes_the_dice_back():
    table = Table("bx")
    for letter in TABLES.types:
        first = table.run(f"treasure {letter}")
        table.run("undo")
        assert table.run(f"treasure {letter}") == first


def test_an_unknown_type_and_a_game_without_types_are_refused():
    assert "no treasure type" in Table("bx").refused("treasure Z")
    assert "no treasure types" in Table("5e").refused("treasure A")


def book(name):
    if not BOOK.exists():
        pytest.skip("The source is not here.")
    return json.loads((BOOK / f"{name}.json").read_text("utf-8").replace("×", "*"))


def test_the_types_agree_with_the_source():
    source = book("treasure")
    assert list(TABLES.types) == [one["letter"] for one in source["treasure_types"]]
    assert TABLES.gem_values == tuple(
        (b["roll_max"], b["value_gp"]) for b in source["gems"]["bands"]
    )
    assert TABLES.jewellery_value == source["gems"]["jewellery_dice"]
    for one in source["treasure_types"]:
        for share, line in zip(TABLES.types[one["letter"]], one["entries"], strict=True):
            coins = line["coins"]
            assert share.chance == (line["chance_pct"] or 100)
            assert share.coins == ({coins["denomination"]: coins["dice"]} if coins else {})
            assert (share.gems, share.jewellery) == (line["gems_dice"], line["jewellery_dice"])
            for (group, count), magic in zip(share.magic.items(), line["magic"], strict=True):
                kinds = set(magic["categories"] or TABLES.groups["any"]) - set(magic["exclude"])
                assert set(TABLES.groups.get(group, [group])) == kinds
                assert count == str(magic["count"] or magic["count_dice"])


@pytest.mark.parametrize(("tier", "key"), [("basic", "basic_value"), ("expert", "expert_max")])
def test_the_magic_items_agree_with_the_source(tier, key):
    def bare(name):
        return re.sub(r" \(\w+ (arrows|bolts)\)", "", name)

    source, ours = book("magic_items"), TABLES.magic[tier]
    kinds = book("treasure")["magic_item_types"]["rows"]
    assert ours.kinds == tuple(
        (row[f"{tier}_max"], row["category"].split("_")[-1]) for row in kinds
    )
    names = {item["id"]: bare(item["name"]) for item in source["items"]}
    for table in source["sub_tables"]:
        rows = [row for row in table["rows"] if row[key]]
        wanted = sorted((row[key], " and ".join(map(names.get, row["item_ids"]))) for row in rows)
        items = ours.items[table["category"].split("_")[-1]]
        assert [(highest, bare(name)) for highest, name in items] == wanted
        assert wanted[-1][0] == (table["basic_die"] if tier == "basic" else 100)
