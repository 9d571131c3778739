"""The command language behind the keys, the `:` line and `tracker do`."""
