"""The commands, one module a topic. Importing a module registers its commands."""

from importlib import import_module

_MODULES = (
    *("arrivals", "creatures", "fighting", "health", "conditions", "attacking", "abilities"),
    *("time", "resting", "encounters", "timekeeping", "library", "general"),
)
TOPICS: list[str] = [import_module(f"{__name__}.{name}").command.title for name in _MODULES]
