"""Short wordings that the journal, the screens and the printouts share."""
