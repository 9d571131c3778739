"""Slow links, odd terminals and line noise."""

import os
import random
import re

import pytest

from tests.support.terminal import ESC, app, hp, shell

COLOUR = re.compile(rb"\x1b\[[0-9;]*(?<![0-9])(?:3[0-8]|4[0-8]|9[0-7])[;m]")


@pytest.fixture(autouse=True)
def campaign(tracker_home):
    shell("new", "game", "--seed", 1)
    shell("do", "add Giant hp=9000", "add Rollo pc hp=65", "place safe")


def test_a_burst_typed_before_the_app_is_up_is_applied_in_order():
    with app() as screen:
        screen.type(
            "".join(f"{n % 9 + 1}⏎" if n % 2 else f":dmg gi {n % 9 + 1}⏎" for n in range(200))
        )
        screen.expect(f"{9000 - sum(n % 9 + 1 for n in range(200))}/9000")
    amounts = re.findall(r"Giant: (\d) damage", shell("log"))
    assert amounts == [str(n % 9 + 1) for n in range(200)]


def test_a_letter_merged_with_escape_is_still_both_keys():
    with app() as screen:
        screen.expect("Giant").type("5\x1bj3⏎")
        screen.expect("62/65", "9000/9000")


def test_a_kill_loses_nothing_that_was_on_screen():
    with app() as screen:
        screen.expect("Giant").type("7⏎")
        screen.expect("8993/9000")
    with app() as screen:
        screen.expect("8993/9000").type("u")
        screen.expect("9000/9000", "Undid")


def test_any_name_is_text_and_the_columns_stay_aligned():
    names = ["Orc [/] x", "D'Arcy", "Zoë", "龍", "[red]Imp\x1b]0;owned\x07"]
    shell("do", *(f'add "{name}" hp=10' for name in names))
    with app() as screen:
        screen.expect(*names[:4], "[red]Imp")
        columns = {
            row.replace("龍", "..").index("10/10")
            for row in screen.text.splitlines()
            if "10/10" in row[:47]
        }
        assert len(columns) == 1
        assert b"\x1b]0;owned" not in screen.received


def test_a_resize_keeps_what_is_being_typed():
    with app() as screen:
        screen.expect("Giant").type(":dmg Rollo 1")
        screen.expect("65 → 64").resize(200, 60)
        screen.type("2")
        screen.resize(60, 20)
        screen.type("⏎")
        screen.expect("53/65", "? help").settle()
        assert len(screen.text.splitlines()) == 20
        assert "? help" in screen.text.splitlines()[-1]


def test_an_idle_screen_writes_nothing():
    with app() as screen:
        screen.expect("? help").settle(0.5)
        assert screen.settle(0.7) == 0


def test_no_color_sends_no_colour_and_the_turn_still_shows():
    with app(NO_COLOR="1") as screen:
        screen.type("f")
        screen.expect("Round 1", "▶").settle()
        assert not COLOUR.search(screen.received)


@pytest.mark.parametrize(
    "where", [{"TERM": "linux"}, {"LC_ALL": "C"}, {"PYTHONIOENCODING": "ascii"}]
)
def test_a_plain_terminal_gets_only_ascii(where):
    with app(**where) as screen:
        screen.type("f7")
        screen.expect("Round 1", "damage").settle()
        assert screen.received.isascii()


def test_sixteen_colours_are_the_terminals_own():
    with app(TERM="xterm") as screen:
        screen.expect("? help")
        assert COLOUR.search(screen.received)
        assert b"38;5;" not in screen.received


def test_noise_pastes_and_resizes_leave_the_app_running(tracker_home):
    dice = random.Random(1)
    harmless = bytes(set(range(256)) - set(b"q\x0f\x1a\x1c\x10"))  # Those quit, leave or suspend.
    with app() as screen:
        screen.expect("? help")
        for _ in range(40):
            screen.type(bytes(dice.choices(harmless, k=60)))
            screen.type(b"\x1b[200~" + bytes(dice.choices(harmless, k=20)) + b"\x1b[201~")
            screen.resize(dice.randint(1, 200), dice.randint(1, 60))
        screen.resize(80, 24)
        screen.settle()
        screen.type(f"{ESC}{ESC}:add Last hp=77⏎")
        screen.expect("Last joins")
    assert not (tracker_home / "last-fault.txt").exists()
    assert hp("Last") == 77


def test_the_first_start_and_the_demo(tmp_path):
    with app(TRACKER_HOME=str(tmp_path / "fresh")) as screen:
        screen.expect("Name your first campaign").type("Vale⏎⏎Ana 20⏎⏎a2orc⏎f")
        screen.expect("Round 1", "Orc 2", "20/20")
    with app("demo") as screen:
        screen.expect("Round 1", "38/59").type("E7⏎")
        screen.expect("31/59")
    assert shell("list") == "game\n"


@pytest.mark.parametrize("in_the_app", [True, False])
def test_slow_work_shows_progress_and_keys_wait_their_turn(tmp_path, in_the_app):
    os.mkfifo(pipe := tmp_path / "party.csv")  # It takes for as long as nobody writes to it.
    with app(*[] if in_the_app else ["import", str(pipe)]) as screen:
        screen.type(f":import {pipe}⏎:dmg Ana 3⏎" * in_the_app)
        screen.expect(" 1 s")
        pipe.write_text("name,hp\nAna,20\n")
        screen.expect("17/20" if in_the_app else "Imported 1 character")
