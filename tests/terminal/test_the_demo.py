"""The demo, from its first room to the recap, on a real pseudo-terminal."""

from tests.support.terminal import app, shell


def test_the_demo_from_the_first_room_to_the_recap():
    with app("demo", EDITOR="sed -i.old s/sawn/rotten/", VISUAL="") as screen:
        screen.expect("Round 1", "38/59").type("E7⏎")
        screen.expect("31/59")
        screen.type("EGHI40⏎e$")
        screen.expect("1. The Yard cleared · looted", "+162", "gp 84")
        screen.type("'2⏎\"#o")
        screen.expect("Trap DC 13 dex", "rotten")
        screen.type("B^")
        screen.expect("Svara: Dex save")
        screen.type("⏎$'3⏎f:dmg s1-2 50⏎:dmg Priest 20⏎e'2⏎")
        screen.expect("Left in 3. The Wheel Pit: Priest 7/27")
        screen.type("'3⏎")
        screen.expect("Still here: Priest 7/27")
        screen.type("f:end yielded⏎$'4⏎f:cast Mage fireball Svara⏎⏎")
        screen.expect("Round 1", "Svara:", "fire")
        screen.type(":dmg foes 99⏎e")
        screen.expect("Odo: has the XP for level 7")
        screen.type("$;Maudry had a sister⏎&")
        screen.expect("Recap", "4. The Stone Floor", "Rollo +899", "434 gp", "had a sister")
        screen.type("qq")
        assert screen.exit_status() == 0


def test_an_editor_that_fails_changes_nothing():
    shell("new", "Vale")
    shell("do", "dig 1 Gate | Cold.", "room 1")
    with app(EDITOR="false", VISUAL="") as screen:
        screen.expect("Cold.").type("#o")
        screen.expect("ended with status 1", "Cold.").type("q")
        assert screen.exit_status() == 0
    assert "- Rooms: 1. Gate" in shell("log", "--recap")
    assert "Gate" not in shell("log", "--recap", "--players")
