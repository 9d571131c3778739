"""The screens. No rule is decided here."""
