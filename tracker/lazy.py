"""Modules that run only when something in them is first used.

A call needs few of the rules and screens, and importing all of them would be a fifth of its time.
`from package import module` stays cheap; `from module import name` runs the module at once.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader
from typing import Any

# Not storage, which a backup's thread uses: before Python 3.12 a first use is not safe in two.
_PACKAGES = tuple(f"tracker.{name}." for name in ("rules", "views", "commands", "session", "ui"))


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(_PACKAGES) else None
        if spec and spec.loader and spec.submodule_search_locations is None:
            spec.loader = LazyLoader(spec.loader)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder)


def load(name: str) -> dict[str, Any]:
    """Run a module now, for the functions that it files, and give its names."""
    return vars(import_module(name))
