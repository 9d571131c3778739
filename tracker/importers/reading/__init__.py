"""What all the readers share: records, figures, prose, and gathering the result."""
