"""The key at the start of a room's heading: `4. Nest`, `G8 - Main hall`, `Area 12`."""

import re

_NUMBER = r"[A-Z]{0,3}-?[0-9]{1,4}(?:[.-][0-9]{1,4})?[A-Za-z]?"
_WORD = r"(?i:room|area|location|chamber|cave|hex|scene|zone)"
_BREAK = r"(?: ?[.:)\]]+(?![0-9])| ?[–—|]| -+ ?|- )"
_KEYS = (
    re.compile(rf"{_WORD} #?(?P<key>{_NUMBER}|[A-Z])(?:{_BREAK}| |$)"),
    re.compile(rf"(?P<key>{_NUMBER}|[a-z][0-9]{{1,3}})(?:{_BREAK}|$)"),
    re.compile(r"(?P<key>[A-Z])[.)] "),
    # With only a space after it, "D6 Rumours", "5e Notes" and "10 minutes later" are no rooms.
    re.compile(rf"(?!D(?:4|6|8|10|12|20|66|100) |5[eE] )(?P<key>{_NUMBER}) (?=[^\W\da-z])"),
)


def key_and_name(heading: str) -> tuple[str, str]:
    """With no key, that is empty and the name is the whole heading."""
    words = re.sub(r"^\W+", "", heading)
    for pattern in _KEYS:
        if found := pattern.match(words):
            return found["key"], words[found.end() :].lstrip(" -–—:.") or words.rstrip(" .:")
    return "", heading
