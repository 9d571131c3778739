"""Damage, healing, dying and natural recovery."""
