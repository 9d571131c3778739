"""The kinds of argument that commands declare. Each knows its usage, reading and completions."""
