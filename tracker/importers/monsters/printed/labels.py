"""The labels, such as "Armor Class", that divide a printed line into figures."""

import re


class Labels:
    """The words that begin each field of a stat block, as a pattern for each."""

    def __init__(self, patterns: dict[str, str], after: str) -> None:
        self._keys = list(patterns)
        names = "|".join(f"({pattern})" for pattern in patterns.values())
        self._label = re.compile(rf"(?:^|{after})(?:{names})(?![a-z'’])[.:]? ?:? ?", re.IGNORECASE)

    def starts(self, text: str) -> bool:
        return bool(self._label.match(text))

    def split(self, text: str) -> list[tuple[str, str]]:
        """Each field and its value. What comes before the first has no name."""
        found, key, at = [], "", 0
        for label in self._label.finditer(text):
            if text.count("(", at, label.start()) <= text.count(")", at, label.start()):
                found.append((key, text[at : label.start()].strip(" ,;|")))
                key, at = self._keys[(label.lastindex or 1) - 1], label.end()
        found.append((key, text[at:].strip(" ,;|")))
        return [(key, value) for key, value in found if key or value]
