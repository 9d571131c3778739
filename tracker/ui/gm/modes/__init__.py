"""What the keys mean while a prompt, a menu or a page is open."""
