"""A keyboard-only combat and time tracker for tabletop game masters."""

from tracker import lazy

__version__ = "0.2.0"

lazy.install()
