"""Each of these turns a part of the state into lines. None of them changes anything."""
