"""The campaign file, its history and backups, and the user's library."""
