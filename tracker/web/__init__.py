"""The players' page: the players' view and a seat, in a browser."""
