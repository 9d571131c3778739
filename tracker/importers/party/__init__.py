"""A party, as a spreadsheet saves it."""
