"""Conditions and other effects, how long they last, and abilities with uses."""
