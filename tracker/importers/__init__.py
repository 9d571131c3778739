"""Files from other tools, read into our own model. Nothing is saved here."""
