import json
import re

import pytest

from tests.storage.helpers import change, goblins, hurt, remove, texts, tick
from tracker.errors import TrackerError
from tracker.model.campaign import Clock
from tracker.storage import campaigns
from tracker.storage.export import export


@pytest.fixture
def file(store, tmp_path):
    hurt(store, 1, 3)
    change(store, "Zoë finds C:\\books\\u001b", who="Ana", clock=Clock(6))
    remove(store, 2)
    tick(store)
    store.undo()
    file = tmp_path / "game.json"
    file.write_bytes(export(store))
    return file


def edit(file, keys, value):
    whole = inner = json.loads(file.read_bytes())
    for key in keys[:-1]:
        inner = inner[key]
    inner[keys[-1]] = value
    file.write_text(json.dumps(whole, indent=2))


def refusal(file, home):
    with pytest.raises(TrackerError) as caught:
        campaigns.create_from("copy", file)
    assert all(path.name.startswith("game.db") for path in (home / "campaigns").iterdir())
    assert str(caught.value).isprintable()
    return str(caught.value)


@pytest.mark.parametrize("reformatted", [False, True])
def test_an_export_restores_state_history_and_what_was_undone(store, file, reformatted):
    if reformatted:
        edit(file, ["name"], "Any")
    with campaigns.create_from("copy", file) as copy:
        assert copy.state == store.state
        assert list(copy.entries()) == list(store.entries())
        assert json.loads(export(copy)) == json.loads(export(store)) | {"name": "copy"}
        assert len(copy.search("zoe", 9)) == 1
        assert texts(copy.redo().entries) == ["Tick 7"]
        assert [copy.undo().who for _ in range(4)] == ["gm", "gm", "Ana", "gm"]
        assert copy.state == goblins()


def test_an_export_holds_what_others_have_done(store, other):
    tick(other)
    whole = json.loads(export(store))
    assert (whole["campaign"]["clock"]["now"], len(whole["history"])) == (1, 1)


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["format"], 3, "newer tracker"),
        (["kind"], "shopping", "not an export"),
        (["campaign", "clock", "now"], "noon", "$.campaign.clock.now"),
        (["campaign", "order"], [1, 9], "creature that is missing"),
        (["campaign", "order"], [1, 1], "twice"),
        (["campaign", "last_ids", "creature"], 1, "wrong id"),
        (["campaign", "creatures", "3", "monster"], "orc", "stat block"),
        (["campaign", "creatures", "3", "name"], "a\nb", "cannot be a name"),
        (["campaign", "rules", "game", "round"], "soon", "game.round"),
        (["campaign", "clock", "now"], 99, "does not fit"),
        (["history", 2, "before", "order"], [1, 9], "creature that is missing"),
        (["history", 0, "before", "creatures/1"], 5, "cannot be read"),
        (["undone", 0, "after", "clock/now"], "noon", "cannot be read"),
    ],
)
def test_a_bad_export_is_refused_and_leaves_no_file(file, home, keys, value, cause):
    edit(file, keys, value)
    assert cause in refusal(file, home)


@pytest.mark.parametrize("data", [b"", b"[1]", b'{"kind": "tracker camp', b"[" * 9999])
def test_another_kind_of_file_is_refused(file, home, data):
    file.write_bytes(data)
    assert "not an export" in refusal(file, home)


def test_a_missing_export_is_refused(store, home):
    assert re.search("No such file|File not found", refusal(home / "nothing.json", home))


def test_control_characters_in_an_export_are_dropped(file):
    edit(file, ["history", 0, "entries", 0, "text"], "a\x1b[2J\x9b\x07\rb")
    with campaigns.create_from("copy", file) as copy:
        assert next(copy.entries()).text == "a[2Jb"
