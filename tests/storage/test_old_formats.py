"""Files as each format wrote them. When one of these fails, mend the program and not the file."""

import json
import shutil
from pathlib import Path

import pytest

from tracker.commands.session import Session
from tracker.storage import campaigns, files, naming, parts
from tracker.storage.database import FORMAT
from tracker.storage.export import export

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(params=range(1, FORMAT + 1))
def exported(request):
    return FIXTURES / f"format-{request.param}.json"


@pytest.fixture(params=["campaign", "export"])
def old(request, exported):
    if request.param == "campaign":
        path = naming.campaign_path("old")
        files.make_folder(path.parent)
        shutil.copyfile(exported.with_suffix(".db"), path)
    else:
        campaigns.create_from("old", exported).close()
    with campaigns.open_campaign("old") as store:
        yield store


def assert_holds(store, written):
    """A field that the program no longer knows would be dropped in silence, and is missed here."""
    held = parts.split(store.state)
    assert {key: json.loads(bytes(held.get(key, b"null"))) for key in written} == written


def test_nothing_is_lost_in_opening(old, exported):
    was, now = json.loads(exported.read_bytes()), json.loads(export(old))
    for key in ("campaign", "history", "undone"):
        assert now[key] == was[key]


def test_the_whole_history_can_be_undone_and_redone(old, exported):
    was = json.loads(exported.read_bytes())
    for action in reversed(was["history"]):
        old.undo()
        assert_holds(old, action["before"])
    for action in was["history"] + was["undone"]:
        old.redo()
        assert_holds(old, action["after"])


def test_play_goes_on_from_the_question_that_was_waiting(old):
    assert (old.state.rest.kind, old.state.pending.kind) == ("long", "encounter")
    session = Session(old, "gm")
    for line in ("place safe", "ignore"):
        session.run(line)
    assert not old.state.rest
    assert "cursed" not in [held.name for held in old.state.party[0].conditions]
