import pytest

from tests.storage.helpers import goblins
from tracker.storage import campaigns


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TRACKER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def store(home):
    with campaigns.create("game", goblins()) as store:
        yield store


@pytest.fixture
def other(store):
    with campaigns.open_campaign("game") as other:
        yield other


@pytest.fixture
def path(home):
    return home / "campaigns" / "game.db"
