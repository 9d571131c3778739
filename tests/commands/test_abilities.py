import pytest

from tests.support.characters import ROLLO, safe

WHENS = ["short", "long", "extended", "dawn", "never"]


def uses(table):
    return {name: one["left"] for name, one in table["Rollo"].abilities.items()}


def dice(table):
    return {size: (one["left"], one["max"]) for size, one in table["Rollo"].hit_dice.items()}


@pytest.mark.parametrize(
    ("command", "back"),
    [
        ("rest 8h", []),
        ("rest short", ["short"]),
        ("rest long", ["short", "long"]),
        ("rest extended", ["short", "long", "extended", "dawn"]),
        ("pass 1d", ["dawn"]),
    ],
)
def test_when_uses_return(command, back):
    table = safe("vf5e", ROLLO)
    for when in WHENS:
        table.run(f"ability Rollo {when}-gift 2 {when}", f"use Rollo {when}-gift 2")
    table.run(command)
    assert uses(table) == {f"{when}-gift": 2 * (when in back) for when in WHENS}


def test_uses_are_spent_and_regained(table):
    table.run(ROLLO, "ability Rollo Second Wind 3 short", "use Rollo sec", "use Rollo sw 2")
    assert "has 0 uses" in table.refused("use Rollo Second Wind")
    table.run("regain Rollo second")
    assert uses(table) == {"Second Wind": 1}


def test_a_new_number_keeps_what_is_spent_and_when_it_returns():
    table = safe("vf5e", ROLLO, "ability Rollo Ki 3 short", "use Rollo Ki", "ability Rollo Ki 5")
    assert uses(table) == {"Ki": 4}
    table.run("rest short")
    assert uses(table) == {"Ki": 5}
    table.run("ability Rollo Ki 0")
    assert uses(table) == {}


def test_spell_slots(table):
    table.run(ROLLO, "slots Rollo 4 3 2", "use Rollo slot 2", "use Rollo s3", "use Rollo slot 1 x2")
    assert uses(table) == {"Slot 1": 2, "Slot 2": 2, "Slot 3": 1}


def test_a_missing_slot_is_not_taken_for_a_count(table):
    table.run(ROLLO, "slots Rollo 4", "use Rollo slot 1 2")
    assert 'no ability "slot 2"' in table.refused("use Rollo slot 2")
    assert uses(table) == {"Slot 1": 2}


def test_hit_dice_of_several_sizes_go_and_return_largest_first():
    table = safe("5e", "add Rollo pc hp=60 hd=2d6+3d10", "dmg Rollo 50", "rest short")
    table.run("spend Rollo d6 rolled=6", "spend Rollo 4 rolled=10,10,10,1")
    assert (table["Rollo"].hp, table["Rollo"].level) == (47, 5)
    assert "too few Hit Dice" in table.refused("spend Rollo force")
    table.run("rest long")
    assert dice(table) == {"d10": (2, 3), "d6": (0, 2)}
    table.run("set Rollo hd-left=1d10+1d6")
    assert dice(table) == {"d10": (1, 3), "d6": (1, 2)}


def test_hit_dice_feed_a_spell_at_any_time_with_no_healing_and_no_kit(table):
    table.run(ROLLO, "dmg Rollo 20", "spend Rollo 2 noheal")
    assert (table["Rollo"].hp, dice(table)) == (45, {"d12": (4, 6)})
    assert table.json["supplies"] == {"kit": 10}


def test_a_new_level_adds_hp_and_a_hit_die(table):
    table.run(ROLLO, "set Rollo hp=13 hd-left=2", "levelup Rollo rolled=7")
    assert (table["Rollo"].hp, table["Rollo"].max_hp, dice(table)) == (23, 75, {"d12": (3, 7)})
    table.run("levelup Rollo d6 hp=4")
    assert (table["Rollo"].level, dice(table)) == (8, {"d12": (3, 7), "d6": (1, 1)})
    assert "Say what Rollo gains" in table.refused("levelup Rollo")


def test_the_level_follows_the_hit_dice_unless_it_differs_from_them(table):
    table.run(ROLLO, "set Rollo hd=9d12")
    assert table["Rollo"].level == 9
    table.run("set Rollo level=12", "set Rollo hd=10d12")
    assert table["Rollo"].level == 12
