"""Each event as a line for the GM, and one for the players or none."""
