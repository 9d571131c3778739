"""Regular expressions that are compiled when first used. A short call needs few of them."""

import re
from typing import Any, cast


class _Pattern:
    def __init__(self, source: str, flags: int) -> None:
        self._source = source, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(*self._source), name)
        setattr(self, name, found)
        return found


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Use its methods: the functions of `re` take only the real thing."""
    return cast(re.Pattern[str], _Pattern(source, flags))
