"""Finding monsters by a few typed letters, fast enough to run on each of them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from msgspec import Struct

from tracker.library.challenge import rating_value
from tracker.rules.text import MAX_NAME, fold

_SHORTEST_TYPO = 4
_PUNCTUATION = re.compile(r"[\W_]+")


class Listing(Struct, frozen=True):
    """What a list of monsters shows of each."""

    name: str
    cr: str = ""
    type: str = ""
    hp: int = 0
    ac: int | None = None


class _Lines:
    """Many lines as one string, which is searched at the speed of C."""

    def __init__(self, lines: list[str]) -> None:
        self._text = "".join(f"\n{line}" for line in lines)
        self._starts = list(accumulate((len(line) + 1 for line in lines), initial=0))

    def holding(self, part: str) -> Iterator[int]:
        at = self._text.find(part)
        while at >= 0:
            row = bisect_right(self._starts, at)
            yield row - 1
            at = self._text.find(part, self._starts[row])

    def matching(self, pattern: str) -> Iterator[int]:
        for found in re.finditer(pattern, self._text):
            yield bisect_right(self._starts, found.start()) - 1


def _words(text: str) -> list[str]:
    return _PUNCTUATION.sub(" ", fold(text).replace("'", "")).split()


class Index:
    def __init__(self, listings: Iterable[Listing]) -> None:
        self._by_name = sorted(listings, key=lambda listing: fold(listing.name))
        # Every kind of match then comes out with the shortest name first.
        self._by_length = sorted(self._by_name, key=lambda listing: len(listing.name))
        words = [_words(listing.name) for listing in self._by_length]
        self._keys = [" " + " ".join(name) for name in words]
        self._names = _Lines(self._keys)
        self._initials = _Lines(["".join([word[0] for word in name]) for name in words])
        self._ratings = {listing.cr for listing in self._by_name}
        self._types = {listing.type for listing in self._by_name}

    def search(self, query: str, limit: int) -> list[Listing]:
        text, wanted = self._filtered(query)
        words = _words(text[:MAX_NAME])
        ranked = (self._by_length[row] for row in self._ranked(words)) if words else self._by_name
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

    def _ranked(self, words: list[str]) -> Iterator[int]:
        phrase, letters = " ".join(words), "".join(words)
        yield from self._names.holding(f"\n {phrase}")
        yield from self._holding_all([f" {word}" for word in words])
        yield from self._initials.holding(f"\n{letters}")
        yield from self._holding_all(words)
        gaps = "".join(f"[^{letter}\n]*+{letter}" for letter in letters[1:])
        yield from self._names.matching(letters[0] + gaps)
        if len(phrase) >= _SHORTEST_TYPO:
            yield from self._mistyped(phrase)

    def _holding_all(self, parts: list[str]) -> Iterator[int]:
        rows = self._names.holding(max(parts, key=len))
        if len(parts) == 1:
            return rows
        return (row for row in rows if all(map(self._keys[row].__contains__, parts)))

    def _mistyped(self, phrase: str) -> Iterator[int]:
        """Names with a word that starts one slip away from the phrase."""
        # One slip leaves whole either what is before the middle letter or what is after it.
        middle = len(phrase) // 2
        rows = {*self._names.holding(f" {phrase[:middle]}")}
        rows.update(self._names.holding(phrase[middle + 1 :]))
        slips = set()
        for at in range(len(phrase)):
            before, rest = phrase[:at], phrase[at:]
            slips |= {f"{before}.?{rest[1:]}", f"{before}.{rest}"}
            slips.add(before + rest[1:2] + rest[0] + rest[2:])
        if rows:
            near = re.compile(f" (?:{'|'.join(slips)})").search
            yield from (row for row in sorted(rows) if near(self._keys[row]))


def _within(rating: str, span: str) -> bool:
    first, dash, last = span.replace("+", "-").partition("-")
    low, high = rating_value(first), rating_value(last if dash else first)
    if low is None and high is None:
        return True
    value = rating_value(rating)
    return value is not None and (low or 0) <= value and (high is None or value <= high)
