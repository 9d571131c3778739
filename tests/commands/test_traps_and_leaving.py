"""Springing traps, treasure by a monster's type, and what stays in a room."""

import pytest

from tests.support.adventures import load
from tests.support.table import Table
from tracker.model.pending import Outcome


def in_a_room(folder, text, game="5e", ana="ac=15"):
    table = Table(game)
    table.run(f"add Ana pc hp=30 {ana}", "add Bo pc hp=30 ac=15")
    load(table, folder, f"## 1. Hall\n\n{text}\n\n## 2. Well\n\nWet.")
    table.run("room 1")
    return table


def test_a_trap_waits_for_the_players_own_saves(tmp_path):
    table = in_a_room(tmp_path, "DC 11 Con save or 2d10 poison and be poisoned for 1 hour.")
    table.run("trap Ana,Bo rolled=4,5,2,19")
    assert (table["Ana"].hp, table["Ana"].conditions) == (30, [])
    table.run("apply half=Ana")
    assert (table["Ana"].hp, table["Ana"].conditions, table["Bo"].hp) == (30, [], 21)
    table.run("place safe", "pass 59m")
    assert [effect["name"] for effect in table["Bo"].conditions] == ["poisoned"]
    table.run("pass 1m")
    assert table["Bo"].conditions == []


def test_a_trap_with_only_damage(tmp_path):
    table = in_a_room(tmp_path, "Pit trap, 2d6 damage.")
    table.run("trap Ana rolled=3,4", "apply")
    assert table["Ana"].hp == 23


def test_a_failed_save_or_die_kills(tmp_path):
    table = in_a_room(tmp_path, "Needle: save vs poison or die.", "bx", "class=fighter")
    table.run("trap Ana rolled=12", "apply")
    assert table["Ana"].status == "up"
    table.run("trap Ana rolled=11", "apply")
    assert table["Ana"].status == "dead"


def test_a_trap_attacks_each_target_and_its_poison_follows_a_hit(tmp_path):
    table = in_a_room(tmp_path, "Dart trap: +5 to hit, 1d4 piercing, and DC 12 Con save or 1d8.")
    table.run("trap Ana,Bo rolled=10,3,7,2,9", "apply")
    assert (table["Ana"].hp, table["Bo"].hp) == (20, 30)
    table.run("trap Bo rolled=10,3,7,20", "apply")
    assert table["Bo"].hp == 27


def test_trap_sense_counts_for_the_save_and_the_ac(tmp_path):
    text = "Pit: DC 20 Reflex or 1d6.\n\nArrow trap: +5 ranged (1d8)."
    table = in_a_room(tmp_path, text, "pf1", "ac=15 class=rogue level=3 dex=10")
    table.run("trap Ana rolled=6,16")
    assert table.state.first_pending(Outcome).hits[0].save_roll == (20, 20)
    table.run("apply", "trap Ana,Bo 2 rolled=10,10,4", "apply")
    assert (table["Ana"].hp, table["Bo"].hp) == (30, 26)


def test_the_dead_stay_where_they_fell(tmp_path):
    table = in_a_room(tmp_path, "2 goblins")
    table.run("fight", "end", "dmg foes 50")
    assert "xp party 100" in table.run("room 2")
    assert [creature.name for creature in table.state.in_order] == ["Ana", "Bo"]
    assert "Hall | visited, cleared" in table.run("room")


@pytest.mark.parametrize(
    ("command", "stays"),
    [("place wilderness", False), ("travel 1h", False), ("place dungeon chance=2-in-6", True)],
)
def test_going_elsewhere_leaves_the_room_and_its_creatures(tmp_path, command, stays):
    table = in_a_room(tmp_path, "2 goblins")
    table.run("deploy", command)
    assert (bool(table.json["room"]), len(table.state.creatures)) == (stays, 4 if stays else 2)


def test_a_fight_without_the_rooms_creatures_says_so(tmp_path):
    table = in_a_room(tmp_path, "2 goblins")
    assert "deploy" in table.run("add ogre", "fight")
    table.run("deploy")
    assert len(table.state.creatures) == 5


@pytest.mark.parametrize(
    ("words", "electrum"),
    [
        ("R x6", 12),
        ("rx2 R", 6),
        ("goblins", 6),
        ("goblin x5", 10),
        ("4 goblins", 8),
        ("g2", 2),
        ("of B", 2),
        ("foes", 6),
    ],
)
def test_individual_treasure_is_rolled_for_each(words, electrum):
    table = Table("bx")
    table.run("add goblin x3", f"treasure {words} rolled={','.join('1' * electrum)}")
    assert table.state.ledger.rolled.coins == {"ep": electrum}


def test_a_hoard_is_rolled_once_and_a_fixed_sum_comes_with_it():
    table = Table("bx")
    assert "type B:" in table.run("treasure ghoul x4")
    assert "type C:" in table.run("treasure goblin lair")
    table.run("treasure hill giant rolled=100,100,100,100,100,100,100")
    assert table.state.ledger.rolled.coins == {"gp": 5000}


@pytest.mark.parametrize("words", ["wolf", "R x0", "R x9999", "grimble", "of Z", "Z"])
def test_treasure_that_cannot_be_rolled(words):
    assert Table("bx").refused(f"treasure {words}")
