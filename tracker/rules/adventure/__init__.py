"""Rooms, experience and the purse."""
