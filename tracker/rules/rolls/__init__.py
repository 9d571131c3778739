"""Throwing dice."""
