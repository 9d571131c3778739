"""The players' screen, and a seat at it."""
