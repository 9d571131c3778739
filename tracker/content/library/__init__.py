"""What monsters and spells share: where they are kept, finding them, and their actions' TOML."""
