import json

import pytest
from hypothesis import settings

from tests.support.table import Table
from tracker import system
from tracker.content.monsters.bestiary import Bestiary
from tracker.content.monsters.catalog import Catalog
from tracker.importers.files import read_files

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# These need a pseudo-terminal, and on Windows cannot even be imported.
collect_ignore = ["shared_table", "terminal", "test_installed.py"] if system.WINDOWS else []


def pytest_configure(config):
    config.addinivalue_line("markers", "posix: needs what Windows lacks, and is skipped there")


def pytest_runtest_setup(item):
    if system.WINDOWS and item.get_closest_marker("posix"):
        pytest.skip("It needs a Unix.")


@pytest.fixture(autouse=True)
def tracker_home(tmp_path, monkeypatch):
    """No test sees or touches the files of whoever runs it."""
    monkeypatch.setenv("TRACKER_HOME", str(tmp_path / "tracker-home"))
    return tmp_path / "tracker-home"


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def bring(tmp_path, bestiary):
    """Import files given as {name: text, or data to write as JSON}."""

    def bring(files, game="5e"):
        for name, content in files.items():
            text = content if isinstance(content, str) else json.dumps(content)
            (tmp_path / name).write_bytes(text.encode())
        return read_files([tmp_path / name for name in files], bestiary, game)

    return bring


@pytest.fixture
def bestiary(tmp_path):
    return Bestiary(tmp_path / "bestiary.db")


@pytest.fixture
def catalog(bestiary):
    return Catalog(bestiary, "5e")
