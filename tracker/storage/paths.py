"""Where files are kept. Asking makes nothing."""

import os
import sys
from pathlib import Path


def _home() -> Path | None:
    home = os.environ.get("TRACKER_HOME")
    return Path(home).expanduser().absolute() if home else None


def _in_use(folder: Path) -> Path:
    """On macOS, files may already be in Apple's folder although an XDG variable names another."""
    if sys.platform != "darwin" or folder.exists():
        return folder
    apples = Path.home() / "Library" / "Application Support" / "tracker"
    return apples if apples.exists() else folder


def config_dir() -> Path:
    if home := _home():
        return home
    from platformdirs import user_config_path  # Slow to import.

    return _in_use(user_config_path("tracker", appauthor=False))


def data_dir() -> Path:
    if home := _home():
        return home
    from platformdirs import user_data_path

    return _in_use(user_data_path("tracker", appauthor=False))


def campaigns_dir() -> Path:
    return data_dir() / "campaigns"


def backups_dir() -> Path:
    return data_dir() / "backups"


def library_path() -> Path:
    return data_dir() / "library.db"


def library_backups_dir() -> Path:
    return backups_dir() / "%library"  # No campaign's name leads to this folder.


def links_path() -> Path:
    return data_dir() / "links.db"


def last_used_path() -> Path:
    return data_dir() / "last-campaign"


def settings_path() -> Path:
    return config_dir() / "settings.toml"


def themes_dir() -> Path:
    return config_dir() / "themes"


def rules_dir() -> Path:
    return config_dir() / "rules"
