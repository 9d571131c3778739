"""Morale for those whom the GM names."""

from tests.support.fights import fight


def test_only_those_named_check_and_only_foes_answer_the_call():
    table = fight("bx", Ana=6, Orc=1, Rat=1, Imp=1)
    table.run("set Orc morale=9", "set Rat morale=5", "add Mule ally hp=9 morale=8", "dmg Imp 20")
    assert table.run("morale Mule rolled=4,4").endswith(": Mule (8) holds.")
    assert len(table.json["reminders"]) == 1
    assert table.run("morale Rat rolled=4,4").endswith(": Rat (5) breaks.")
    assert table.json["reminders"] == []
    assert table.run("morale rolled=4,4").endswith(": Orc (9) holds and Rat (5) breaks.")
