"""Finding entries by a few letters of the name, and by rank, type and environment."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain

from tracker.model.entries import Listing
from tracker.notation.challenge import rating_value
from tracker.notation.ranking import NameIndex, search_words
from tracker.notation.text import fold

_ANYWHERE = "any"


class SearchIndex:
    def __init__(self, listings: Iterable[Listing]) -> None:
        self._by_name = sorted(listings, key=lambda listing: fold(listing.name))
        others = [(name, listing) for listing in self._by_name for name in listing.also_called]
        self._names = NameIndex([listing.name for listing in self._by_name])
        self._other_names = NameIndex([name for name, _ in others])
        self._named = [listing for _, listing in others]

    def search(self, query: str, limit: int) -> list[Listing]:
        text, tests = _filtered(query)
        ranked: Iterable[Listing] = self._by_name
        if search_words(text):
            ranked = chain(
                map(self._by_name.__getitem__, self._names.close_matches(text)),
                map(self._named.__getitem__, self._other_names.close_matches(text)),
                map(self._by_name.__getitem__, self._names.loose_matches(text)),
            )
        for test in tests:
            ranked = filter(test, ranked)
        found: dict[str, Listing] = {}
        for listing in ranked:
            if len(found) >= limit:
                break
            found[listing.name] = listing
        return list(found.values())


def _filtered(query: str) -> tuple[str, list[Callable[[Listing], bool]]]:
    """The query less its filters, and their tests. One that is half typed lets all through."""
    tests, rest = [], []
    for word in fold(query).split():
        key, colon, value = word.partition(":")
        if test := _test(key, value) if colon else None:
            tests.append(test)
        else:
            rest.append(word)
    return " ".join(rest), tests


def _test(key: str, value: str) -> Callable[[Listing], bool] | None:
    if key in ("cr", "level"):
        return lambda listing: _within(listing.cr, value)
    if key == "hd":
        return lambda listing: _within(str(listing.hit_dice or ""), value)
    if key in ("type", "class", "school"):
        return lambda listing: value in fold(listing.type)
    if key in ("env", "environment", "in"):
        return lambda listing: (
            not value or any(value in place or place == _ANYWHERE for place in listing.environments)
        )
    return None


@lru_cache(maxsize=256)
def _within(rating: str, span: str) -> bool:
    first, dash, last = span.replace("+", "-").partition("-")
    low, high = rating_value(first), rating_value(last if dash else first)
    if low is None and high is None:
        return True
    value = rating_value(rating)
    return value is not None and (low or 0) <= value and (high is None or value <= high)
