"""Shell arguments and printing."""
