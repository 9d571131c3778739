"""Monsters, rule sets and places: what ships, and readers for what users bring."""
