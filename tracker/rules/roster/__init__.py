"""Who is on the table: arriving, being edited, and leaving."""
