"""What follows from one creature: its figures, pools, status and label. None changes the state."""
