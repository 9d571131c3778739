import pytest

from tests.support.fights import fight, held


@pytest.fixture
def table():
    table = fight(Ana=15, Orc=10, Wolf=5)
    table.run("set Ana con=14", "cond Orc,Wolf held 1m by=Ana")
    return table


def everything(table):
    return [held(table, name) for name in ("Ana", "Orc", "Wolf")]


@pytest.mark.parametrize(("damage", "dc"), [(1, 10), (21, 10), (24, 12), (25, 12)])
def test_the_dc_is_ten_or_half_the_damage_even_if_temporary_hp_took_it(table, damage, dc):
    assert f"DC {dc}," in table.run("temp Ana 30", f"dmg Ana {damage}")
    assert table["Ana"].hp == 20


def test_the_dc_goes_by_what_got_through_the_defences(table):
    table.run("temp Ana 30", "set Ana resist=fire immune=cold")
    assert "DC" not in table.run("dmg Ana 50 cold")
    assert "DC 12," in table.run("dmg Ana 48 fire")


def test_each_hit_needs_its_own_save(table):
    table.run("dmg Ana 3", "dmg Ana 3", "dmg Ana 3", "save Ana rolled=8")
    assert everything(table) == [["concentrating"], ["held"], ["held"]]
    table.run("save Ana rolled=7")
    assert (everything(table), table.json["reminders"]) == ([[], [], []], [])


@pytest.mark.parametrize(
    "cause",
    [
        "dmg Ana 20",
        "cond Ana stunned",
        "cond Ana Incapacitated 1r",
        "clear Ana concentrating",
        "clear Ana concentration",
        "cond Ana concentration",
        "remove Ana",
    ],
)
def test_whatever_hangs_on_it_ends_with_it(table, cause):
    table.run(cause)
    assert held(table, "Orc") == held(table, "Wolf") == []


def test_it_ends_with_the_last_thing_that_it_held(table):
    table.run("clear Orc held")
    assert held(table, "Ana") == ["concentrating"]
    table.run("remove Wolf")
    assert held(table, "Ana") == []


def test_a_timed_spell_takes_its_effects_with_it(table):
    table.run("end", "cond Ana concentrating 10m", "cond Orc hexed by=Ana", "pass 599s")
    assert held(table, "Orc") == ["hexed"]
    table.run("pass 1s")
    assert everything(table) == [[], [], []]
