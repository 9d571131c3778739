"""Older formats. Nothing outside this package knows their shapes."""
