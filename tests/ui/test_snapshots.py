"""Each main screen at three sizes. After a change that you have looked at: UPDATE_SNAPSHOTS=1."""

import os
from pathlib import Path

import pytest

from tests.support.keys import text_of
from tests.support.scenes import SCENES, SIZES, scene


def styled(controller, size):
    """What stands out, so that a change of style shows as well as one of text."""
    loud = {"active", "alarm", "notice", "warn", "bad", "cursor"}
    for y, row in enumerate(controller.frame(*size)):
        for text, style in row:
            if text.strip() and (names := loud.intersection(style.split())):
                yield f"{y:2} {' '.join(sorted(names))}: {text.strip()}"


@pytest.mark.parametrize("name", SCENES)
def test_a_screen_looks_as_it_did(name):
    controller, path = scene(name), Path(__file__).parent / "snapshots" / f"{name}.txt"
    parts = [f"{size[0]}×{size[1]}\n{text_of(controller, *size)}\n" for size in SIZES]
    drawn = "\n".join([*parts, *styled(controller, (80, 24)), ""])
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(drawn, "utf-8")
    assert drawn == path.read_text("utf-8")
