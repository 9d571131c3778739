"""What each condition does, in brief."""

from functools import cache
from pathlib import Path

from tracker.library.strict import read_toml
from tracker.rules.values import GameName


@cache
def notes(game: GameName) -> dict[str, str]:
    return dict(read_toml(Path(__file__).parent / "data" / "conditions.toml")[game])
