"""An edited export is refused with its cause, or else it can be played."""

import json
import random
from contextlib import suppress
from functools import cache

import pytest

from tests.storage.helpers import STRIDE
from tests.support.table import Table
from tracker.errors import TrackerError
from tracker.session.session import Session
from tracker.storage import campaigns
from tracker.storage.export import export
from tracker.ui.gm.screen import GmScreen
from tracker.ui.player.screen import PlayerScreen
from tracker.ui.toolkit.settings import Settings
from tracker.views import as_json

PLAY = (
    *("next", "apply", "save", "attack Ogre Ana", "apply", "dmg all 3", "next", "next", "next"),
    *("heal all 9", "end", "deploy ambush", "encounter", "ignore", "rest short", "spend Ana"),
    *("pass 1d", "levelup Ana", "use Ana Rage", "undo", "redo"),
)


@cache
def exported():
    table = Table()
    table.run("add Ana pc hp=30 hd=3d8 con=14", "ability Ana Rage 2", "add ogre", "add orc hidden")
    table.run("light torch", "timer patrol 30m repeat", "supply oil 3 every=1h")
    table.run("prepare ambush 2 goblins", "fight", "cond Ogre burning 3r dmg=1d6 save=dex:12")
    table.run("cond Orc held by=Ana", "dmg Ana 4", "attack Ogre Ana rolled=19")
    return json.dumps(json.loads(export(table.store)) | {"history": []})


def opened(tmp_path, whole, start=""):
    (tmp_path / "edited.json").write_text(start + json.dumps(whole), "utf-8")
    return campaigns.create_from("copy", tmp_path / "edited.json")


def places_in(value):
    """Each container, with each of its keys."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda state: state.update(places={}), "not one of its places"),
        (lambda state: state["order"].remove(state["combat"]["active"]), "turn order"),
        (lambda state: state["creatures"]["1"]["hit_dice"][0].update(sides=0), "sides"),
        (lambda state: state["tables"]["dungeon"].update(dice="d0"), "d0"),
        (lambda state: state["creatures"]["3"].update(appearance={"hiden": True}), "hiden"),
    ],
)
def test_an_edit_that_would_crash_or_leak_is_refused(tmp_path, edit, cause):
    whole = json.loads(exported())
    edit(whole["campaign"])
    with pytest.raises(TrackerError, match=cause):
        opened(tmp_path, whole)


def test_a_byte_order_mark_makes_no_difference(tmp_path):
    with opened(tmp_path, json.loads(exported()), start="\ufeff") as store:
        assert len(store.state.creatures) == 3


@pytest.mark.parametrize("seed", range(4))
def test_whatever_edit_is_accepted_can_be_played(tmp_path, monkeypatch, seed):
    chance, accepted = random.Random(seed), 0
    for attempt in range(0, 40, STRIDE):
        monkeypatch.setenv("TRACKER_HOME", str(tmp_path / str(attempt)))
        whole = json.loads(exported())
        state = whole["campaign"]
        part = chance.choice([*state, *["creatures"] * 6])
        inside = places_in(state[part]) if isinstance(state[part], dict | list) else ()
        holder, key = chance.choice([(state, part), *inside])
        if chance.random() < 0.3:
            del holder[key]
        else:
            alike = {int: [0, -1, 7, 10**6], str: ["", "x", "d0"], list: [[]], dict: [{}]}
            holder[key] = chance.choice(alike.get(type(holder[key]), [False]))
        try:
            store = opened(tmp_path, whole)
        except TrackerError:
            continue
        accepted += 1
        with store:
            gm = GmScreen(Session(store, "gm"), Settings())
            for line in PLAY:
                with suppress(TrackerError):
                    gm.run(line)
                assert gm.frame(80, 24) and as_json.table(store.state)
            assert PlayerScreen(Session(store, "player"), Settings()).frame(80, 24)
    assert accepted > 5 // STRIDE
