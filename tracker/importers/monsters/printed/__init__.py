"""Stat blocks as books print them, in Markdown or in plain text."""
