"""The user's one settings file."""

import json
import re

from tracker.library.files import read_text
from tracker.library.strict import convert, read_toml
from tracker.rules.errors import TrackerError
from tracker.rules.values import Written
from tracker.storage import files, paths


class Settings(Written, frozen=True):
    theme: str = ""
    ascii: bool | None = None  # None: as the terminal suggests.
    ask_initiative: bool = False
    roll_monster_hp: bool = False
    keys: dict[str, str | list[str]] = {}


def load() -> Settings:
    path = paths.settings_path()
    return convert(read_toml(path), Settings, path.name) if path.exists() else Settings()


def remember_theme(name: str) -> None:
    """Only that line changes, so the user's comments stay."""
    path = paths.settings_path().resolve()
    old = read_text(path) if path.exists() else ""
    top, table, rest = re.split(r"^([ \t]*\[)|\Z", old, maxsplit=1, flags=re.MULTILINE)
    value = json.dumps(name, ensure_ascii=False)
    setting = r"""^([ \t]*["']?theme["']?[ \t]*=[ \t]*)("[^"\n]*"|'[^'\n]*')"""
    top, found = re.subn(setting, lambda line: line[1] + value, top, flags=re.MULTILINE)
    text = ("" if found else f"theme = {value}\n") + top + (table or "") + rest
    try:
        with files.drafting(path.parent) as draft:
            draft.write_text(text, "utf-8")
            files.publish(draft, path)
    except OSError as error:
        raise TrackerError(f"Cannot remember the theme in {path}: {error.strerror}.") from None
