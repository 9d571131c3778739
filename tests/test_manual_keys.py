"""The manual's keys, settings, links and reference agree with the program."""

import re
from pathlib import Path

import pytest

from scripts import make_reference
from tests.support.adventures import load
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


def tasks_under(heading):
    """Each task's keys, once it is sure that the table counts them rightly."""
    section = EVENING.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    tasks = re.findall(r"^\| .* \| `(.*)` \| (\d+) \|", section, re.MULTILINE)
    assert [len(typed) for typed, _ in tasks] == [int(count) for _, count in tasks]
    assert f"| In all | | {sum(len(typed) for typed, _ in tasks)} |" in section
    return [typed for typed, _ in tasks]


def test_the_seven_tasks_take_33_keys():
    tasks = tasks_under("The everyday keys")
    assert len("".join(tasks)) == 33
    goblins, damage, fireball, poison, next_turn, undo, rest = tasks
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


def test_the_six_newer_tasks_take_30_keys(tmp_path):
    tasks = tasks_under("Keys for spells, abilities and rooms")
    assert len("".join(tasks)) <= 30
    fireball, claw, bless, rage, room, odds = tasks
    gm = Gm("5e").run(
        'add Rollo pc hp=90 ac=1 class="barbarian 6" init=5',
        "add Svara pc hp=90 init=4",
        "add Wren pc hp=90 init=3",
        'add Odo pc hp=90 class="cleric 6" wis=16 init=2',
        "add mage init=20",
        "add ghoul init=15",
        "fight",
        "cond party frail saves=-30",
    )

    def left(who, ability):
        return gm[who].abilities[ability]["left"]

    def conditions(who):
        return {one["name"]: one["lasts"] for one in gm[who].conditions}

    gm.type(fireball)
    assert gm["Rollo"].hp == gm["Svara"].hp == gm["Wren"].hp <= 90 - 8
    assert (gm["Odo"].hp, left("Mage", "Slot 3")) == (90, 2)
    gm.run("next").type(claw)
    assert "10r" in conditions("Rollo")["paralyzed"]
    assert "Con save" in conditions("Rollo")["paralyzed"]
    gm.type(bless)
    assert ["bless" in conditions(n) for n in ("Rollo", "Svara", "Wren", "Odo")] == [1, 1, 1, 0]
    assert left("Odo", "Slot 1") == 3
    gm.run("clear Rollo paralyzed", "heal Rollo full").type(rage)
    gm.run("dmg Rollo 10 slashing")
    assert (left("Rollo", "Rage"), gm["Rollo"].hp) == (3, 85)
    load(gm.run("remove foes", "end"), tmp_path, "## 4. Nest\n2 goblins.\n")
    gm.type(room)
    assert (gm.json["room"]["key"], gm.json["combat"]["round"]) == ("4", 1)
    assert gm["Goblin 2"].hp == 7
    try:
        assert "The odds of this fight" in gm.type(odds)
        assert gm.controller.odds.plan
    finally:
        gm.controller.close()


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
