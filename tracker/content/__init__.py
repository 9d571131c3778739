"""The games' packs, rule sets, the monster library, and the formats in which a GM writes them."""
