import pytest
from hypothesis import settings

from tests.support.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def tracker_home(tmp_path, monkeypatch):
    """No test sees or touches the files of whoever runs it."""
    monkeypatch.setenv("TRACKER_HOME", str(tmp_path / "tracker-home"))
    return tmp_path / "tracker-home"


@pytest.fixture
def table():
    return Table()
