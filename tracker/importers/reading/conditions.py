"""The conditions that a sentence gives, and how long they last. All text here is `plain`."""

import re
from typing import Any

CONDITION = (
    "blinded|charmed|deafened|frightened|grappled|incapacitated|paralyzed|petrified|poisoned|prone"
    "|restrained|stunned|unconscious"
)
ANY_CONDITION = re.compile(CONDITION)
GIVEN = re.compile(
    r" (?:be|becomes?|is|are|falls?|ha(?:s|ve) the|gains? the|and(?= knocked| restrained))"
    r"(?: also| knocked| magically)* "
    rf"((?:{CONDITION})(?:(?:,| and|, and) (?:{CONDITION}))*)"
)
_MENTION = re.compile(
    rf"(?<!n't )(?<!not )(?<!already )(?<!longer )(?<!while )(?<!being )(?<!one )(?<! a )(?<!the )"
    rf"\b({CONDITION})\b(?! (?:by|creature|target|in this))|has the ({CONDITION})"
)
PROVISO = re.compile(r"\b(?:if|unless) ([^,]*)")
_LASTS = re.compile(r"(?:for|after|effect lasts) ([0-9]{1,3}(?:d[0-9]{1,2})?) (round|min|hour|day)")
_UNTIL = re.compile(
    r"until (?:the )?(start|end) of (its|their|(?:the )?[\w -]{1,40}?['’]s?) (?:next )?turn"
)
_SUBJECT = ("its", "their", "target", "the target", "the creature")
_FRAGILE = re.compile(r"(?:until|ends early if) (?:it|the \w+) takes (?:any )?damage(?! from)")


def conditions_given(text: str) -> list[str]:
    """Those that it seems to bring, however it is worded. Whom it can be aimed at is left out."""
    if not ANY_CONDITION.search(text):
        return []
    words = PROVISO.sub("", text.rpartition("hit:")[2].split("failure:", 1)[-1])
    return [first or second for first, second in _MENTION.findall(words)]


def has_proviso(words: str) -> bool:
    return "if " in words or "unless " in words


def is_fragile(words: str) -> bool:
    return "damage" in words and bool(_FRAGILE.search(words))


def length_in(words: str) -> dict[str, Any]:
    if found := _UNTIL.search(words):
        whose = "subject" if found[2].startswith(_SUBJECT) else "other"
        return {"until": found[1], "whose": whose}
    if found := _LASTS.search(words):
        unit = found[2].replace("min", "minute")
        return {"lasts": f"{found[1]} {unit}" if "d" in found[1] else found[1] + unit[0]}
    return {}
