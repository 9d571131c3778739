"""The real app with no terminal, which is how it is tried on Windows."""

import os
import re
from contextlib import asynccontextmanager

import pytest
from textual import events

from tests.support.keys import keys_of
from tests.support.scenes import SCENES, scene
from tracker.content.new_campaign import new_campaign
from tracker.session.session import Session
from tracker.storage import campaigns, paths
from tracker.ui.app import TrackerApp
from tracker.ui.gm.first_start import FirstStart
from tracker.ui.gm.screen import GmScreen
from tracker.ui.toolkit import settings


class Headless:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def type(self, typed):
        for key in keys_of(typed):
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        return await self.screen()

    async def screen(self):
        await self.pilot.pause()
        canvas = self.app.canvas
        return "\n".join(strip.text for strip in canvas.render_lines(canvas.size.region))


@asynccontextmanager
async def running(controller):
    app = TrackerApp(controller)
    try:
        async with app.run_test(size=(100, 30)) as pilot:
            yield Headless(app, pilot)
    finally:
        app.controller.close()
    assert not (paths.data_dir() / "last-fault.txt").exists()


@pytest.fixture
def gm():
    return GmScreen(Session(campaigns.create("t", new_campaign("5e")), "gm"), settings.load())


def hit_points(campaign="t"):
    with campaigns.open_campaign(campaign) as store:
        return {one.name: one.health.pools[0].hp for one in store.state.in_order}


async def test_a_first_campaign_is_named_played_and_saved():
    async with running(FirstStart("gm", settings.load())) as app:
        await app.type("Con: why?⏎5e⏎{escape}:add Zoë hp=20 init=9⏎:fight⏎")
        assert "13/20" in await app.type("A7⏎A2⏎u")
        await app.type("q")
        assert app.app.controller.is_closing
    assert hit_points("Con: why?") == {"Zoë": 13}


async def test_the_screen_follows_another_writer(gm):
    async with running(gm) as app:
        with campaigns.open_campaign("t") as other:
            Session(other, "helper").run("add Giant hp=900")
        for _ in range(200):
            if "900/900" in await app.screen():
                break
            await app.pilot.pause(0.05)
        assert "895/900" in await app.type("A5⏎")


@pytest.mark.parametrize("pasted", [False, True])
async def test_a_whole_path_works_on_the_command_line(gm, tmp_path, pasted):
    file = tmp_path / "new" / ("the party.csv" if pasted else "table.csv")
    file.parent.mkdir()
    file.write_bytes(b"Name,HP\r\nRollo,65\r\n")
    async with running(gm) as app:
        await app.type(":import " if pasted else f":import {file}")
        app.app.post_message(events.Paste(f'"{file}"' if pasted else ""))
        await app.type("⏎")
    assert hit_points() == {"Rollo": 65}


async def test_tab_completes_a_path_typed_with_either_slash(gm, tmp_path, monkeypatch):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "party.csv").write_text("Name,HP\nRollo,65\n")
    monkeypatch.chdir(tmp_path)
    async with running(gm) as app:
        assert "notes/" in await app.type(":import no{tab}")
        await app.type(f"{{backspace}}{os.sep}pa{{tab}}⏎")
    assert hit_points() == {"Rollo": 65}


async def test_ctrl_z_with_no_shell_and_a_second_theme_change_do_no_harm(gm):
    settings.remember_theme("dark")
    settings.remember_theme("light")
    async with running(gm) as app:
        assert "9/9" in await app.type("{ctrl+z}:add Imp hp=9⏎")
    assert settings.load().theme == "light"


@pytest.mark.parametrize("name", SCENES)
async def test_every_main_screen_is_painted(name):
    async with running(scene(name)) as app:
        painted = await app.screen()
        frame = app.app.controller.frame(100, 30)
    # A pipe's encoding may allow no more than ASCII glyphs, so the words are compared.
    meant = " ".join("".join(text for text, _ in row) for row in frame)
    assert set(re.findall("[A-Z][a-z]+", painted)) == set(re.findall("[A-Z][a-z]+", meant)) != set()
