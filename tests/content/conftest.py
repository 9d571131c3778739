import json

import pytest

from tracker.content.monsters.bestiary import Bestiary
from tracker.importers.files import read_files


@pytest.fixture
def bestiary(tmp_path):
    return Bestiary(tmp_path / "bestiary.db")


@pytest.fixture
def bring(tmp_path, bestiary):
    """Import files given as {name: text, or data to write as JSON}."""

    def bring(files, game="5e"):
        for name, content in files.items():
            text = content if isinstance(content, str) else json.dumps(content)
            (tmp_path / name).write_bytes(text.encode())
        return read_files([tmp_path / name for name in files], bestiary, game)

    return bring
