"""The frozen values: what is stored, what is asked of the rules, and what they report."""
