"""A keyboard-only combat and time tracker for tabletop game masters."""

__version__ = "0.2.0"
