"""What the GM and the players are told and shown. All of the game's English is here."""
