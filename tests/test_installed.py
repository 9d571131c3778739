"""The installed program, run away from the checkout. CI points these at each way to install."""

import json
from pathlib import Path

import pytest

from tests.support.terminal import app, shell
from tracker.content import rulesets

THEMES = sorted(path.stem for path in (Path(__file__).parents[1] / "themes").glob("*.toml"))


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_a_fight_begun_in_the_shell_goes_on_in_the_app():
    shell("new", "Crypt")
    shell("do", "add Rollo pc hp=65 init=20", "add ogre init=5", "fight", "dmg Ogre 9", "next")
    with app() as gm:
        gm.expect("Rollo", "50/59", "? help").type(":dmg Rollo 13⏎")
        gm.expect("52/65").type("q")
        assert gm.exit_status() == 0
    table = json.loads(shell("show", "--json"))
    assert table["combat"] == {"round": 1, "active": "Ogre"}
    assert [one["hp"] for one in table["creatures"]] == [52, 50]


def test_the_rule_sets_and_their_tables_are_shipped():
    assert [line.split()[0] for line in shell("rules").splitlines()] == list(rulesets.shipped())
    for rules in ("vf5e", "pf1", "bx"):
        shell("new", rules, "--rules", rules)
        assert "dungeon" in shell("do", "place").lower()


def test_the_themes_are_shipped(tracker_home):
    tracker_home.mkdir()
    (tracker_home / "settings.toml").write_text('theme = "absent"\n')
    with app("demo") as refused:
        refused.expect(*THEMES)
    (tracker_home / "settings.toml").write_text('theme = "light"\n')
    with app("demo") as demo:
        demo.expect("Rollo", "? help").type("q")
        assert demo.exit_status() == 0
