"""What can be asked of the rules. Creatures and pending items are named by their ids."""
