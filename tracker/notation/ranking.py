"""Ranking names by how well a few typed letters fit them, fast enough to run on each letter."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain

from tracker.notation.text import MAX_NAME, fold

_SHORTEST_TYPO = 4
_PUNCTUATION = re.compile(r"[\W_]+")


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


def search_words(text: str) -> list[str]:
    return _PUNCTUATION.sub(" ", fold(text).replace("'", "")).split()


class NameIndex:
    """A search gives places in the list of names, the best first. A place may come twice."""

    def __init__(self, names: Sequence[str]) -> None:
        # Every kind of match then comes out with the shortest name first.
        self._places = sorted(range(len(names)), key=lambda place: len(names[place]))
        words = [search_words(names[place]) for place in self._places]
        self._keys = [" " + " ".join(name) for name in words]
        self._names = _Lines(self._keys)
        self._initials = _Lines(["".join([word[0] for word in name]) for name in words])

    def close_matches(self, query: str) -> Iterator[int]:
        """Names that begin with it, have words that do, have it as initials, or contain it."""
        if words := search_words(query[:MAX_NAME]):
            rows = chain(
                self._names.holding(f"\n {' '.join(words)}"),
                self._holding_all([f" {word}" for word in words]),
                self._initials.holding(f"\n{''.join(words)}"),
                self._holding_all(words),
            )
            yield from map(self._places.__getitem__, rows)

    def loose_matches(self, query: str) -> Iterator[int]:
        """Names that have its letters in order, or that are one slip away from it."""
        if words := search_words(query[:MAX_NAME]):
            phrase, letters = " ".join(words), "".join(words)
            gaps = "".join(f"[^{letter}\n]*+{letter}" for letter in letters[1:])
            yield from map(self._places.__getitem__, self._names.matching(letters[0] + gaps))
            if len(phrase) >= _SHORTEST_TYPO:
                yield from map(self._places.__getitem__, self._mistyped(phrase))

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
