"""Playing fights and days through the rules, many times over: the odds, and the lab."""
