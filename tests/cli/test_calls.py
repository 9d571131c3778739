"""The shell's calls, and their exit statuses."""

import json
import os

import pytest

from tracker import __version__


def shown(tracker, *options):
    return json.loads(tracker("show", "--json", *options))


def test_new_starts_on_day_1_at_eight_and_never_overwrites(tracker):
    tracker("new", "keep", "--rules", "bx", "--seed", 1)
    tracker("do", "add Ana pc hp=8")
    assert "keep" in tracker("new", "keep", status=1)
    table = shown(tracker)
    assert table["clock"] == {"elapsed": 0, "day": 1, "time": "08:00", "turn": 0}
    assert (table["rules"], len(table["creatures"])) == ("bx", 1)


def test_without_c_a_call_is_about_the_campaign_used_last(tracker):
    tracker("new", "one")
    tracker("new", "Zoë's two", "--rules", "5e")
    assert shown(tracker)["rules"] == "5e"
    tracker("-c", "one", "do", "roll d6")
    assert shown(tracker)["rules"] == "vf5e"
    assert shown(tracker, "-c", "Zoë's two")["rules"] == "5e"
    assert sorted(tracker("list").splitlines()) == ["Zoë's two", "one"]


def test_do_stops_at_the_first_failure_and_keeps_what_came_before(tracker):
    tracker("new", "t")
    cause = tracker("do", "add Svara hp=51", "dmg Svra 5", "dmg Svara 9", status=1)
    assert cause == 'Nobody named "Svra" is on the table. Did you mean "Svara"?\n'
    assert shown(tracker)["creatures"][0]["hp"] == 51


def test_do_reads_lines_as_an_editor_saves_them(tracker):
    tracker("new", "t")
    script = "\ufeffadd Zoë hp=20\r\n\r\n# a remark\r\n  dmg zoë 5"
    assert "20 → 15" in tracker("do", "-", "dmg Zoë 1", stdin=script)
    assert shown(tracker)["creatures"][0]["hp"] == 14


def test_stopping_at_a_question_is_no_failure_and_the_question_keeps(tracker):
    tracker("new", "t")
    assert "engage, ignore or reroll" in tracker("do", "add Ana pc hp=9", "rest short rolled=1")
    assert "engage, ignore or reroll" in tracker("do", "turn", status=1)
    table = shown(tracker)
    assert (table["pending"]["kind"], table["rest"]["kind"]) == ("encounter", "short")
    assert "It is now Day 1, 08:20." in tracker("do", "ignore rolled=6")


def test_a_fight_and_its_history_outlive_the_program(tracker):
    tracker("new", "t")
    tracker("do", "add Ana pc hp=20 init=9", "add ogre init=5", "fight", *["next"] * 5)
    tracker("do", "cond Ana poisoned 2r")
    before = shown(tracker)
    assert before["combat"] == {"round": 3, "active": "Ogre"}
    tracker("do", "end")
    tracker("do", "undo")
    assert shown(tracker) == before


def test_an_export_comes_back_with_its_history_and_its_dice(tracker, tmp_path):
    tracker("new", "old")
    tracker("do", "add 龍 pc hp=20", "add goblin x2", "fight", "dmg 龍 2d6", "next", "undo")
    (tmp_path / "old.json").write_text(tracker("export"), "utf-8")
    tracker("new", "copy", "--from", tmp_path / "old.json")
    play = ("redo", "roll 9d20", "undo", "undo", "undo")
    assert tracker("do", "-c", "copy", *play) == tracker("do", "-c", "old", *play)
    assert shown(tracker, "-c", "copy") == shown(tracker, "-c", "old")
    assert tracker("log", "-c", "copy") == tracker("log", "-c", "old").replace("old", "copy", 1)


def test_a_monster_can_be_printed_edited_and_imported_before_any_campaign(tracker, tmp_path):
    mine = tmp_path / "my monsters.toml"
    mine.write_text(tracker("monster", "ogre").replace('"Ogre"', '"Bog Ogre"'), "utf-8")
    assert "1 new" in tracker("import", mine)
    party = tmp_path / "party.csv"
    party.write_text("Name,HP\nRollo,65\n")
    assert "tracker new" in tracker("import", party, status=1)
    tracker("new", "t")
    assert "1 character" in tracker("import", party, mine)
    assert "Bog Ogre joins: 59 HP" in tracker("do", "add bog ogre")


def test_a_spell_imported_before_any_campaign_is_kept(tracker, tmp_path):
    text = "All there make a Dexterity saving throw, and take 5d4 fire damage on a failure."
    record = {"name": "Cinders", "level": 3, "casting_time": "1 action", "desc": [text]}
    (file := tmp_path / "spells.json").write_text(json.dumps([record]))
    tracker("import", file)
    tracker("new", "t", "--rules", "5e")
    assert "5d4 fire" in tracker("do", "lookup cinders")


def test_the_calls_that_need_no_campaign(tracker, tracker_home):
    assert tracker("--version") == f"tracker {__version__}\n"
    rule_sets = {line.split()[0] for line in tracker("rules").splitlines()}
    assert rule_sets >= {"vf5e", "5e", "pf1", "bx", "bruises-wounds", "body-luck", "meat"}
    assert all(str(tracker_home) in line for line in tracker("locate").splitlines())
    assert tracker("list") == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show"], "tracker new NAME"),
        (["do", "-c", "nowhere", "roll d6"], "nowhere"),
        (["new", "t", "--rules", "vf5"], "vf5e"),
        (["new", "t", "--from", "missing.json"], "missing.json"),
        (["import", "missing.csv"], "missing.csv"),
    ],
)
def test_a_refusal_is_status_1_with_one_line_and_makes_nothing(tracker, arguments, cause, tmp_path):
    (line,) = tracker(*arguments, status=1, cwd=tmp_path).splitlines()
    assert cause in line
    assert not list(tmp_path.rglob("t.*"))


@pytest.mark.parametrize(
    "arguments", [["dance"], ["do"], ["new", "t", "--seed", "x"], ["log", "-x"]]
)
def test_wrong_arguments_are_status_2(tracker, arguments):
    assert "usage:" in tracker(*arguments, status=2)


def test_a_terminal_that_lacks_a_letter_still_gets_its_lines(tracker):
    tracker("new", "t")
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert "? joins" in tracker("do", "add 龍 hp=9", "dmg all 1", env=ascii_only)
    assert json.loads(tracker("show", "--json", env=ascii_only))["creatures"][0]["name"] == "龍"


def test_locate_names_the_file_of_links(tracker, tracker_home):
    places = dict(line.split(maxsplit=1) for line in tracker("locate").splitlines())
    assert places["links"] == str(tracker_home / "links.db")
