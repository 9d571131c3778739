"""Thousands of seeded keys, pastes and sizes: every frame is whole, and nothing raises."""

import random
import string

import pytest
from rich.cells import cell_len

from tests.support.keys import press
from tests.support.scenes import SIZES
from tracker.commands import registry
from tracker.content.new_campaign import new_campaign
from tracker.notation.text import printable
from tracker.session.session import Session
from tracker.storage import campaigns
from tracker.ui.gm.screen import GmScreen
from tracker.ui.player.screen import PlayerScreen
from tracker.ui.toolkit.settings import Settings

NAMES = ("Orc [/] x", "D'Arcy", "Zoë", "龍", "a,b", 'The ""Hand""', "x" * 80, "party", "e\u0301😀")
NAMED = "enter enter enter escape escape tab backspace delete up down left home end pagedown"
KEYS = [*NAMED.split() * 3, *string.ascii_lowercase, *'ABCDEF0123456789 /:;?!*<>=+-.,"[龍\u0301']
KEYS += ["ctrl+r", "ctrl+p", "ctrl+t", "ctrl+w", "ctrl+x", "f5"]
PASTES = ("", "\x1b]0;x\x07", "1-2 goblins\n3 ogre", "[bold]", "\u202e龍" * 200, "\udcff")


def strokes(dice):
    examples = [one.example for one in registry.commands()]
    kind = dice.random()
    if kind < 0.08:
        return ["escape", ":", *dice.choice(examples), "enter", "escape"]
    if kind < 0.3:
        return [
            "escape",
            dice.choice("ABCDE"),
            *dice.choice("nnnfetr7xbvh"),
            dice.choice("1sl9"),
            "enter",
        ]
    return [dice.choice(KEYS)]


@pytest.mark.parametrize("rules", ["vf5e", "5e", "bruises-wounds", "body-luck"])
def test_nothing_breaks_and_the_campaign_still_opens(rules, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dice, store = random.Random(rules), campaigns.create("fuzz", new_campaign(rules, 1))
    session = Session(store, "gm")
    for name in ("Rollo", "Svara", *NAMES):
        session.run(f'add "{name}" hp=20 hd=3d8 {dice.choice(["pc", "pc", ""])}')
    session.run("add Ogre hp=59")
    controllers = [
        GmScreen(session, Settings()),
        PlayerScreen(Session(store, "player", 1), Settings()),
    ]
    size = (80, 24)
    for _ in range(1200):
        controller = dice.choices(controllers, (6, 1))[0]
        controller.changed(controller.state, None)
        if dice.random() < 0.03:
            size = dice.choice([*SIZES[:2], (dice.randint(1, 220), dice.randint(1, 70))])
        if dice.random() < 0.02:
            controller.paste(dice.choice(PASTES))
        for key in strokes(dice):
            press(controller, key)
        rows = controller.frame(*size)
        texts = ["".join(text for text, _ in row) for row in rows]
        assert [sum(cell_len(text) for text, _ in row) for row in rows] == [size[0]] * size[1]
        assert all(printable(text) == text for text in texts)
    assert store.revision > 60
    with campaigns.open_campaign("fuzz") as again:
        assert again.state == store.state
    store.close()
