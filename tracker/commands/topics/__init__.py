"""The commands, one module for each heading of the help."""
