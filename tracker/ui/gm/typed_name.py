"""Finding an action by the letters that are typed at the attack prompt."""

from tracker.notation.text import fold
from tracker.ui.gm.moves import Move

SHORTEST_LATER_WORD = 3


def place_of(moves: list[Move], start: str, first: int) -> int | None:
    """The next name that begins so, from this place on and then from the top.

    Failing that it is a later word, or the name of the spell that an action casts.
    """
    places: list[int] = [*range(first, len(moves)), *range(first)]
    for place in places:
        if fold(moves[place].written.name).startswith(start):
            return place
    for place in places if len(start) >= SHORTEST_LATER_WORD else []:
        if f" {start}" in f" {fold(moves[place].written.name)} {fold(moves[place].action.name)}":
            return place
    return None
