"""Which of a sentence's creatures it puts out of sight: `an invisible imp`, `2 orcs lurk here`."""

import re
from collections.abc import Iterator, Sequence

from tracker.notation.patterns import pattern

_UNSEEN = r"invisible|hidden|unseen|concealed|camouflaged|disguised|lurking|hiding"
_DESCRIBED = pattern(rf"(?<!not )\b(?:{_UNSEEN})\b", re.IGNORECASE)
# After a word such as "a", it describes something else: "guard a hidden door".
_OF_A_THING = "".join(
    rf"(?<!\b{word} )" for word in "a an the their its his her some of for with not".split()
)
_SAID = pattern(
    rf"{_OF_A_THING}\b(?:{_UNSEEN}|invisibly|lurks?|(?:poses?|posing|masquerad\w+) as"
    r"|(?<!in )hides?(?= (?:in|inside|behind|under|beneath|among|above|on|here|near)\b|$)"
    r"|in disguise|in wait|out of sight)\b|\bambush(?:es|ing)?\b",
    re.IGNORECASE,
)
_JOINS = pattern(r"\s*(?:,|,? ?(?:and|&|plus|with|led by))\s*", re.IGNORECASE)
_BRACKET = pattern(r" ?\([^()]*\)")
_GOES_ON = pattern(r"(?:they|it|he|she|both|all|each)\b", re.IGNORECASE)


def goes_on_to_conceal(sentence: str) -> bool:
    """Whether it says so of those in the sentence before: "They are hiding in the loft"."""
    return bool(_GOES_ON.match(sentence) and _SAID.search(sentence.rstrip(".")))


def concealed(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[bool]:
    """For each creature, by where it is named. What is said of a list holds for all in it."""
    ends = [found.end() if (found := _BRACKET.match(text, end)) else end for _, end in spans]
    starts = [*(start for start, _ in spans), len(text)]
    gaps = [text[end:start] for end, start in zip([0, *ends], starts, strict=True)]
    for at, (start, _) in enumerate(spans):
        first, last = at, at + 1
        while first and _JOINS.fullmatch(gaps[first]):
            first -= 1
        while last < len(spans) and _JOINS.fullmatch(gaps[last]):
            last += 1
        lead = re.split(r"[;.] ", gaps[first])
        before = lead[-1] if lead[1:] or not first else ""
        after = re.split(r"[;.](?: |$)", gaps[last])[0]
        word_before = "".join(re.findall(r"\w+ $", gaps[at]))
        own = word_before + text[start : ends[at]]
        yield bool(_DESCRIBED.search(own) or any(map(_SAID.search, (own, before, after))))
