"""Whom an action reaches, and when it comes due by itself."""

import re
from typing import Any

_FEET = r" ?-?(?:ft\b\.?|feet|foot|')"
_REACH = re.compile(rf"reach:? ([0-9]+){_FEET}|\b([0-9]+){_FEET} reach")
_RANGE = re.compile(rf"ranged?:? \(?([0-9]+(?:(?: ft\.)?/[0-9]+)?){_FEET}")
_SHAPE = re.compile(
    rf"\b([0-9]+){_FEET}(?:[ -]long)?(?:, [0-9]+-foot[ -]\w+)?[ -](cone|line|cube|sphere|radius"
    rf"|emanation|square)|(line) (?:of \w+ )?that is ([0-9]+){_FEET}"
)
_WITHIN = re.compile(rf"within ([0-9]+){_FEET}")
_MANY = re.compile(r"\b(?:each|any|every|all|everyone)\b|creatures|starts its turn")
_TARGET = re.compile(
    r"\b(?:one|a) (?:(prone|grappled|restrained|frightened|incapacitated) (?:creature|target)\b"
    r"|(?:creature|target) (?:that is )?(grappled) by the [\w -]+?[.(])"
)
_CUES = {
    "other-start": re.compile(r"starts (?:its|their) turn (?:within|in)"),
    "other-end": re.compile(r"ends (?:its|their) turn (?:within|in)"),
    "own-start": re.compile(
        r"^at the start of (?:each of )?(?:its|the [\w -]+'s?) turns?, (?:each|any)"
    ),
    "own-end": re.compile(
        r"^at the end of (?:each of )?(?:its|the [\w -]+'s?) turns?, (?:each|any)"
    ),
    "falls": re.compile(r"when (?:it|the [\w -]{1,30}) (?:dies|is reduced to 0|drops to 0)"),
}


def reach_of(text: str, is_attack: bool) -> dict[str, Any]:
    """Fields of an action, from `plain` text. What follows a hit or a failure is no guide."""
    lead = text.partition("hit:")[0].partition("failure:")[0]
    target = _TARGET.search(lead.partition(" must ")[0])
    fields: dict[str, Any] = {"only_if": (f"other:{target[1] or target[2]}",)} if target else {}
    if is_attack:
        reach, far = _REACH.search(lead), "range" in lead and _RANGE.search(lead)
        both = (reach and f"reach {reach[1] or reach[2]}", far and far[1].replace(" ft.", ""))
        return fields | {"range": " or ".join(f"{one} ft." for one in both if one)}
    if shape := _SHAPE.search(lead):
        fields["area"] = f"{shape[1] or shape[4]}-ft. {shape[2] or shape[3]}"
    if (within := _WITHIN.search(lead)) and not shape and _MANY.search(lead, 0, within.start()):
        fields["area"] = f"within {within[1]} ft."
    elif far := within or _RANGE.search(lead):
        fields["range"] = f"{far[1]} ft."
    return fields


def cue_of(text: str) -> Any:
    return next((cue for cue, sign in _CUES.items() if sign.search(text)), None)
