"""Short, Long and Extended Rests, their watches, and Hit Dice."""
