"""The rules: no files, wall clock, global randomness or English. `engine.step` is the way in."""
