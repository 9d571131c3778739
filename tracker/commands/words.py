"""Splitting a typed line into words, and writing a name so that it splits back the same."""

import re

from msgspec import Struct

from tracker.notation.patterns import pattern

# A comma carries a list on across spaces, and an open quote runs to the end of the line.
_WORD = pattern(r'(?:"[^"]*"?|\s*,\s*|[^\s",])+')
_PIECE = pattern(r'"((?:[^"]|"")*)"?|(\s*,\s*)|([^",]+?)(?=\s*,|"|$)')
_KEY = pattern(r"([A-Za-z][\w.-]*)=")
_KEYWORDS = "force adv advantage dis disadvantage pass fail nobody".split()
_CURLY = str.maketrans("“”", '""')


class Word(Struct, frozen=True):
    text: str  # Without its quotes or key.
    pieces: tuple[str, ...]  # The same, split at the commas outside quotes.
    key: str
    quoted: bool
    start: int
    end: int

    @property
    def plain(self) -> str:
        """In lower case; or empty if it is quoted, so that a name is never taken for a keyword."""
        return "" if self.quoted else self.text.lower()


def split(line: str) -> list[Word]:
    straight = line if '"' in line else line.translate(_CURLY)
    return [_word(found) for found in _WORD.finditer(straight)]


def _word(found: re.Match[str]) -> Word:
    key = _KEY.match(found[0])
    value = found[0][key.end() :] if key else found[0]
    text, pieces = "", [""]
    for inside, comma, bare in _PIECE.findall(value):
        part = inside.replace('""', '"') + bare
        text += comma + part
        pieces[-1:] = [pieces[-1], ""] if comma else [pieces[-1] + part]
    name = key[1].lower() if key else ""
    return Word(text, tuple(filter(None, pieces)), name, '"' in value, *found.span())


def quote(name: str) -> str:
    if re.fullmatch(r"[^\s\",=“”]+", name) and name.lower() not in _KEYWORDS:
        return name
    return '"' + name.replace('"', '""') + '"'
