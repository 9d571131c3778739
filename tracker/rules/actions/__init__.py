"""Attacks, saves and other things that creatures do."""
