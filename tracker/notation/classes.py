"""Classes and levels as people write them: `fighter`, `Fighter 3 / Wizard 2`."""

import re
from collections.abc import Collection

from tracker.notation.names import starting_with
from tracker.notation.text import fold, tidy


def read_classes(text: str, known: Collection[str]) -> dict[str, int]:
    """The level in each, or 0 where none is given. A name that is not known stays as it is."""
    found: dict[str, int] = {}
    for part in re.split(r"[/,;&+]| and ", fold(text)):
        level = re.search(r"[0-9]{1,3}", part)
        name = tidy(re.sub(r"\(.*?\)|[0-9]+(?:st|nd|rd|th)?|\b(?:level|lvl?)\b|[.:]", " ", part))
        if name:
            spelt = name.replace(" ", "-")
            fitting = starting_with(spelt, known) or [k for k in known if k in name.split()]
            found[fitting[0] if len(fitting) == 1 else name] = int(level[0]) if level else 0
    return found


def classes_text(classes: dict[str, int]) -> str:
    return "/".join(f"{name} {level}" for name, level in classes.items())
