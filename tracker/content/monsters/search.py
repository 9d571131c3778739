"""Finding monsters by a few letters of the name, by challenge rating and by type."""

from collections.abc import Callable, Iterable
from itertools import chain

from msgspec import Struct

from tracker.notation.challenge import rating_value
from tracker.notation.ranking import NameIndex, search_words
from tracker.notation.text import fold


class Listing(Struct, frozen=True):
    """What a list of monsters shows of each."""

    name: str
    cr: str = ""
    type: str = ""
    hp: int = 0
    ac: int | None = None


class MonsterIndex:
    def __init__(self, listings: Iterable[Listing]) -> None:
        self._by_name = sorted(listings, key=lambda listing: fold(listing.name))
        self._names = NameIndex([listing.name for listing in self._by_name])
        self._ratings = {listing.cr for listing in self._by_name}
        self._types = {listing.type for listing in self._by_name}

    def search(self, query: str, limit: int) -> list[Listing]:
        text, wanted = self._filtered(query)
        places = chain(self._names.close_matches(text), self._names.loose_matches(text))
        ranked = map(self._by_name.__getitem__, places) if search_words(text) else self._by_name
        found: dict[str, Listing] = {}
        for listing in filter(wanted, ranked):
            if len(found) >= limit:
                break
            found[listing.name] = listing
        return list(found.values())

    def _filtered(self, query: str) -> tuple[str, Callable[[Listing], bool]]:
        """The query less its filters, and their test. One that is half typed lets all through."""
        ratings, types, rest = self._ratings, self._types, []
        for word in fold(query).split():
            key, colon, value = word.partition(":")
            if colon and key == "cr":
                ratings = {rating for rating in ratings if _within(rating, value)}
            elif colon and key == "type":
                types = {kind for kind in types if value in fold(kind)}
            else:
                rest.append(word)
        return " ".join(rest), lambda listing: listing.cr in ratings and listing.type in types


def _within(rating: str, span: str) -> bool:
    first, dash, last = span.replace("+", "-").partition("-")
    low, high = rating_value(first), rating_value(last if dash else first)
    if low is None and high is None:
        return True
    value = rating_value(rating)
    return value is not None and (low or 0) <= value and (high is None or value <= high)
