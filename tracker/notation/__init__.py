"""Dice, durations, damage, saves, defences and names: each is read and written once, here."""
