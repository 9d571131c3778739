"""One small reader for each format that can be imported, and what the readers share."""
