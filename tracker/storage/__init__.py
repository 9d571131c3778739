"""The campaign file, its history and backups, and the settings."""
