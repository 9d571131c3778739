from concurrent.futures import ThreadPoolExecutor

from tests.support.terminal import app, shell


def test_screens_and_scripts_at_once_lose_and_repeat_nothing(crypt):
    crypt.run("set Orc max=900 hp=900")
    with app() as one, app() as other, ThreadPoolExecutor() as scripts:
        one.expect("900/900")
        other.expect("900/900")
        running = [scripts.submit(shell, "do", *["dmg Orc 3"] * 30) for _ in range(2)]
        for _ in range(30):
            one.type(":dmg Orc 1⏎")
            other.type(":dmg Orc 2⏎")
            one.settle(0.01)
        assert [script.result().count("3 damage") for script in running] == [30, 30]
        one.expect("630/900")
        other.expect("630/900")
    assert sum(entry.text.startswith("Orc:") for entry in crypt.store.entries()) == 121


def test_a_half_typed_command_survives_someone_elses_change(crypt):
    with app() as gm:
        gm.expect("37/37").type(":dmg Orc 1")
        gm.expect(":dmg Orc 1")
        crypt.run("dmg Orc 5", "remove Bo", "next")
        gm.expect("32/37", ":dmg Orc 1").type("2⏎")
        gm.expect("20/37")


def test_next_is_refused_when_its_turn_has_ended_meanwhile(crypt):
    with app() as gm:
        gm.expect("37/37").type(":next")
        gm.expect(":next")
        crypt.run("next")
        gm.type("⏎")
        gm.expect("Someone else has moved the game on")
    assert not crypt.store.refresh()


def test_undo_says_whose_action_it_takes_back(crypt):
    shell("do", "dmg Orc 2")
    crypt.run("dmg Orc 5")
    with app() as gm:
        gm.expect("30/37").type("u")
        gm.expect("35/37", "Undid mira's dmg Orc 5").type("u")
        gm.expect("37/37", "Undid dmg Orc 2")
