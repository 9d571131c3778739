"""What the rules report. Narration words each event, and the rules themselves can react to it."""
