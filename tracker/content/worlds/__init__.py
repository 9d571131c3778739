"""Places and encounter tables, from the text that a GM types or saves."""
