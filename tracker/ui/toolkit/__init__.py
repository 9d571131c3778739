"""What any screen is made of: the key router, lines of text, prompts, menus and themes."""
