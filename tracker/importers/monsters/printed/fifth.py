"""A printed 5e stat block, in the layout of 2014 or of 2024."""

import re
from typing import Any

from tracker.importers.monsters.printed.labels import Labels
from tracker.importers.monsters.printed.lines import Line, joined
from tracker.notation.defences import DAMAGE_TYPES
from tracker.notation.text import quoted
from tracker.notation.values import ABILITIES

_SIZE = "tiny|small|medium|large|huge|gargantuan"
KIND = re.compile(rf"((?:{_SIZE})(?: or (?:{_SIZE}))?) ((?:[^,(]|\([^()]*\))+)(?:, ?(.*))?", re.I)
SECTION = re.compile(
    r"(traits|(?:bonus |legendary |mythic |lair |villain )?actions?|reactions?):?", re.IGNORECASE
)
_ABILITY = (
    "str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
)
_SCORES = re.compile(rf"(?:{_ABILITY}|mod|save|score|ability|stat|[^a-z])+", re.IGNORECASE)
_SCORE_NAMES = re.compile(r"str(?:ength)?[ :]+(?:[0-9]|dex)", re.IGNORECASE)
_RATING = re.compile(r"(?:Challenge(?: Rating)?|CR):? [0-9/]+(?: \(|$)")
_LABELS = Labels(
    {
        "ac": "armou?r class|ac",
        "hp": "hit points|hp",
        "hit_dice": "hit dice",
        "speed": "speed",
        "modifier": "initiative",
        "saves": "saving throws|saves",
        "skills": "skills?",
        "damage_resistances": "(?:damage )?resistances?",
        "condition_immunities": "condition immunit(?:y|ies)",
        "damage_immunities": "(?:damage )?immunit(?:y|ies)",
        "damage_vulnerabilities": "(?:damage )?vulnerabilit(?:y|ies)",
        "senses": "senses",
        "languages": "languages?",
        "cr": "challenge(?: rating)?|cr",
        "xp": "xp",
        "gear": "gear|equipment",
        "unused": "proficiency(?: bonus)?|pb|habitat|treasure|environment|source",
    },
    after=r"(?<=[0-9).,;|]) ",
)
_SMALL_WORD = "of|the|and|or|in|to|a|an|from|with|on|for|by|at|as"
_NAME = re.compile(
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


def fields(lines: list[Line], remarks: list[str]) -> dict[str, Any]:
    """From the lines below its name."""
    found: dict[str, Any] = {"layout": "5e"}
    key, scores = "", ""
    head, body = _head_and_body(lines)
    for line in head:
        text = line.text
        if not key and (kind := KIND.fullmatch(text)):
            found |= {"size": kind[1], "type": kind[2], "alignment": kind[3]}
        elif _SCORES.fullmatch(text) and (key == "scores" or re.search("[a-z]", text.lower())):
            key, scores = "scores", f"{scores} {text}"
        elif _is_label(line):
            for key, value in _LABELS.split(text):
                if found.setdefault(key, value) != value and key != "unused":
                    remarks.append(f"the line {quoted(text)} repeats a figure, and is not read.")
        elif key in found and not (found[key] and (line.opens or line.lead or key == "cr")):
            found[key] = joined(found[key], text)
        elif re.search("[0-9]", text):
            remarks.append(f"the line {quoted(text)} was not understood.")
    if xp := re.search(
        r"\(([0-9][0-9,. ]*)xp|xp ([0-9][0-9,. ]*[0-9])", found.get("cr", "").lower()
    ):
        found["xp"] = xp[1] or xp[2]
    found |= _scores(scores, remarks) | immunities(found)
    found |= sections(body)
    if gear := found.pop("gear", ""):
        found.setdefault("traits", []).append(["Gear", gear])
    return found


def _is_label(line: Line) -> bool:
    """As against a trait that begins with such a word, as "Speed Burst." does."""
    name = _NAME.match(line.text)
    return _LABELS.starts(line.text) and not (name and ". " in name[0] and "(" not in name[0][:9])


def _head_and_body(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Its figures, and its traits and actions. Some notes mix the two."""
    head: list[Line] = []
    body: list[Line] = []
    into, has_hp, has_sections = head, False, False
    for line in lines:
        is_own = bool(line.opens or line.lead) or not body
        is_figure = _is_label(line) or bool(_SCORE_NAMES.match(line.text))
        if SECTION.fullmatch(line.text):
            into, has_sections = body, True
        elif _RATING.match(line.text) or (is_figure and is_own and not has_sections):
            into = head
        elif line.level and into is head and not has_sections:
            continue  # Such as "Ability Scores".
        elif has_hp and _name_of(line) and not _SCORES.fullmatch(line.text):
            into = body
        has_hp = has_hp or bool(re.search(r"(?i)\b(?:hp|hit points|hit dice)\b", line.text))
        into.append(line)
    return head, body


def immunities(found: dict[str, Any]) -> dict[str, str]:
    """The 2024 layout has one line for both kinds: "Fire, Poison; Charmed"."""
    if "condition_immunities" in found or not found.get("damage_immunities"):
        return {}
    groups = found["damage_immunities"].split(";")
    damage = [
        one
        for one in groups
        if re.search("|".join(DAMAGE_TYPES).join((r"\b(?:", r"|damage|attacks)\b")), one.lower())
    ]
    return {
        "damage_immunities": ";".join(damage),
        "condition_immunities": ",".join(one for one in groups if one not in damage),
    }


def _scores(text: str, remarks: list[str]) -> dict[str, Any]:
    if not text:
        return {}
    each = re.findall(
        rf"({_ABILITY})[ :]*([0-9]+)(?: ([+-]?[0-9]+) ([+-]?[0-9]+))?", text, re.IGNORECASE
    )
    scores = {name[:3].lower(): score for name, score, _, _ in each}
    if len(scores) == len(ABILITIES):
        saves = {name: save for name, _, usual, save in each if save and int(save) != int(usual)}
        return {"stats": [scores[name] for name in ABILITIES]} | ({"saves": saves} if saves else {})
    order = [name[:3].lower() for name in re.findall(_ABILITY, text, re.IGNORECASE)]
    main, _, below = text.lower().partition("save")
    numbers = re.findall(r"(?<![0-9+-])[0-9]+", re.sub(r"\([^()]*\)", "", main))
    if sorted(order) != sorted(ABILITIES) or len(numbers) != len(order):
        remarks.append(f"its scores, {quoted(text.strip())}, were not understood.")
        return {}
    scores, bonuses = dict(zip(order, numbers, strict=True)), re.findall("[+-]?[0-9]+", below)
    found: dict[str, Any] = {"stats": [scores[name] for name in ABILITIES]}
    return found | ({"saves": dict(zip(order, bonuses, strict=True))} if len(bonuses) == 6 else {})


def _name_of(line: Line) -> str:
    """With the marks that follow it. Empty if the line starts no trait or action."""
    if _GOES_ON.match(line.text):
        return ""
    if line.lead and line.lead[0].isupper() and (line.opens or line.lead[-1] in ".:"):
        rest = re.match(r"(?: ?\([^()]*\))?[.:]? ?", line.text[len(line.lead) :])
        if len(line.lead) < 100:
            return line.lead + (rest[0] if rest else "")
    found = _NAME.match(line.text)
    return found[0] if found else line.text if line.level else ""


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


def sections(lines: list[Line]) -> dict[str, Any]:
    """The traits and actions, each as its name and its text."""
    found: dict[str, Any] = {}
    key, last = "traits", None
    for line in _with_whole_names(lines):
        if heading := SECTION.fullmatch(line.text):
            key = heading[1].lower().replace("villain", "legendary").replace(" ", "_")
            key, last = key.removesuffix("s") + "s", None
            continue
        name = _name_of(line)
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
