"""The rules: frozen values and functions with no files, wall clock or global randomness."""
