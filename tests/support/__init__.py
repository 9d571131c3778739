"""What the tests and the scripts drive the tracker with."""
