"""Monsters: finding them, making them up, and their TOML."""
