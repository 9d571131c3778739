import pytest

from tests.support.characters import ROLLO, safe


def preview(table, command):
    before = table.state
    lines = table.session.preview(command).lines
    assert table.state == before
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("place", "short", "long"),
    [
        ("dungeon", "69.4%", "0.016%"),
        ("barricaded", "100%", "66.3%"),
        ("wilderness", "100%", "69.4%"),
        ("safe", "100%", "100%"),
    ],
)
def test_the_chance_of_being_left_alone(table, place, short, long):
    table.run(ROLLO, f"place {place}")
    assert f"until 08:20: {short} " in preview(table, "rest short")
    assert f"until 16:00: {long} " in preview(table, "rest long")


def test_what_each_character_will_get():
    table = safe("vf5e", ROLLO, "set Rollo hp=13 hd-left=2 exhaustion=1 failures=2 temp=4")
    table.run("ability Rollo Rage 3", "use Rollo Rage", "add Bo pc hp=9")
    assert preview(table, "rest long").splitlines()[1:3] == [
        "Rollo: HP 13 → 33, Hit Dice 2 → 6, exhaustion 1 → 0, failed saves 2 → 0, "
        "temporary HP 4 → 0, Rage back, rage ends, may spend 6 Hit Dice.",
        "Bo: nothing to regain.",
    ]
    assert "exhaustion" not in preview(table, "rest long unfed")
    assert "Rollo: rage ends, may spend 2 Hit Dice." in preview(table, "rest short")
    assert "HP 13 → 65" in preview(table, "rest extended")


def test_who_will_get_nothing_unless_forced():
    table = safe("vf5e", ROLLO, "add Bo pc hp=9", "set Rollo hp=13", "rest short Rollo")
    assert "Rollo: no benefit, ended a Short Rest" in preview(table, "rest long")
    assert "Rollo: HP 13 → 33" in preview(table, "rest long force")
    assert not table.session.preview("rest long Rollo").ok


def test_pools_and_care_are_shown():
    table = safe("bruises-wounds", "add Svara pc hp=51 level=4", "dmg Svara 40")
    assert "Svara: Bruises 0 → 15, Wounds 11 → 15." in preview(table, "rest long")
    assert "Svara: Bruises 0 → 19, Wounds 11 → 19." in preview(table, "rest long care")


def test_a_roll_is_given_as_a_rough_figure():
    table = safe("body-luck", "add Ada pc hp=9 body=3", "dmg Ada 6", "pass 20h")
    assert "Ada: Luck 0 → 2 or so." in preview(table, "rest long")
