"""The command language: from a typed line to an intent. It decides no rule."""
