"""The user's one settings file."""

from tracker.content.strict_toml import convert, parse_toml, read_toml
from tracker.errors import TrackerError
from tracker.notation.values import Written
from tracker.storage import files, paths
from tracker.storage.user_files import read_text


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
    """Only that value changes, so the user's comments stay."""
    import tomlkit

    path = paths.settings_path().resolve()
    old = read_text(path) if path.exists() else ""
    parse_toml(old, path.name)  # It may have been edited since the start.
    document = tomlkit.parse(old)
    document["theme"] = name
    try:
        with files.temporary_file(path.parent) as temporary:
            temporary.write_bytes(document.as_string().encode())
            files.publish(temporary, path)
    except OSError as error:
        raise TrackerError(f"Cannot remember the theme in {path}: {error.strerror}.") from None
