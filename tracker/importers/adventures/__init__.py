"""Reading an adventure from the notes that a GM has written."""
