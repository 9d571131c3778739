"""Each game's folder of rules, effects, classes, monsters, places and tables."""
