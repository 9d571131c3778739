"""A printed 5e stat block, in the layout of 2014 or of 2024."""

import re
from typing import Any

from tracker.importers.monsters.printed.entries import (
    NAME,
    SECTION,
    name_of,
    sections,
    without_lore,
)
from tracker.importers.monsters.printed.labels import Labels
from tracker.importers.monsters.printed.lines import END, Line, joined
from tracker.notation.defences import DAMAGE_TYPES
from tracker.notation.text import quoted
from tracker.notation.values import ABILITIES, SIZES

_SIZE = "|".join(SIZES)
KIND = re.compile(rf"((?:{_SIZE})(?: or (?:{_SIZE}))?) ((?:[^,(]|\([^()]*\))+)(?:, ?(.*))?", re.I)
_ABILITY = (
    "str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
)
_SCORES = re.compile(rf"(?:{_ABILITY}|mod|save|score|ability|stat|[^a-z])+", re.IGNORECASE)
_SCORE_NAMES = re.compile(r"str(?:ength)?[ :]+(?:[0-9]|dex)", re.IGNORECASE)
_OF_DAMAGE = re.compile(rf"\b(?:{'|'.join(DAMAGE_TYPES)}|damage|attacks)\b", re.IGNORECASE)
_HIT_POINTS = re.compile(r"\b(?:hp|hit points|hit dice)\b", re.IGNORECASE)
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
        "environment": "habitats?|environments?",
        "unused": "proficiency(?: bonus)?|pb|treasure|source",
    },
    after=r"(?<=[0-9).,;|]) ",
)


def fields(lines: list[Line], remarks: list[str]) -> dict[str, Any]:
    """From the lines below its name. All that a box holds is its own, and no lore."""
    found: dict[str, Any] = {"layout": "5e"}
    key, scores = "", ""
    head, body = _head_and_body([line for line in lines if line is not END])
    for line in head:
        text = line.text
        if key in ("", "cr") and "ac" not in found and (kind := KIND.fullmatch(text)):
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
    found |= sections(body if lines[-1] is END else without_lore(body, remarks))
    if gear := found.pop("gear", ""):
        found.setdefault("traits", []).append(["Gear", gear])
    return found


def _is_label(line: Line) -> bool:
    """As against a trait that begins with such a word, as "Speed Burst." does."""
    if not _LABELS.starts(line.text):
        return False
    name = NAME.match(line.text)
    return not (name and ". " in name[0] and "(" not in name[0][:9])


def _head_and_body(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Its figures, and its traits and actions. Some notes mix the two."""
    head: list[Line] = []
    body: list[Line] = []
    into, has_hp, has_sections = head, False, False
    for line in lines:
        is_own = (line.opens or line.lead or not body) and not has_sections
        is_figure = is_own and (_is_label(line) or _SCORE_NAMES.match(line.text))
        if SECTION.fullmatch(line.text):
            into, has_sections = body, True
        elif _RATING.match(line.text) or is_figure:
            into = head
        elif line.level and into is head and not has_sections:
            continue  # Such as "Ability Scores".
        elif into is head and has_hp and name_of(line) and not _SCORES.fullmatch(line.text):
            into = body
        has_hp = has_hp or bool(_HIT_POINTS.search(line.text))
        into.append(line)
    return head, body


def immunities(found: dict[str, Any]) -> dict[str, str]:
    """The 2024 layout has one line for both kinds: "Fire, Poison; Charmed"."""
    if "condition_immunities" in found or not found.get("damage_immunities"):
        return {}
    groups = found["damage_immunities"].split(";")
    damage = [one for one in groups if _OF_DAMAGE.search(one)]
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
