"""Initiative, turns and rounds, morale, and how fights begin and end."""
