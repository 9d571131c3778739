"""English plurals: writing them, and finding the singular of one that was typed."""

import re
from collections.abc import Iterator

from tracker.notation.text import MAX_NAME

_PLURALS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")),
    *(("i", "us"), ("ae", "a"), ("ice", "ouse"), ("eese", "oose"), ("xen", "x"), ("es", "s")),
)
# Only endings that leave no doubt: "harpies" and "zombies" cannot be told apart by their letters.
_SINGULARS = (
    (r"(?<![a-z])men$|(?<=[a-z]{3})(?<!speci)(?<!abdo)men$", "man"),
    (r"(?<![a-z])mice$", "mouse"),
    (r"(?<=wol)ves$|(?<=dwar)ves$|(?<=thie)ves$|(?<=\bel)ves$", "f"),
    (r"(?:(?<=ss)|(?<=sh)|(?<=tch)|(?<=ech)|(?<=ox))es$", ""),
    (r"(?<![aiosu])(?<![ihvsxo]e)(?<!cyclop)s$", ""),
)


def singular(name: str) -> str:
    """The name of one of them, or the name unchanged where English leaves that unsure."""
    head, of, rest = name.partition(" of ")
    for ending, replacement in _SINGULARS:
        one, changed = re.subn(ending, replacement, head, flags=re.IGNORECASE)
        if changed:
            return one + of + rest
    return name


def singulars(name: str) -> Iterator[str]:
    """Each name of which this could be the plural, in any one word: "swarms of rats"."""
    words = name.split() if len(name) <= MAX_NAME else []
    for at, word in enumerate(words):
        for many, one in _PLURALS:
            if word.endswith(many):
                yield " ".join([*words[:at], word.removesuffix(many) + one, *words[at + 1 :]])


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"
