import pytest

from tests.support.fights import elapsed, pending
from tests.support.table import Table


@pytest.fixture
def table(table):
    table.run("place safe", "add Ana pc hp=20", "add Bo pc hp=20")
    return table


def burning(table):
    return {one["name"]: one["left"] // 60 for one in table.json["lights"]}


@pytest.mark.parametrize(("rules", "lantern"), [("5e", 360), ("pf1", 360), ("bx", 240)])
def test_each_light_has_its_games_length(rules, lantern):
    table = Table(rules)
    table.run("light torch", "Light LANTERN", "light torch 20m", "light glowstone 8h")
    assert burning(table) == {"torch": 60, "lantern": lantern, "torch 2": 20, "glowstone": 480}


def test_the_last_light_warns_and_then_stops_the_party(table):
    assert "burns low" not in table.run("light torch", "pass 49m")
    assert "burns low" in table.run("pass 1m")
    table.run("turn 3")
    assert (pending(table), elapsed(table)) == ("light", 3600)
    table.run("light torch")
    assert (pending(table), elapsed(table), burning(table)) == (None, 4800, {"torch": 40})


@pytest.mark.parametrize("commands", [["light lantern", "pass 2h"], ["rest 2h"], ["rest long"]])
def test_a_light_that_is_not_needed_dies_without_a_stop(table, commands):
    assert "The torch burns out." in table.run("light torch", *commands)
    assert pending(table) is None


def test_a_light_that_is_put_out_keeps_and_costs_nothing_to_relight(table):
    table.run("supply torches 1", "light torch", "pass 25m", "douse", "pass 5h", "light torch")
    assert (burning(table), table.json["supplies"]["torches"]) == ({"torch": 35}, 0)
    assert "no torches left" in table.refused("light torch")


def test_a_lantern_burns_on_while_there_is_oil(table):
    table.run("supply oil 2", "light lantern", "pass 1d")
    assert (pending(table), elapsed(table), table.json["supplies"]["oil"]) == ("light", 43200, 0)


def test_a_supply_is_set_changed_and_dropped(table):
    table.run("supply KIT 3", "supply iron spikes 12", 'supply "iron spikes" -2', "supply kit +1")
    assert table.json["supplies"] == {"kit": 4, "iron spikes": 10}
    assert "-4" in table.refused("supply kit -5")
    table.run("supply spikes off")
    assert table.json["supplies"] == {"kit": 4}


def test_everyone_eats_once_a_day_until_the_food_runs_out(table):
    table.run("supply rations 5", "supply water 9", "pass 2d")
    assert table.json["supplies"] == {"kit": 10, "rations": 1, "water": 5}
    assert "No meal for Bo." in table.run("pass 1d")


@pytest.mark.parametrize(("rations", "exhaustion"), [(2, 0), (0, 1)])
def test_food_decides_whether_a_long_rest_lifts_exhaustion(table, rations, exhaustion):
    table.run(f"supply rations {rations}", "set party exhaustion=1", "rest long", "pass 4h")
    assert (table["Ana"].exhaustion, table.json["supplies"]["rations"]) == (exhaustion, 0)


def test_the_clock_uses_a_supply_at_its_rate_even_after_it_is_restocked(table):
    table.run("supply air 3 every=1h", "pass 150m")
    assert table.json["supplies"]["air"] == 1
    assert table.run("pass 1w").count("run out of air") == 1
    table.run("supply air 4", "pass 2h")
    assert table.json["supplies"]["air"] == 2
