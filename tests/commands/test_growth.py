"""An action's size follows what it changed, and endless work is refused."""

from tests.support.table import Table
from tracker.storage.export import export


def stored_by(table, *commands):
    before = len(export(table.store))
    table.run(*commands)
    return len(export(table.store)) - before


def test_a_turn_stores_as_little_at_a_large_table_as_at_a_small_one():
    sizes = []
    for count in (30, 2000):
        table = Table()
        table.run("place safe", f"add ogre x{count}", "fight")
        sizes.append(stored_by(table, *["next"] * 20))
    assert sizes[1] < sizes[0] * 1.2 < 20 * 1000


def test_a_condition_stores_as_little_on_a_creature_that_has_hundreds(table):
    table.run("add ogre")
    first = stored_by(table, "cond Ogre curse-a")
    table.run(*(f"cond Ogre curse{number}x" for number in range(300)))
    assert stored_by(table, "cond Ogre curse-b") < first * 1.5
    assert stored_by(table, "clear Ogre curse7x") < first * 1.5


def test_work_past_the_limit_is_refused_and_changes_nothing(table):
    table.run("place safe", "add ogre x2000 hp=9000", "cond all burning dmg=1d6")
    assert "50,000" in table.refused("pass 1h")


def test_a_supply_is_used_up_in_one_step_however_long_it_lasts(table):
    table.run("place safe", "supply air 1000000 every=1m", "pass 1y")
    assert table.json["supplies"]["air"] == 1_000_000 - 365 * 24 * 60
    assert "run out of air" in table.run("pass 9y")
