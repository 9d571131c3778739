"""One reader for each format of stat block."""
