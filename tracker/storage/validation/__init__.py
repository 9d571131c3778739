"""Refusing rules, tables and exports that would go wrong in play, before they are stored."""
