"""Going through an adventure's rooms."""

import pytest
from msgspec.json import encode

from tests.support.adventures import load, long_adventure
from tests.support.table import Table
from tracker.storage import tables
from tracker.storage.validation.history import check_history
from tracker.views.phrases.rooms import progress

NOTES = """\
# Upper
## 1. Gate
2 goblins and an ogre (80 hp).

Treasure: 84 gp
## 2. Pit
DC 13 Dexterity save or 2d6 piercing damage.
# Lower
## 1. Crypt
3 skeletons.
## Rumours
The abbot lives.
"""


@pytest.fixture
def table(tmp_path):
    table = Table("5e")
    table.run("add Ana pc hp=30", "add Bo pc hp=30")
    load(table, tmp_path, NOTES)
    table.run("room gate")
    return table


def foes(table):
    return {one["name"]: one["hp"] for one in table.json["creatures"] if not one["pc"]}


def marks(table):
    return {r.name: progress(table.state, r) for r in table.state.rooms.values() if r.key}


def actions(table):
    with table.store.database.reading() as sql:
        return list(tables.read_actions(sql, 1, tables.read_head(sql).position))


def test_survivors_stay_behind_with_their_wounds(table):
    table.run("fight", "dmg g1 7", "dmg Ogre 30", "cond Ogre poisoned 1m", "end", "room 2")
    assert (foes(table), table.json["room"]) == ({}, {"key": "2", "name": "Pit"})
    table.run("place safe", "pass 1h", "room 1/1", "deploy")
    assert (foes(table), table["Ogre"].conditions) == ({"Goblin 2": 7, "Ogre": 50}, [])
    assert marks(table)["Gate"] == ["visited"]
    table.run("fight", "dmg foes 50", "end", "loot")
    assert marks(table) == {
        "Gate": ["visited", "cleared", "looted"],
        "Pit": ["visited"],
        "Crypt": [],
    }
    assert table.refused("deploy")
    assert table.refused("loot")
    check_history(table.state, actions(table), [])


def test_foes_that_the_party_runs_from_go_back_to_their_room(table):
    table.run("fight", "dmg Ogre 5", "room 2")
    assert len(foes(table)) == 3
    table.run("end")
    assert foes(table) == {}
    table.run("add ogre", "room 1")
    assert foes(table) == {"Ogre": 59, "Goblin 1": 7, "Goblin 2": 7, "Ogre 2": 75}
    assert len({one["tag"] for one in table.json["creatures"]}) == 6


def test_a_key_on_two_levels_means_the_partys_own(table):
    table.run("room 2/1", "room 1")
    assert table.json["room"]["name"] == "Crypt"
    table.run("room off")
    assert table.json["room"] is None
    assert "1/1 Gate or 2/1 Crypt" in table.refused("room 1")


def test_creatures_can_be_changed_before_they_are_deployed(table, tmp_path):
    table.run("stock 2 wolves")
    load(table, tmp_path, NOTES.replace("84", "90"))
    table.run("deploy")
    assert list(foes(table)) == ["Wolf 1", "Wolf 2"]


def test_a_trap_is_rolled_at_its_targets(table):
    table.run("room 2", "trap Ana,Bo rolled=3,4,12,13", "apply")
    assert (table["Ana"].hp, table["Bo"].hp) == (23, 30)


def test_loading_an_edited_copy_keeps_what_has_happened(table, tmp_path):
    table.run("deploy", "dmg Ogre 30", "loot", "room 2", "describe 2 orcs.")
    edited = NOTES.replace("## 1. Gate", "## 0. Road\n## 5. Gate").replace("3 skel", "4 skel")
    load(table, tmp_path, edited, "dungeon v2")
    table.run("deploy")
    assert list(foes(table)) == ["Orc 1", "Orc 2"]
    table.run("room 5")
    assert foes(table)["Ogre"] == 50
    assert table.refused("loot")
    table.run("room crypt", "deploy")
    assert (len(foes(table)), len(marks(table))) == (4, 4)


def test_a_room_that_leaves_the_file_is_kept_only_if_it_was_visited(table, tmp_path):
    load(table, tmp_path, "## 7. Attic\nDust.")
    assert list(marks(table)) == ["Gate", "Attic"]
    table.run("unload dungeon")
    assert (table.state.rooms, table.json["room"]) == ({}, None)


def test_notes_can_be_read_and_searched(table):
    assert table.run("look rumours") == "Rumours\nThe abbot lives."
    assert table.run("look abbot") == "Rumours: The abbot lives."
    assert table.json["room"]["name"] == "Gate"


def test_a_room_can_be_made_by_hand(table):
    table.run("dig 9 Well | 2 wolves. | Treasure: 3 sp", "room 9", "deploy", "loot")
    assert (len(foes(table)), table.json["supplies"]) == (2, {"sp": 3})
    assert table.refused("dig 9 Another")


def test_an_action_stores_no_more_for_a_long_adventure(tmp_path):
    sizes = []
    for count in (2, 500):
        table = Table("5e")
        load(table, tmp_path, long_adventure(count))
        table.run("add Ana pc hp=30", "dmg Ana 1", "room 2", "loot")
        sizes.append([len(encode(action)) for action in actions(table)[1:]])
    assert sizes[0] == sizes[1]


def test_another_folders_file_of_the_same_name_is_another_adventure(table, tmp_path):
    (folder := tmp_path / "tower").mkdir()
    for _ in range(2):
        load(table, folder, "## 1. Door\nOak.\n## 2. Stair\nSteep.\n## 3. Roof\nWindy.")
    assert list(marks(table)) == ["Gate", "Pit", "Crypt", "Door", "Stair", "Roof"]
    assert marks(table)["Door"] == []
