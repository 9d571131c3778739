"""The named paragraphs of a printed 5e stat block, and where they give way to lore."""

import re
from typing import Any

from tracker.importers.monsters.printed.lines import Line, joined
from tracker.notation.text import quoted

SECTION = re.compile(
    r"(traits|(?:bonus |legendary |mythic |lair |villain )?actions?|reactions?):?", re.IGNORECASE
)
_SMALL_WORD = "of|the|and|or|in|to|a|an|from|with|on|for|by|at|as"
NAME = re.compile(
    rf"([A-Z][\w'’/-]*(?:,? (?:[A-Z+][\w'’/-]*|{_SMALL_WORD})){{0,6}}(?: ?\([^()]*\))*)"
    r"(?:[.:!] +(?=\S)|\.$)|([^.:]{2,60})[.:] +(?=(?i:melee|ranged) )"
)
# These look like names, but carry on the action above.
_GOES_ON = re.compile(
    r"(?:hit|miss|hit or miss|(?:first |second )?failure[a-z 0-9]*|success|trigger|response"
    r"|(?:melee|ranged)[a-z ]* attack(?: roll)?|[a-z]+ saving throw):"
    r"|at will|cantrips?\b[^.]*:|[0-9]+ ?/ ?day|[0-9](?:st|nd|rd|th)[ -]level"
    r"|legendary action uses",
    re.IGNORECASE,
)
_IS_RULES = re.compile(r"to hit|attack roll|\bdc ?[0-9]|recharge|[0-9]d[0-9]", re.IGNORECASE)
# A further paragraph of an action leans on the one before it.
_REFERS_BACK = re.compile(
    r"\b(?:targets?|th(?:e|at|is) (?:creature|effect|attack|action|save|saving throw|damage)"
    r"|swallow\w*|grappl\w*|spells?|its (?:next )?turns?|failure|success\w*|until|forms?"
    r"|hit points|ac|at a time)\b|^if ",
    re.IGNORECASE,
)
_UNWRAPPED = 100  # A longer line is a whole paragraph.


def name_of(line: Line) -> str:
    """With the marks that follow it. Empty if the line starts no trait or action."""
    if _GOES_ON.match(line.text):
        return ""
    if line.lead and line.lead[0].isupper() and (line.opens or line.lead[-1] in ".:"):
        rest = re.match(r"(?: ?\([^()]*\))?[.:]? ?", line.text[len(line.lead) :])
        if len(line.lead) < 100:
            return line.lead + (rest[0] if rest else "")
    found = NAME.match(line.text)
    if found:
        return found[0]
    return line.text if line.level else ""


def _is_option(line: Line, name: str, above: list[str]) -> bool:
    """One of the choices that the action above offers, such as a dragon's second breath."""
    if not re.search("following|at random|options", above[1].partition("\n")[0]):
        return False
    words = re.findall(r"\w+", name)
    return line.is_item or bool(words and words[-1] in above[0])


def _runs_on(above: str, name: str, line: Line) -> bool:
    """Whether what looks like a name only ends the sentence above."""
    if above[-1:] in '.!:)"”' or line.text[len(name) :].startswith(("Melee ", "Ranged ")):
        return False
    if re.search(r"\n[^\n]*:[^.\n]*$", above[-400:]):  # A list of spells has no full stop.
        return False
    is_open = re.search(rf"(?:\b(?:{_SMALL_WORD}|its|uses?|[A-Z]\w*)|,)$", above[-40:])
    return bool(is_open) or len(name.partition("(")[0].split()) < 2


def without_lore(lines: list[Line], remarks: list[str]) -> list[Line]:
    """Lore starts with a paragraph that has no name, and is no part of the last action."""
    start = len(lines)
    for at in range(len(lines) - 1, 0, -1):
        line = lines[at]
        if SECTION.fullmatch(line.text) or (name_of(line) and _IS_RULES.search(line.text)):
            break
        if _is_apart(line, lines[at - 1]):
            start = at
    if start < len(lines):
        remarks.append(f"the text from {quoted(lines[start].text)} on was taken for lore.")
    return lines[:start]


def _is_apart(line: Line, above: Line) -> bool:
    follows_entry = above.text.endswith((".", ".)")) and name_of(above) != above.text
    starts_paragraph = line.opens or (len(above.text) > _UNWRAPPED and line.text[0].isupper())
    if not (follows_entry and starts_paragraph) or line.is_item or name_of(line):
        return False
    return not (_GOES_ON.match(line.text) or _REFERS_BACK.search(line.text))


def sections(lines: list[Line]) -> dict[str, Any]:
    """The traits and actions, each as its name and its text."""
    found: dict[str, Any] = {}
    key, last = "traits", None
    for line in _with_whole_names(lines):
        if heading := SECTION.fullmatch(line.text):
            key = heading[1].lower().replace("villain", "legendary").replace(" ", "_")
            key, last = key.removesuffix("s") + "s", None
            continue
        name = name_of(line)
        if last and name and not line.opens and not line.lead and _runs_on(last[1], name, line):
            name = ""
        if name and not (last and _is_option(line, name, last)):
            last = [name.strip(" .:"), line.text[len(name) :].strip()]
            found.setdefault(key, []).append(last)
        elif last:
            is_list = bool(_GOES_ON.match(line.text)) and not re.match("[A-Za-z ]*:", line.text)
            is_new = line.opens or name or is_list or line.text.lower().startswith("at will")
            last[1] = f"{last[1]}\n{line.text}".strip() if is_new else joined(last[1], line.text)
        elif key == "legendary_actions":
            found["legendary_description"] = joined(
                found.get("legendary_description", ""), line.text
            )
        else:
            last = [key.replace("_", " ").capitalize(), line.text]
            found.setdefault(key, []).append(last)
    return found


def _with_whole_names(lines: list[Line]) -> list[Line]:
    """A narrow column breaks a name inside its brackets."""
    whole: list[Line] = []
    for line in lines:
        if whole and not line.opens and re.fullmatch(r"[A-Z][^.()]*\([^()]*", whole[-1].text):
            above = whole.pop()
            line = Line(above.number, joined(above.text, line.text), opens=above.opens)
        whole.append(line)
    return whole
