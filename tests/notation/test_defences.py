import pytest

from tracker.errors import TrackerError
from tracker.notation.defences import read_defences

WEAPONS = "bludgeoning, piercing, and slashing from nonmagical"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("none", ""),
        ("Fire, cold and acid.", "fire; cold; acid"),
        ("fire:10", "fire 10"),
        ("nonmagical", "physical unless magic"),
        (f"cold; {WEAPONS} attacks", "cold; physical unless magic"),
        (f"poison, {WEAPONS} weapons", "poison; physical unless magic"),
        (f"{WEAPONS} weapons that aren’t silvered", "physical unless magic/silver"),
        ("damage from spells", "all if spell"),
        ("piercing from magic weapons wielded by good creatures", "piercing if magic+good"),
        ("cold while in dim light", "cold if in dim light"),
        ("DR 5/magic", "physical 5 unless magic"),
        ("5/bludgeoning", "piercing 5; slashing 5"),
        ("10/good and silver", "physical 10 unless good; physical 10 unless silver"),
    ],
)
def test_defences_are_read_and_read_back(text, meaning):
    defences = read_defences(text)
    assert "; ".join(map(str, defences)) == meaning
    assert read_defences(meaning) == defences


@pytest.mark.parametrize("text", ["whatever it last ate", "12", "fire " * 300])
def test_what_is_no_defence_is_refused(text):
    with pytest.raises(TrackerError):
        read_defences(text)
