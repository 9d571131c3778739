"""The manual's keys, settings, links and reference agree with the program."""

import re
from pathlib import Path

import pytest

from scripts import make_reference
from tests.support.keys import Gm
from tracker.storage import paths
from tracker.ui.gm.screen import GmScreen
from tracker.ui.toolkit import settings

ROOT = Path(__file__).parents[1]
EVENING = (ROOT / "docs" / "first-evening.md").read_text("utf-8")


def test_the_first_evening_plays_as_written():
    gm = Gm()
    gm.type("p")
    steps = "".join(re.findall(r"```keys\n(.*?)```", EVENING, re.DOTALL)).splitlines()
    assert len(steps) > 10
    for step in steps:
        typed, shown = re.split(" {2,}", step)
        assert shown in gm.type(typed), step


def test_the_seven_tasks_take_33_keys():
    tasks = re.findall(r"^\| .* \| `(.*)` \| (\d+) \|", EVENING, re.MULTILINE)
    assert [len(typed) for typed, _ in tasks] == [int(count) for _, count in tasks]
    assert sum(len(typed) for typed, _ in tasks) == 33
    goblins, damage, fireball, poison, next_turn, undo, rest = (typed for typed, _ in tasks)
    gm = Gm().run("add Rollo pc hp=65 hd=6d12", "add Svara pc hp=51", "dmg Rollo 60", "place safe")

    gm.type(goblins)
    assert gm.json["combat"]["round"] == 1
    assert [gm[f"Goblin {n}"].ac for n in range(1, 5)] == [15] * 4
    gm.run("set foes max=50 hp=50", "set g2,g4 resist=fire").type(damage)
    assert gm["Goblin 1"].hp == 43
    gm.type(fireball)
    assert [gm[f"Goblin {n}"].hp for n in range(1, 5)] == [15, 36, 36, 43]
    gm.type(poison)
    assert gm["Goblin 1"].conditions == [{"name": "poisoned", "lasts": "3r"}]
    before = gm.json["combat"]
    gm.type(next_turn)
    assert gm.json["combat"] != before
    gm.type(undo)
    assert gm.json["combat"] == before
    gm.run("remove foes", "end").type(rest)
    assert gm["Rollo"].hit_dice["d12"]["left"] == 4
    assert gm.controller.mode is None


def test_the_reference_is_in_step():
    assert make_reference.PAGE.read_text("utf-8") == make_reference.page()


def test_the_example_settings_work():
    (text,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/settings.md").read_text(), re.DOTALL)
    paths.settings_path().parent.mkdir()
    paths.settings_path().write_text(text)
    gm = Gm()
    gm.controller = GmScreen(gm.session, settings.load())
    gm.type("a9ogre⏎q")
    assert len({one["hp"] for one in gm.json["creatures"]}) > 1
    assert (gm.controller.theme, gm.controller.is_closing) == ("light", False)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
