"""Where files are kept. Asking makes nothing."""

import os
from pathlib import Path


def _home() -> Path | None:
    home = os.environ.get("TRACKER_HOME")
    return Path(home).expanduser().absolute() if home else None


def config_dir() -> Path:
    if home := _home():
        return home
    from platformdirs import user_config_path  # Slow to import.

    return user_config_path("tracker")


def data_dir() -> Path:
    if home := _home():
        return home
    from platformdirs import user_data_path

    return user_data_path("tracker")


def campaigns_dir() -> Path:
    return data_dir() / "campaigns"


def backups_dir() -> Path:
    return data_dir() / "backups"


def library_path() -> Path:
    return data_dir() / "library.db"


def last_used_path() -> Path:
    return data_dir() / "last-campaign"


def settings_path() -> Path:
    return config_dir() / "settings.toml"


def themes_dir() -> Path:
    return config_dir() / "themes"


def rules_dir() -> Path:
    return config_dir() / "rules"
