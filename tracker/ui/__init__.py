"""The terminal. No rule is decided here."""
